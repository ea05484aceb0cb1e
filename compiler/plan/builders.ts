// Constructors that work out a node's fields.
import { nullable, type Field } from "../../runtime/types/data-type.ts";
import type { Span } from "../diagnostics/span.ts";
import type { Join, JoinType, Project } from "./logical/relational.ts";
import { nameOfExpression } from "./names.ts";
import type { RelNode } from "./rel-node.ts";
import type { RexNode } from "./rex-node.ts";
import { inputRef, isLiteral } from "./rex.ts";

/** One row with no fields: what a SELECT without FROM reads. */
export const ONE_ROW: RelNode = { kind: "Values", fields: [], rows: [[]] };

export function filter(input: RelNode, condition: RexNode, span?: Span): RelNode {
  return isLiteral(condition, true) ? input : { kind: "Filter", fields: input.fields, input, condition, span };
}

/** An expression without a name is named after what it computes. */
export function project(
  input: RelNode,
  expressions: readonly RexNode[],
  names: readonly (string | undefined)[] = [],
): Project {
  const fields = expressions.map((rex, position) => ({
    name: names[position] ?? nameOfExpression(rex, input.fields),
    type: rex.type,
  }));
  return { kind: "Project", fields, input, expressions };
}

export function selectFields(input: RelNode, indexes: readonly number[]): Project {
  return project(
    input,
    indexes.map((index) => inputRef(input.fields, index)),
  );
}

export function join(left: RelNode, right: RelNode, joinType: JoinType, condition: RexNode, span?: Span): Join {
  return {
    kind: "Join",
    fields: joinFields(left.fields, right.fields, joinType),
    left,
    right,
    joinType,
    condition,
    span,
  };
}

export function joinFields(left: readonly Field[], right: readonly Field[], joinType: JoinType): readonly Field[] {
  if (joinType === "semi" || joinType === "anti") return left;
  const padded = (fields: readonly Field[]): Field[] =>
    fields.map(({ name, type }) => ({ name, type: nullable(type) }));
  return [
    ...(joinType === "right" || joinType === "full" ? padded(left) : left),
    ...(joinType === "left" || joinType === "full" ? padded(right) : right),
  ];
}
