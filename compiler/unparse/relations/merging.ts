// When a node's expressions can go into its input's SELECT, where they stand for that SELECT's own.
import { at } from "../../../runtime/types/at.ts";
import type { RexNode } from "../../plan/rex-node.ts";
import { nested, type Select } from "../text/select.ts";
import { asColumn, holds, type Sql } from "../text/sql.ts";

/** A larger expression is named in a subquery rather than written twice. This also keeps a script's size linear. */
const LARGEST_REPEATED = 24;

/** The SELECT itself if it can take the next clause, and otherwise a new one that reads it. */
export function nestedUnless(canTake: boolean, select: Select): Select {
  return canTake ? select : nested(select);
}

export function canRepeat(piece: Sql): boolean {
  return !holds(piece, "volatile", "row") && piece.size <= LARGEST_REPEATED;
}

/** The columns that the expressions read, once for each time. */
export function columnsRead(expressions: readonly RexNode[], { columns }: Select): Sql[] {
  const read: Sql[] = [];
  const visit = (rex: RexNode): void => {
    if (rex.kind === "InputRef") read.push(at(columns, rex.index));
    if (rex.kind === "Call") rex.operands.forEach(visit);
  };
  expressions.forEach(visit);
  return read;
}

/** Whether these can take the place of the columns, so that a column which is read once is written once. */
export function canReplaceColumns(expressions: readonly RexNode[], select: Select): boolean {
  const calls = expressions.filter(({ kind }) => kind === "Call");
  if (columnsRead(calls, select).some((piece) => holds(piece, "row"))) return false;
  const costly = columnsRead(expressions, select).filter((piece) => !canRepeat(piece));
  return new Set(costly).size === costly.length;
}

export function isColumn(piece: Sql): boolean {
  return asColumn(piece) !== undefined && !holds(piece, "outer");
}
