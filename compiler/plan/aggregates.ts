import { at } from "../../runtime/types/at.ts";
import type { Span } from "../diagnostics/span.ts";
import type { AggregateCall } from "./aggregate-call.ts";
import type { Aggregate } from "./logical/relational.ts";
import { nameOfCall } from "./names.ts";
import type { RelNode } from "./rel-node.ts";

/** A call without a name is named after what it computes. */
export function aggregate(
  input: RelNode,
  groupKeys: readonly number[],
  calls: readonly AggregateCall[],
  span?: Span,
  names: readonly (string | undefined)[] = [],
): Aggregate {
  const fields = [
    ...groupKeys.map((key) => at(input.fields, key)),
    ...calls.map((call, index) => ({ name: names[index] ?? nameOfCall(call, input.fields), type: call.type })),
  ];
  return { kind: "Aggregate", fields, input, groupKeys, calls, span };
}

export function distinct(input: RelNode, span?: Span): Aggregate {
  return aggregate(input, [...input.fields.keys()], [], span);
}
