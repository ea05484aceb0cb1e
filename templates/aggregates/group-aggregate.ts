// GROUP BY on a stream.
import type { Aggregation } from "../accumulators/aggregation.ts";
import { block, code, runtime, type Code } from "../code/index.ts";
import { declareState, type RowKey } from "../keys/key.ts";
import { optional, storedRow, type Slot } from "../keys/stored.ts";
import { operatorFunction } from "../operators/operator-function.ts";
import {
  declareBatch,
  DELETE,
  INSERT,
  IS_RETRACTION,
  rowParameters,
  send,
  sendDifference,
  type ChangingSpec,
  type MiniBatchSpec,
} from "../operators/send-changes.ts";
import { buildRow, readFields, type Edge } from "../rows/row-shape.ts";
import { intake, type IntakeSpec } from "./local-aggregate.ts";

export interface GroupAggregateSpec extends ChangingSpec, IntakeSpec {
  readonly key: RowKey;
  readonly miniBatch: MiniBatchSpec | undefined;
  /** The calls, in an object that also has the operator's own slots. */
  aggregation(extra: readonly Slot[]): Aggregation;
}

const [ROW, GROUP] = [code`row`, code`group`];

export function groupAggregate(spec: GroupAggregateSpec): Code {
  const { input, key, miniBatch } = spec;
  const calls = spec.aggregation(ownSlots(spec));
  const fields = readFields(input.row, ROW);
  const { declarations, add } = intake(spec, calls, miniBatch && ((rows) => block`batch.include(${rows} - 1);`));
  const accumulate = input.updating
    ? block`if (${IS_RETRACTION}) {
        if (group.rows === 0) return;
        group.rows--;
        ${calls.retract(GROUP, fields)}
      } else {
        group.rows++;
        ${add}
      }`
    : add;
  return operatorFunction(
    spec,
    [input],
    block`const groups = ${declareState("groups", key, calls)};
    ${publishGroup(spec, calls)}
    ${miniBatch && declareBatch(miniBatch)}
    ${declarations}
    return (${rowParameters(input)}) => {
      const key = ${key.of(ROW)};
      let group = groups.get(key);
      if (group === undefined) {
        ${input.updating && block`if (${IS_RETRACTION}) return;`}
        group = ${calls.create};
        groups.set(group.key, group);
      }
      ${accumulate}
      ${
        miniBatch
          ? block`if (!group.held) batch.hold(group);
            group.held = true;
            batch.count();`
          : block`publish(group);`
      }
    };`,
  );
}

function ownSlots({ input, output, key, miniBatch }: GroupAggregateSpec): Slot[] {
  return [
    { name: "key", type: key.type, codec: key.codec, initial: key.copy(code`key`) },
    { name: "emitted", ...optional(storedRow(output.row)) },
    ...(input.updating ? [{ name: "rows", type: code`number`, initial: code`0` }] : []),
    ...(miniBatch
      ? [{ name: "held", type: code`boolean`, initial: code`false`, codec: code`${runtime("unstoredCodec")}(false)` }]
      : []),
  ];
}

function publishGroup(spec: GroupAggregateSpec, calls: Aggregation): Code {
  const before = code`before`;
  const emptied = block`if (group.rows === 0) {
      groups.delete(group.key);
      if (before !== undefined) ${send(spec, before, DELETE)}
      return;
    }`;
  return block`function publish(group: ${calls.type}): void {
    const before = group.emitted;
    ${spec.miniBatch && block`group.held = false;`}
    ${spec.input.updating && emptied}
    const after = ${buildRow(spec.output.row, [...spec.key.read(code`group.key`), ...calls.results(GROUP)])};
    group.emitted = after;
    ${sendDifference(spec, before, code`after`)}
  }`;
}

/** Passes on the first row of each key, or what `output` makes of the key. It holds nothing but the keys. */
export function firstOfKey(spec: ChangingSpec, input: Edge, key: RowKey, output: (key: Code, row: Code) => Code): Code {
  return operatorFunction(
    spec,
    [input],
    block`const seen = ${declareState("keys", key, code`true`)};
    return (row) => {
      const key = ${key.of(ROW)};
      if (seen.get(key)) return;
      seen.set(key, true);
      ${send(spec, output(code`key`, ROW), INSERT)}
    };`,
  );
}
