import { createHash } from "node:crypto";
import { at } from "../../runtime/types/at.ts";
import { nullable } from "../../runtime/types/data-type.ts";
import { typeName } from "../../runtime/types/type-name.ts";
import { spellRex } from "../plan/explain/spell.ts";
import type { Calc } from "../plan/logical/common.ts";
import type { RelKind, RelNode } from "../plan/rel-node.ts";
import type { RexNode } from "../plan/rex-node.ts";
import { conjuncts, inputRef, usedFields } from "../plan/rex.ts";
import type { StoredColumn } from "../plan/table.ts";
import { describeNode, isLocalCall, rename } from "./description.ts";

/**
 * Where rows and each of their fields come from, in terms that no alias, filter or pruning changes. Stored checkpoints
 * are matched by these hashes, so the text that goes into them must stay as it is.
 */
export interface Lineage {
  /** A hash of the tables and stateful steps that the rows went through. It is the id of a stateful operator. */
  readonly rows: string;
  readonly fields: readonly string[];
  /** Each condition that the rows have met on the way. */
  readonly filters: readonly Condition[];
}

export interface Condition {
  readonly hash: string;
  /** The lineage of the fields that it reads. */
  readonly fields: readonly string[];
}

/** The nodes that hold no rows, and add fields to their input's. */
const APPENDING: ReadonlySet<RelKind> = new Set<RelKind>(["WindowAssigner", "LookupJoin", "Unnest"]);

/** The nodes that make no difference to any state after them. */
const UNSEEN: ReadonlySet<RelKind> = new Set<RelKind>([
  "WatermarkAssigner",
  "DropUpdateBefore",
  "LocalSortLimit",
  "LocalTopN",
  "PeakFilter",
]);

export function lineageOf(rel: RelNode, inputs: readonly Lineage[], timeZone: string): Lineage {
  if (rel.kind === "TableScan") {
    const rows = hash(rel.table.path);
    return {
      rows,
      fields: rel.columns.map((column) => columnLineage(rows, at(rel.table.columns, column))),
      filters: [],
    };
  }
  if (UNSEEN.has(rel.kind)) return at(inputs, 0);
  if (rel.kind === "LocalAggregate" || rel.kind === "LocalWindowAggregate")
    return { ...at(inputs, 0), fields: [...at(inputs, 0).fields, "folded"] };
  if (rel.kind === "Calc") return calcLineage(rel, at(inputs, 0), timeZone);
  const description = describeNode(
    rel,
    inputs.map(({ fields }) => fields),
    timeZone,
  );
  const rows = hash([description, ...inputs.map((input) => input.rows)]);
  // Past this node a condition belongs to one input, and can no longer be traced to fields.
  const filters = inputs.flatMap((input, side) =>
    input.filters.length === 0 ? [] : { hash: hash([String(side), filtersHash(input.filters)]), fields: [rows] },
  );
  return { rows, fields: fieldsLineage(rel, rows, inputs), filters };
}

/** Where it can be, a field is traced by itself, so that it stays the same when another sink needs more of them. */
function fieldsLineage(rel: RelNode, rows: string, inputs: readonly Lineage[]): string[] {
  if (rel.kind === "Union") return rel.fields.map((_, index) => hash(inputs.map(({ fields }) => at(fields, index))));
  const passed = APPENDING.has(rel.kind) ? at(inputs, 0).fields : [];
  const carried = "groupKeys" in rel || APPENDING.has(rel.kind) ? "" : hash(inputs.flatMap(({ fields }) => fields));
  return rel.fields.map((_, index) => passed[index] ?? `${rows}.${carried}.${index - passed.length}`);
}

/** The type counts, since state holds values in its units: an average of cents is none of mills. */
function columnLineage(table: string, { name, type, metadata }: StoredColumn): string {
  return hash([table, name, typeName(nullable(type)), metadata?.key ?? ""]);
}

function calcLineage({ condition, expressions }: Calc, { rows, fields, filters }: Lineage, timeZone: string): Lineage {
  // A call is hashed from its operands' hashes, so it makes no difference how many Calcs an expression is spread over.
  const trace = (rex: RexNode): string => {
    if (rex.kind === "InputRef") return at(fields, rex.index);
    if (rex.kind !== "Call") return hash([spellRex(rex, [])]);
    const named = rename(rex.operands, rex.operands.map(trace));
    const operands = named.map((_, index) => inputRef(named, index));
    return hash([spellRex({ ...rex, operands }, named), isLocalCall(rex) ? timeZone : ""]);
  };
  const conditions = conjuncts(condition).map((rex) => ({
    hash: trace(rex),
    fields: usedFields([rex]).map((index) => at(fields, index)),
  }));
  return { rows, fields: expressions.map(trace), filters: [...filters, ...conditions] };
}

/** The order of conditions, and repeats among them, change nothing. */
export function filtersHash(filters: readonly Condition[]): string {
  return hash([...new Set(filters.map((filter) => filter.hash))].sort());
}

export function hash(texts: readonly string[]): string {
  return createHash("sha256").update(texts.join("\0")).digest("hex").slice(0, 12);
}
