// GROUP BY on input that ends.
import type { Aggregation } from "../accumulators/aggregation.ts";
import { block, code, type Code } from "../code/index.ts";
import { declareState, type RowKey } from "../keys/key.ts";
import { operatorFunction, type OperatorSpec } from "../operators/operator-function.ts";
import { atEnd, PAUSE } from "../operators/send-changes.ts";
import { buildRow, readFields } from "../rows/row-shape.ts";
import { intake, type IntakeSpec } from "./local-aggregate.ts";

export interface BatchAggregateSpec extends OperatorSpec, IntakeSpec {
  readonly key: RowKey;
  readonly calls: Aggregation;
}

const [ROW, GROUP] = [code`row`, code`group`];

export function hashAggregate(spec: BatchAggregateSpec): Code {
  const { input, key, calls } = spec;
  const { declarations, add } = intake(spec, calls);
  return operatorFunction(
    spec,
    [input],
    block`const groups = ${declareState("groups", key, calls.type)};
    ${atEnd(block`for (const [key, group] of groups) {
        ${sendGroup(spec, code`key`)}
        ${PAUSE}
      }
      groups.clear();`)}
    ${declarations}
    return (row) => {
      const key = ${key.of(ROW)};
      let group = groups.get(key);
      if (group === undefined) {
        group = ${calls.create};
        groups.set(key, group);
      }
      ${add}
    };`,
  );
}

/** For input that is sorted by the key. */
export function sortAggregate(spec: BatchAggregateSpec): Code {
  const { input, key, calls } = spec;
  return operatorFunction(
    spec,
    [input],
    block`let current: { key: ${key.type}; group: ${calls.type} } | undefined;
    function publish(): void {
      if (current === undefined) return;
      const { key, group } = current;
      ${sendGroup(spec, code`key`)}
    }
    ${atEnd(block`publish();`)}
    return (row) => {
      const key = ${key.of(ROW)};
      if (current === undefined || !${key.keyType}.equal(current.key, key)) {
        publish();
        current = { key, group: ${calls.create} };
      }
      const { group } = current;
      ${calls.add(GROUP, readFields(input.row, ROW))}
    };`,
  );
}

/** With no keys there is one group, even for no rows. */
export function globalAggregate(spec: BatchAggregateSpec): Code {
  const { input, calls } = spec;
  const { declarations, add } = intake(spec, calls);
  return operatorFunction(
    spec,
    [input],
    block`const group: ${calls.type} = ${calls.create};
    ${atEnd(sendGroup(spec, code`null`))}
    ${declarations}
    return (row) => {
      ${add}
    };`,
  );
}

function sendGroup({ output, key, calls }: BatchAggregateSpec, keyValue: Code): Code {
  return block`next(${buildRow(output.row, [...key.read(keyValue), ...calls.results(GROUP)])});`;
}
