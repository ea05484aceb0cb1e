// What analysis expanded into a node, so that the node can be written back in the words that it came from.
// A note is on the object itself, so a rewritten node has none.
import type { RelNode } from "./rel-node.ts";
import type { RexNode } from "./rex-node.ts";

export type Origin =
  | { readonly kind: "Shorthand"; readonly operator: string; readonly operands: readonly RexNode[] }
  | { readonly kind: "Grouping"; readonly keys: readonly number[] }
  | QuantifiedTest
  /** On the subquery of such a test, which its expansion reads several times. */
  | { readonly kind: "TestedRows" }
  /** On the right side of the further anti joins that a NOT IN needs for its NULLs. */
  | { readonly kind: "RestOfTest" };

/** `values < ALL (rows)` and its kin. It is on the test's value, or on the right side of the join that filters by it. */
export interface QuantifiedTest {
  readonly kind: "QuantifiedTest";
  readonly comparison: string;
  readonly quantifier: "SOME" | "ALL";
  readonly values: readonly RexNode[];
  readonly rows: RelNode;
  /** By which `rows` reads the row that is tested. */
  readonly correlation: number;
}

const origins = new WeakMap<RexNode | RelNode, Origin>();

export function withOrigin<Node extends RexNode | RelNode>(node: Node, origin: Origin): Node {
  origins.set(node, origin);
  return node;
}

export function originOf(node: RexNode | RelNode): Origin | undefined {
  return origins.get(node);
}
