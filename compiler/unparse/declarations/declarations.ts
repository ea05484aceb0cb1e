// A script declares just the tables that its jobs use, each as it stood then. So LIKE, ALTER, DROP and catalogs all go.
import { hasVariables } from "../../../runtime/connectors/variables.ts";
import type { JobOperation } from "../../analyze/operation.ts";
import { declarationOf, type CatalogTable } from "../../catalog/objects.ts";
import type { Settings } from "../../catalog/settings.ts";
import { mapIndependently } from "../../diagnostics/error-list.ts";
import type { Span } from "../../diagnostics/span.ts";
import { parentsFirst } from "../../plan/dag.ts";
import type { RelNode } from "../../plan/rel-node.ts";
import type { StoredTable, TableOption } from "../../plan/table.ts";
import type { Context } from "../context.ts";
import { contextFor } from "../relations/query.ts";
import type { Declaration } from "../statement.ts";
import { printQuery } from "../text/print.ts";
import { nameText, optionText, takeName } from "../text/quoting.ts";
import { columnNames, type Table } from "../text/select.ts";
import { createTable, tableHeading } from "./create-table.ts";
import { flinkOptions, isOurOption, withOurDefaults } from "./table-options.ts";
import { tableRead } from "./table-read.ts";

interface DeclaredTable {
  readonly name: string;
  readonly table: CatalogTable;
  readonly options: readonly TableOption[];
  /** Its CREATE TABLE up to the options. It is set anew when a table that was only written comes to be read. */
  heading: string;
  isRead: boolean;
}

export class Declarations {
  readonly names = new Set<string>();
  /** By the options in which they differ from the declaration. */
  readonly #tables = new Map<CatalogTable, Map<string, DeclaredTable>>();
  readonly #views = new Map<RelNode, Table>();
  #added: (() => Declaration)[] = [];

  /** Declares what the job needs. The new statements are to be asked for once every job has been through here. */
  declareFor({ roots, settings, span }: JobOperation): (() => Declaration)[] {
    this.#added = [];
    const nodes = parentsFirst(roots);
    const inner = new Set(nodes.flatMap((rel) => (tableRead(rel) && "input" in rel ? [rel.input] : [])));
    const reads = nodes.filter((rel) => !inner.has(rel) && tableRead(rel)).sort(byPlace);
    mapIndependently([...reads, ...roots], (rel) => this.#declareTable(rel, settings.mode));
    // The versions of a temporal join must have a name in the catalog.
    for (const rel of nodes.toReversed())
      if (rel.kind === "TemporalJoin" && !tableRead(rel.right)) this.#declareView(rel.right, settings.mode, span);
    return this.#added;
  }

  contextFor(root: RelNode, mode: Settings["mode"], appends = false): Context {
    return contextFor(root, { mode, appends, declared: (rel) => this.#use(rel) });
  }

  /** The table's name in the script, and the hint that must follow it. */
  reference(stored: StoredTable): { name: string; hint: string } {
    const { table, variant, hinted } = split(stored);
    const declared = this.#tables.get(table)?.get(variant);
    if (declared === undefined) throw new TypeError(`the table ${stored.path[2]} has not been declared`);
    const hint = hinted.length > 0 ? ` /*+ OPTIONS(${hinted.map(optionText).join(", ")}) */` : "";
    return { name: declared.name, hint };
  }

  #use(rel: RelNode): Table {
    const view = this.#views.get(rel);
    if (view) return { ...view };
    const stored = tableRead(rel)?.scan.table;
    if (stored === undefined) throw new TypeError(`no table or view stands for this ${rel.kind}`);
    const { name, hint } = this.reference(stored);
    const columns = split(stored).table.columns.map((column) => column.name);
    return { source: { kind: "Declared", name, hint }, alias: name, columns };
  }

  #declareTable(rel: RelNode, mode: Settings["mode"]): void {
    const read = tableRead(rel);
    const stored = rel.kind === "Sink" ? rel.table : read?.scan.table;
    if (stored === undefined) return;
    const { table, variant, options } = split(stored);
    const variants = this.#tables.get(table) ?? new Map<string, DeclaredTable>();
    this.#tables.set(table, variants);
    const known = variants.get(variant);
    if (known && (known.isRead || !read)) return;
    const lowered = known?.options ?? flinkOptions({ ...stored, options });
    const name = known?.name ?? takeName(table.path[2], this.names);
    const use = { heading: tableHeading(name, table, read, this.contextFor(rel, mode)), isRead: read !== undefined };
    const declared = known ? Object.assign(known, use) : { name, table, options: lowered, ...use };
    variants.set(variant, declared);
    if (!known) this.#added.push(() => statementOf(declared));
  }

  #declareView(rel: RelNode, mode: Settings["mode"], span: Span): void {
    if (this.#views.has(rel)) return;
    const name = takeName(rel.label ?? "versions", this.names);
    const columns = columnNames(rel.fields.map((field) => field.name));
    const context = this.contextFor(rel, mode);
    const query = printQuery({ ...context.query(rel, context), names: columns }, this.names);
    this.#views.set(rel, { source: { kind: "Declared", name, hint: "" }, alias: name, columns });
    const text = `CREATE TEMPORARY VIEW ${nameText(name)} AS\n${query}`;
    this.#added.push(() => ({ kind: "ddl", text, span: rel.span ?? span }));
  }
}

function statementOf({ table, heading, options: given, isRead }: DeclaredTable): Declaration {
  const options = withOurDefaults(given, isRead);
  return { kind: "ddl", text: createTable(heading, options), span: table.span, table: { heading, options } };
}

/**
 * Divides a use's options between a declaration and a hint. Only a declaration's are lowered, and filled in at
 * submission, so a hint that needs either gets a declaration of its own.
 */
function split(stored: StoredTable): {
  table: CatalogTable;
  variant: string;
  options: readonly TableOption[];
  hinted: readonly TableOption[];
} {
  const table = declarationOf(stored);
  if (table === undefined) throw new TypeError(`the table ${stored.path[2]} has no declaration`);
  const hinted = stored.options.filter((option) => !table.options.includes(option));
  const isPlain = (option: TableOption): boolean =>
    !/(?:^path|connector|format)$/.test(option.key) && !hasVariables(option.value) && !isOurOption(option);
  if (hinted.every(isPlain)) return { table, variant: "", options: table.options, hinted };
  return { table, variant: hinted.map(optionText).join(), options: stored.options, hinted: [] };
}

function byPlace(a: RelNode, b: RelNode): number {
  return (tableRead(a)?.scan.span?.start ?? 0) - (tableRead(b)?.scan.span?.start ?? 0);
}
