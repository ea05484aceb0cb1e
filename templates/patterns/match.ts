import type { AfterMatch } from "../../runtime/patterns/automaton.ts";
import { block, code, commas, literal, local, object, runtime, type Code } from "../code/index.ts";
import { rowComparator, type OrderKey } from "../keys/comparator.ts";
import { rowKey } from "../keys/key.ts";
import { retainRow } from "../keys/retain.ts";
import { CONTEXT, operatorFunction, type OperatorSpec } from "../operators/operator-function.ts";
import { rowCodec } from "../rows/row-codec.ts";
import { buildRow, readField, type Edge } from "../rows/row-shape.ts";
import { requiredTime } from "../time/timing.ts";
import { MATCH, MatchReader, ROW, TIME, type MatchFormula, type MatchValues } from "./match-reader.ts";

export interface MatchSpec extends OperatorSpec, MatchValues {
  readonly input: Edge;
  readonly partitionKeys: readonly number[];
  /** The field that holds a row's event time. */
  readonly time: number | "processing";
  readonly order: readonly OrderKey[];
  readonly variables: readonly VariableSpec[];
  readonly skip: AfterMatch;
  readonly withinMillis: number | undefined;
  readonly measures: readonly MatchFormula[];
}

export interface VariableSpec {
  readonly name: string;
  readonly min: number;
  readonly max: number;
  readonly greedy: boolean;
  /** Gives a plain boolean. */
  readonly condition: MatchFormula | undefined;
}

/** MATCH_RECOGNIZE. The runtime's automaton calls a generated test for each variable, and the measures for each match. */
export function matchOperator(spec: MatchSpec): Code {
  const { input, time, order, withinMillis } = spec;
  const key = rowKey(input.row, spec.partitionKeys);
  const reader = new MatchReader(spec, input.row);
  const tests = spec.variables.map(({ condition }, position) => condition && reader.test(condition, position));
  const variables = spec.variables.map(({ name, min, max, greedy }, position) =>
    object([
      ["name", literal(name)],
      ["min", literal(min)],
      ["max", literal(max)],
      ["greedy", greedy && code`true`],
      ["accepts", tests[position]?.code],
    ]),
  );
  const matcher = local("matcher");
  const pattern = object([
    ["clock", time === "processing" && code`"processing"`],
    ["keyType", key.keyType],
    ["keyCodec", key.codec],
    ["keyOf", spec.partitionKeys.length > 0 ? block`(row) => (${key.of(ROW)})` : block`() => null`],
    ["rowCodec", rowCodec(input.row)],
    ["compare", order.length > 0 && rowComparator(input.row, order)],
    ["variables", code`[${commas(variables)}]`],
    ["memoryless", tests.every((test) => !test?.readsMatch) && code`true`],
    ["within", withinMillis !== undefined && literal(withinMillis)],
    ["skip", literal(spec.skip)],
    ["emit", emitMatch(spec, reader)],
  ]);
  return operatorFunction(
    spec,
    [input],
    block`${reader.declarations}
    const ${matcher} = new ${runtime("PatternMatcher")}<${input.row.type}, ${key.type}>(${CONTEXT}, ${pattern});
    return (row) => ${matcher}.add(${commas([retainRow(input.row, ROW), time !== "processing" && requiredTime(input.row, ROW, time)])});`,
  );
}

function emitMatch({ input, output, partitionKeys, measures }: MatchSpec, reader: MatchReader): Code {
  const { setup, results, readsTime } = reader.measure(measures, partitionKeys.length > 0);
  const keys = partitionKeys.map((index) => readField(input.row, ROW, index).code);
  return block`(${commas([MATCH, readsTime && TIME])}) => {
    ${setup}
    next(${buildRow(output.row, [...keys, ...results])});
  }`;
}
