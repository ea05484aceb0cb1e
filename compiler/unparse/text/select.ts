// A SELECT in the making. Each node of a plan adds a clause to its input's, or else starts a new one that reads it.
import { takeName } from "./quoting.ts";
import { asColumn, column, holds, type Sql } from "./sql.ts";

export interface Select {
  /** One of each for each of the node's fields. */
  readonly columns: readonly Sql[];
  readonly names: readonly string[];
  readonly from: Table | undefined;
  readonly joins: readonly Join[];
  readonly where: readonly Sql[];
  /** It is empty for an aggregate of all the rows. */
  readonly groupBy: readonly Sql[] | undefined;
  readonly having: readonly Sql[];
  readonly distinct: boolean;
  readonly orderBy: readonly { readonly key: Sql; readonly direction: string }[];
  readonly offset: number;
  readonly fetch: number | undefined;
  readonly stateTtls: readonly (readonly [table: Table, millis: number])[];
}

export interface Join {
  readonly type: "inner" | "left" | "right" | "full";
  readonly table: Table;
  readonly on: readonly Sql[];
}

/** One use of some rows in a FROM clause. */
export interface Table {
  readonly source: Source;
  /** What it would like to be called. */
  readonly alias: string;
  readonly columns: readonly string[];
}

export type Source =
  | NamedSource
  | { readonly kind: "Derived"; readonly select: Select; readonly lateral: boolean }
  | SetOperation
  | { readonly kind: "Values"; readonly rows: readonly Sql[] }
  | { readonly kind: "Unnest"; readonly call: Sql }
  | { readonly kind: "Window"; readonly name: string; readonly input: Table; readonly rest: string }
  | { readonly kind: "Match"; readonly input: Table; readonly clauses: readonly Sql[] };

export type NamedSource =
  | { readonly kind: "Declared"; readonly name: string; readonly hint: string; readonly asOf?: Sql }
  /** A table of the statement's WITH clause. All its uses share this object. */
  | { readonly kind: "Common"; readonly name: string; readonly select: Select };

export interface SetOperation {
  readonly kind: "SetOperation";
  readonly operator: string;
  readonly branches: readonly Select[];
}

/** A SELECT without FROM or columns, which gives one row. */
export const NOTHING: Select = {
  columns: [],
  names: [],
  from: undefined,
  joins: [],
  where: [],
  groupBy: undefined,
  having: [],
  distinct: false,
  orderBy: [],
  offset: 0,
  fetch: undefined,
  stateTtls: [],
};

export function columnsOf(table: Table): Sql[] {
  return table.columns.map((_, index) => column(table, index));
}

export function selectAll(table: Table): Select {
  return { ...NOTHING, from: table, columns: columnsOf(table), names: table.columns };
}

/** Names for the columns of a table: each its own, and none that a planner made up. */
export function columnNames(names: readonly string[], reserved: readonly string[] = []): string[] {
  const taken = new Set(reserved);
  return names.map((name) => takeName(name.replace(/^(?:\$f|EXPR\$)(?=\d+$)/, "value").replace(/^\$e$/, "set"), taken));
}

export function derivedTable(select: Select, alias = "t", lateral = false): Table {
  const columns = columnNames(select.names);
  const source = wholeTable(select)?.source;
  const standsAlone = !lateral && (source?.kind === "Values" || source?.kind === "SetOperation");
  return { source: standsAlone ? source : { kind: "Derived", select, lateral }, alias, columns };
}

/** A new SELECT of all that this one gives, to which any clause can be added. */
export function nested(select: Select, alias?: string): Select {
  return { ...selectAll(derivedTable(select, alias)), names: select.names };
}

export function isLimited({ fetch }: Select): boolean {
  return fetch !== undefined;
}

export function isWindowed({ columns, orderBy }: Select): boolean {
  return columns.some((piece) => holds(piece, "over")) || orderBy.some(({ key }) => holds(key, "over"));
}

/** Whether its rows are just those of FROM that pass WHERE. */
export function isRowByRow(select: Select): boolean {
  const { groupBy, distinct, orderBy } = select;
  return groupBy === undefined && !distinct && orderBy.length === 0 && !isLimited(select) && !isWindowed(select);
}

/** The table, if the SELECT does no more than choose among one table's columns. */
export function onlyTable(select: Select): Table | undefined {
  const { from, joins, where, columns } = select;
  const isPlain = isRowByRow(select) && joins.length === 0 && where.length === 0;
  return isPlain && columns.every((piece) => asColumn(piece)?.table === from) ? from : undefined;
}

/** The table, if the SELECT is as good as `SELECT * FROM` it. */
export function wholeTable(select: Select): Table | undefined {
  const table = onlyTable(select);
  const inOrder = select.columns.every((piece, index) => asColumn(piece)?.index === index);
  return inOrder && table?.columns.length === select.columns.length ? table : undefined;
}
