import { at } from "../../../runtime/types/at.ts";
import { wrongAliasCount } from "../../diagnostics/catalogue/query.ts";
import type { RelNode } from "../../plan/rel-node.ts";
import type { SqlAlias, SqlFrom, SqlName } from "../../syntax/nodes/index.ts";
import { requireDistinct } from "../distinct-names.ts";
import type { Context } from "../expression/context.ts";
import { Namespace } from "../expression/namespace.ts";
import { PlanBuilder } from "../expression/plan-builder.ts";
import { rowScope, type Scope } from "../expression/scope.ts";

/** What an item of a FROM clause gives: rows, and names for their fields. */
export interface Relation {
  readonly rel: RelNode;
  readonly namespace: Namespace;
}

/** Rows whose columns are the plan's fields, and which have no name of their own. */
export function anonymous(rel: RelNode): Relation {
  return { rel, namespace: Namespace.of(rel.fields) };
}

/** An item without its alias. */
export function unaliased(item: SqlFrom): SqlFrom {
  return item.kind === "Alias" ? item.input : item;
}

/** The names that an alias gives to the columns of a namespace. */
export function aliased({ columns, tables }: Namespace, { name, columns: written, input }: SqlAlias): Namespace {
  const names = columnNames(columns, name, written);
  if (written === undefined && namesItsValue(input, names)) names[0] = name.text;
  const renamed = columns.map(({ index }, position) => ({ name: at(names, position), index }));
  const hides = tables[0]?.path.at(-1);
  return new Namespace([{ path: [name.text], span: name.span, hides, columns: renamed }], renamed);
}

/** The alias in `UNNEST(tags) AS tag` also names the element, and so does that of VALUES with one column. */
function namesItsValue(item: SqlFrom, names: readonly string[]): boolean {
  if (item.kind === "Unnest") return names[0] === "EXPR$0";
  // A window function passes on its input's columns, the first of which may have no name.
  if (item.kind === "TableFunction") return names[0] === "EXPR$0" && names.length === 1;
  return item.kind === "DerivedTable" && item.query.kind === "Values" && names.length === 1;
}

/** The names in a column list, if there is one, or else the columns' own. */
export function columnNames(
  columns: readonly { readonly name: string }[],
  table: SqlName,
  written: readonly SqlName[] | undefined,
): string[] {
  if (written === undefined) return columns.map(({ name }) => name);
  if (written.length !== columns.length) throw wrongAliasCount(table.span, table.text, written.length, columns.length);
  requireDistinct("column", written);
  return written.map(({ text }) => text);
}

/** The root of a query that is not yet used anywhere, under the names that the script gave it. */
export function named(rel: RelNode, label: string, names: readonly string[]): RelNode {
  return { ...rel, label, fields: rel.fields.map(({ type }, index) => ({ name: at(names, index), type })) };
}

/** `analyzeFrom`, as it is passed to the items that contain others. */
export type AnalyzeFrom = (item: SqlFrom, context: Context) => Relation;

/** The scope of an expression over the relation's rows. */
export function scopeOf({ rel, namespace }: Relation, context: Context, clause: string): Scope {
  return rowScope(new PlanBuilder(rel), namespace, context, clause);
}
