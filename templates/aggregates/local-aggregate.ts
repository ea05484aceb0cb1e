// The two ends of an aggregate in two phases: folding hot keys' rows before the Exchange, and merging them after it.
import type { Aggregation } from "../accumulators/aggregation.ts";
import { block, code, literal, runtime, type Code } from "../code/index.ts";
import type { RowKey } from "../keys/key.ts";
import { retainRow } from "../keys/retain.ts";
import { CONTEXT, operatorFunction, type OperatorSpec } from "../operators/operator-function.ts";
import type { MiniBatchSpec } from "../operators/send-changes.ts";
import { buildRow, readField, readFields, type Edge } from "../rows/row-shape.ts";

export interface LocalAggregateSpec extends OperatorSpec {
  readonly input: Edge;
  readonly key: RowKey;
  readonly calls: Aggregation;
  readonly limits: MiniBatchSpec | undefined;
}

const [ROW, GROUP] = [code`row`, code`group`];

/** Its output has the input's fields, and then the bytes of a folded group, or `null` for a row that stands for itself. */
export function localAggregate(spec: LocalAggregateSpec): Code {
  const { input, output, key, calls, limits } = spec;
  const fields = readFields(input.row, ROW);
  const { type, codec, initial } = calls.partial;
  return operatorFunction(
    spec,
    [input],
    block`function send(row: ${input.row.type}, folded: Uint8Array | null): void {
      next(${buildRow(output.row, [...fields.map((field) => field.code), code`folded`])});
    }
    if (${CONTEXT}.share.count === 1) return (row) => send(row, null);
    const hot = new ${runtime("HotGroups")}<${input.row.type}, ${key.type}, ${type}>(${CONTEXT}, {
      keyType: ${key.keyType},
      codec: ${codec},
      ${limits && block`limits: ${literal({ ...limits })},`}
      create: () => (${initial}),
      retain: (row) => ${retainRow(input.row, ROW)},
      send,
    });
    return (row) => {
      const group = hot.groupOf(${key.of(ROW)}, row);
      if (group === undefined) return send(row, null);
      ${calls.add(GROUP, fields)}
    };`,
  );
}

/** How an aggregate adds `row` to `group`. */
export interface Intake {
  readonly declarations: Code | undefined;
  readonly add: Code;
}

export interface IntakeSpec {
  readonly input: Edge;
  /** Whether the input comes from `localAggregate`. */
  readonly merges: boolean;
}

/** `counted` is told the number of rows in each folded group. */
export function intake({ input, merges }: IntakeSpec, calls: Aggregation, counted?: (rows: Code) => Code): Intake {
  const add = calls.add(GROUP, readFields(input.row, ROW));
  if (!merges) return { declarations: undefined, add };
  const folded = readField(input.row, ROW, input.row.fields.length - 1).code;
  return {
    declarations: block`function merge(into: ${calls.type}, folded: Uint8Array): void {
      const { ${counted && block`rows, `}group: from } = ${runtime("unfold")}(folded, ${calls.partial.codec});
      ${calls.merge(code`into`, code`from`)}
      ${counted?.(code`rows`)}
    }`,
    add: block`if (${folded} !== null) {
      merge(group, ${folded});
    } else {
      ${add}
    }`,
  };
}
