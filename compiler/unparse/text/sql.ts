// Pieces of SQL. Columns and subqueries stay symbolic until they are printed, when the tables around them are known.
import { parentsFirst } from "../../plan/dag.ts";
import type { RelNode } from "../../plan/rel-node.ts";
import type { Select, Table } from "./select.ts";

/** From the loosest to the tightest. */
export const LEVEL = { or: 1, and: 2, not: 3, comparison: 4, sum: 5, product: 6, sign: 7, atom: 8 } as const;

/**
 * What a piece holds that decides where it may go. `key` is a key of its own SELECT's grouping sets.
 * `row` is a ROW constructor, which a comparison beside it takes apart, as it does not a column that holds the row.
 */
export type Trait = "column" | "outer" | "subquery" | "aggregate" | "over" | "volatile" | "key" | "row";

export interface Sql {
  readonly kind: "Sql";
  readonly level: number;
  readonly parts: readonly Part[];
  readonly traits: ReadonlySet<Trait>;
  /** The number of pieces in it, or for a subquery the nodes of its plan. */
  readonly size: number;
}

/** A string is printed as it is, so users' text must have been through `quoting.ts`. */
export type Part = string | Sql | ColumnRef | Subquery | Lines;

export interface ColumnRef {
  readonly kind: "Column";
  readonly table: Table;
  readonly index: number;
  /** Whether it needs its table's name even where there is only one table. */
  readonly qualified: boolean;
}

export interface Subquery {
  readonly kind: "Subquery";
  /** It is asked only if the subquery is printed. */
  readonly select: () => Select;
  /** After EXISTS, no column does. */
  readonly columnsMatter: boolean;
}

/** Pieces that stand between two words: on one line if they fit, and otherwise each on its own. */
export interface Lines {
  readonly kind: "Lines";
  readonly pieces: readonly Sql[];
}

function sequence(parts: readonly Part[], level: number, own: readonly Trait[] = []): Sql {
  const inner = parts.filter((part) => typeof part !== "string" && part.kind === "Sql");
  const traits = new Set([...own, ...inner.flatMap((part) => [...part.traits])]);
  return { kind: "Sql", level, parts, traits, size: inner.reduce((sum, { size }) => sum + size, 1) };
}

/** A piece that needs no parentheses anywhere, unless `loose` says otherwise. */
export function sql(texts: TemplateStringsArray, ...values: readonly (string | Sql)[]): Sql {
  return sequence(
    texts.flatMap((text, index) => [text, values[index] ?? ""]),
    LEVEL.atom,
  );
}

export function loose(level: number, piece: Sql): Sql {
  return { ...piece, level };
}

export function having(trait: Trait, piece: Sql): Sql {
  return { ...piece, traits: new Set([...piece.traits, trait]) };
}

export function holds(piece: Sql, ...traits: readonly Trait[]): boolean {
  return traits.some((trait) => piece.traits.has(trait));
}

export function isConstant(piece: Sql): boolean {
  return piece.traits.size === 0;
}

/** The piece, in parentheses if it binds less tightly than `level`. */
export function binding(level: number, piece: Sql): Sql {
  return piece.level >= level ? piece : sql`(${piece})`;
}

export function list(pieces: readonly (string | Sql)[], separator = ", "): Sql {
  return sequence(
    pieces.flatMap((piece, index) => (index === 0 ? [piece] : [separator, piece])),
    LEVEL.atom,
  );
}

export function lines(pieces: readonly Sql[]): Sql {
  return { ...list(pieces), parts: [{ kind: "Lines", pieces }] };
}

export function call(name: string, operands: readonly (string | Sql)[]): Sql {
  return sql`${name}(${list(operands)})`;
}

export function column(table: Table, index: number, qualified = false): Sql {
  return sequence([{ kind: "Column", table, index, qualified }], LEVEL.atom, ["column"]);
}

export function asColumn({ parts: [only, second] }: Sql): ColumnRef | undefined {
  return second === undefined && typeof only === "object" && only.kind === "Column" ? only : undefined;
}

/** `select` writes the plan `rows`. */
export function subquery(rows: RelNode, select: () => Select, columnsMatter = true): Sql {
  const piece = sequence([{ kind: "Subquery", select, columnsMatter }], LEVEL.atom, ["subquery"]);
  return { ...piece, size: parentsFirst([rows]).length };
}
