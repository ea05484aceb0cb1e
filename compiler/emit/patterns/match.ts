import { at } from "../../../runtime/types/at.ts";
import type { Aggregation } from "../../../templates/accumulators/aggregation.ts";
import type { MatchFormula, ValueSpec } from "../../../templates/patterns/match-reader.ts";
import { matchOperator } from "../../../templates/patterns/match.ts";
import type { AggregateCall } from "../../plan/aggregate-call.ts";
import type { Match } from "../../plan/logical/match.ts";
import { nameOfCall } from "../../plan/names.ts";
import type { RexNode } from "../../plan/rex-node.ts";
import { isLiteral, usedFields } from "../../plan/rex.ts";
import type { EmitEnvironment, EmittedOperator } from "../emitter.ts";
import { compileAggregation } from "../relational/aggregation.ts";

export function emitMatch(rel: Match, environment: EmitEnvironment): EmittedOperator {
  const { partitionKeys, time, skip, withinMillis } = rel;
  const spec = environment.spec("match");
  const condition = (rex: RexNode): MatchFormula => ({ formula: environment.condition(rex), reads: usedFields([rex]) });
  const operator = matchOperator({
    ...spec,
    ...compileValues(rel, environment),
    input: environment.input(0),
    partitionKeys,
    time,
    order: rel.collation,
    variables: rel.variables.map((variable) => ({
      ...variable,
      condition: isLiteral(variable.condition, true) ? undefined : condition(variable.condition),
    })),
    skip,
    withinMillis,
    measures: rel.measures.map((rex, index) => ({
      formula: environment.value(rex, at(rel.fields, partitionKeys.length + index).name),
      reads: usedFields([rex]),
    })),
  });
  return { operator, output: spec.output };
}

/** The aggregates of one variable share an object. */
function compileValues(
  rel: Match,
  environment: EmitEnvironment,
): { values: ValueSpec[]; aggregations: Map<number, Aggregation> } {
  const callsOf = new Map<number, AggregateCall[]>();
  const values = rel.values.map((value): ValueSpec => {
    if (value.kind !== "aggregate") return value;
    const calls = callsOf.get(value.variable) ?? [];
    callsOf.set(value.variable, calls);
    return { ...value, position: calls.push(value.call) - 1 };
  });
  const aggregations = new Map(
    Array.from(callsOf, ([variable, calls]) => {
      const name = `${rel.variables[variable]?.name ?? "match"} totals`;
      const columns = calls.map((call) => nameOfCall(call, rel.input.fields));
      return [variable, compileAggregation(calls, environment, { name, columns, retracts: false })];
    }),
  );
  return { values, aggregations };
}
