import type { Field } from "../../runtime/types/data-type.ts";
import type { Span } from "../diagnostics/span.ts";
import type { RelNode } from "../plan/rel-node.ts";
import type { ObjectPath, StoredColumn, StoredTable, TableOption, TableStatistics } from "../plan/table.ts";
import type { SqlExpression, SqlHint, SqlQuery } from "../syntax/nodes/index.ts";
import { withDeclaredStatistics } from "./statistics.ts";

export type DatabasePath = readonly [catalog: string, database: string];

export type CatalogObject = CatalogTable | CatalogView;

interface CatalogObjectBase {
  readonly path: ObjectPath;
  /** A temporary object hides a permanent one of the same path, and needs no database to exist. */
  readonly temporary: boolean;
  readonly comment: string | undefined;
  /** Its name, where it was declared. */
  readonly span: Span;
}

/** A table whose definition has been checked. Its options have not: that is left until it is read or written. */
export interface CatalogTable extends CatalogObjectBase, TableSchema {
  readonly kind: "table";
  readonly options: readonly TableOption[];
  readonly statistics?: TableStatistics | undefined;
}

export interface TableSchema {
  /** In the order declared. */
  readonly columns: readonly CatalogColumn[];
  readonly watermark: CatalogWatermark | undefined;
  readonly primaryKey: PrimaryKey | undefined;
  readonly partitionKeys: readonly string[];
}

export interface CatalogColumn extends StoredColumn {
  /** Set on a computed column. It reads only the columns that are not computed. */
  readonly expression?: SqlExpression | undefined;
  readonly comment?: string | undefined;
}

export interface CatalogWatermark {
  readonly column: string;
  /** It may read any column, computed or not. */
  readonly expression: SqlExpression;
  readonly span: Span;
}

export interface PrimaryKey {
  readonly name: string;
  readonly columns: readonly string[];
  readonly span: Span;
}

/** A view is analysed each time that it is used, so it sees the tables and the settings of that moment. */
export interface CatalogView extends CatalogObjectBase {
  readonly kind: "view";
  /** A table program's view comes with its plan, and so keeps the tables that it was made from. */
  readonly query: SqlQuery | { readonly kind: "Analyzed"; readonly rel: RelNode };
  /** The query as it was written. */
  readonly text: string;
  /** The database that was current at its definition, in which the query's names are looked up. */
  readonly home: DatabasePath;
  /** Its columns when it was defined. These names replace the query's own. */
  readonly fields: readonly Field[];
}

const declarations = new WeakMap<StoredTable, CatalogTable>();

/** The table as its connector sees it: with no computed columns, and with any OPTIONS hints laid over its options. */
export function storedTable(table: CatalogTable, hints: readonly SqlHint[] = []): StoredTable {
  const hinted = hints.flatMap(({ name, options }) => (name === "OPTIONS" ? options : []));
  const stored = withDeclaredStatistics({
    path: table.path,
    span: table.span,
    columns: table.columns.filter(({ expression }) => expression === undefined),
    primaryKey: table.primaryKey?.columns ?? [],
    partitionKeys: table.partitionKeys,
    options: mergeOptions(table.options, hinted),
    statistics: table.statistics,
  });
  declarations.set(stored, table);
  return stored;
}

/** The declaration behind a table of a plan that has not been optimized. */
export function declarationOf(table: StoredTable): CatalogTable | undefined {
  return declarations.get(table);
}

/** The last value of a key wins. */
export function mergeOptions(...lists: readonly (readonly TableOption[])[]): TableOption[] {
  return [...new Map(lists.flat().map((option) => [option.key, option])).values()];
}
