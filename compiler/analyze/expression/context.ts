import type { CatalogObject, CatalogView } from "../../catalog/objects.ts";
import type { RelNode } from "../../plan/rel-node.ts";
import type { SqlQuery } from "../../syntax/nodes/index.ts";
import type { StateTtls } from "../query/hints.ts";
import type { Session } from "../session.ts";
import type { Scope } from "./scope.ts";

/** What surrounds a query. */
export interface Context {
  readonly session: Session;
  /** The views that are being expanded, outermost first. Short names are looked up at the last one's home. */
  readonly views: readonly CatalogView[];
  /** Gathers the tables and views that the innermost view depends on. */
  readonly dependencies: Set<CatalogObject>;
  readonly commonTables: CommonTables | undefined;
  /** What the innermost SELECT's STATE_TTL hints say. */
  readonly stateTtls: StateTtls;
  /** The tables that its BROADCAST hints name. */
  readonly broadcasts: readonly string[];
  /** The scope of the enclosing query, in a subquery or a lateral table. */
  readonly outer: Scope | undefined;
  /** The number of enclosing scopes. It is also the id of a `Correlate` at this level, so ids never clash. */
  readonly depth: number;
  /** Analyses a query within this one. It is passed in, since queries and expressions contain each other. */
  readonly analyzeNested: (query: SqlQuery, context: Context) => RelNode;
}

/** The tables of a WITH clause, and those of the clauses around it. */
export interface CommonTables {
  readonly tables: ReadonlyMap<string, RelNode>;
  readonly parent: CommonTables | undefined;
}

/** The context of a query that can read the rows of `scope`. */
export function within(scope: Scope): Context {
  return { ...scope.context, outer: scope, depth: scope.context.depth + 1 };
}
