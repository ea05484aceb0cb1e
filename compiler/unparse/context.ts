import type { Settings } from "../catalog/settings.ts";
import type { RelNode } from "../plan/rel-node.ts";
import type { Select, Table } from "./text/select.ts";
import type { Sql } from "./text/sql.ts";

/** What writing one part of a query needs from the rest. */
export interface Context {
  readonly mode: Settings["mode"];
  /** Whether the rows go to a table that can only be added to. */
  readonly appends: boolean;
  /** The rows that enclosing queries lend, by the id of their correlation. */
  readonly outer: ReadonlyMap<number, readonly Sql[]>;
  /** The nodes that go into the WITH clause. */
  readonly shared: ReadonlySet<RelNode>;
  /** Set within a plan whose subqueries have become joins. What is noted of their tests no longer holds there. */
  readonly decorrelated?: true;
  /** A plan as a query of its own. */
  readonly query: (rel: RelNode, context: Context) => Select;
  /** A plan as the input of another node: like `query`, except that what the user named stays whole. */
  readonly input: (rel: RelNode, context: Context) => Select;
  /** A plan as a table or a view that the script declares. */
  readonly declared: (rel: RelNode) => Table;
}

/** The context of a subquery that may read this row. */
export function lending(row: readonly Sql[], correlation: number, context: Context): Context {
  return { ...context, outer: new Map(context.outer).set(correlation, row) };
}
