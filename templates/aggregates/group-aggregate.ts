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
  /** Whether a group's accumulators always give the same result, which a user's function does not promise. */
  readonly repeatable: boolean;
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
  const codec = mayOmitResults(spec) ? code`${runtime("groupCodec")}(${calls.codec}, resultOf)` : calls.codec;
  return operatorFunction(
    spec,
    [input],
    block`const groups = ${declareState("groups", key, { ...calls, codec })};
    function resultOf(group: ${calls.type}): ${spec.output.row.type} {
      return ${buildRow(spec.output.row, [...key.read(code`group.key`), ...calls.results(GROUP)])};
    }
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

function mayOmitResults({ input, repeatable }: GroupAggregateSpec): boolean {
  return repeatable && !input.updating;
}

/**
 * A result that will be retracted is stored, since a later version might compute another. One that is only compared with
 * the next is not, which halves a checkpoint.
 */
function ownSlots(spec: GroupAggregateSpec): Slot[] {
  const { input, output, key, miniBatch } = spec;
  const emitted = optional(storedRow(output.row));
  const isOmitted = mayOmitResults(spec) && !spec.retracts;
  return [
    { name: "key", type: key.type, codec: key.codec, initial: key.copy(code`key`) },
    { name: "emitted", ...emitted, ...(isOmitted && { codec: code`${runtime("omittedCodec")}(${emitted.codec})` }) },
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
    const after = resultOf(group);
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
