// Lays a query out. Tables get their aliases here, and a subquery in FROM loses the columns that nothing reads.
import { at } from "../../../runtime/types/at.ts";
import { nameList, nameText, optionText, takeName } from "./quoting.ts";
import {
  isLimited,
  wholeTable,
  type Join,
  type NamedSource,
  type Select,
  type SetOperation,
  type Table,
} from "./select.ts";
import { asColumn, binding, holds, LEVEL, type ColumnRef, type Part, type Sql } from "./sql.ts";

const WIDTH = 100;
const STEP = "  ";

interface Place {
  readonly indent: string;
  /** The aliases of the tables that can be seen from here. */
  readonly visible: ReadonlySet<string>;
  /** The table whose columns need no qualifier. */
  readonly sole?: Table | undefined;
}

/** The columns that are wanted of a SELECT. */
interface Wanted {
  readonly names: readonly string[];
  /** The positions of those that are read, if not all. */
  readonly read?: ReadonlySet<number> | undefined;
  /** Whether anything goes by their names. */
  readonly named: boolean;
}

const MARGIN: Place = { indent: "", visible: new Set() };

/** A query with its WITH clause. `declared` are the names of the script's tables, which that must not hide. */
export function printQuery(select: Select, declared: ReadonlySet<string>, named = true): string {
  const printer = new Printer(declared);
  const body = printer.query(select, { names: select.names, named }, MARGIN);
  return printer.definitions.length === 0 ? body : `WITH ${printer.definitions.join(",\n")}\n${body}`;
}

/** An expression outside any query. */
export function printExpression(piece: Sql): string {
  return new Printer(new Set()).text(piece, MARGIN);
}

class Printer {
  /** Those of the WITH clause, each after the ones that it reads. */
  readonly definitions: string[] = [];
  readonly #tableNames: Set<string>;
  readonly #commonNames = new Map<NamedSource, string>();
  readonly #aliases = new Map<Table, string>();
  /** The columns that have been printed so far. So a table is printed after all that can read it. */
  readonly #read = new Map<Table, Set<number>>();

  constructor(declared: ReadonlySet<string>) {
    this.#tableNames = new Set(declared);
  }

  query(select: Select, wanted: Wanted, place: Place): string {
    const source = wholeTable(select)?.source;
    if (source?.kind === "SetOperation") return this.#setOperation(source, wanted, place);
    if (source?.kind === "Values" && !wanted.named) return this.#values(source.rows, place);
    return this.#select(select, wanted, place);
  }

  text(part: Part, place: Place): string {
    if (typeof part === "string") return part;
    if (part.kind === "Sql") return part.parts.map((each) => this.text(each, place)).join("");
    if (part.kind === "Column") return this.#column(part, place);
    if (part.kind === "Lines") return spread(this.#texts(part.pieces, deeper(place)), place);
    const select = part.select();
    const wanted = { names: select.names, named: false, read: part.columnsMatter ? undefined : new Set<number>() };
    return enclosed(this.#selectOrSet(select, wanted, deeper(place)), place);
  }

  #column({ table, index, qualified }: ColumnRef, { sole }: Place): string {
    this.#read.get(table)?.add(index);
    const name = nameText(at(table.columns, index));
    const alias = table === sole && !qualified ? undefined : this.#aliases.get(table);
    return alias === undefined ? name : `${nameText(alias)}.${name}`;
  }

  /** Flink's parser takes VALUES for a query only in some places. */
  #selectOrSet(select: Select, wanted: Wanted, place: Place): string {
    const isValues = wholeTable(select)?.source.kind === "Values";
    return isValues ? this.#select(select, wanted, place) : this.query(select, wanted, place);
  }

  #setOperation({ operator, branches }: SetOperation, { names, named }: Wanted, place: Place): string {
    const texts = branches.map((branch, index) => {
      const wanted = { names, named: named && index === 0 };
      const isCompound = wholeTable(branch)?.source.kind === "SetOperation";
      return isCompound || isLimited(branch) || branch.orderBy.length > 0
        ? enclosed(this.#selectOrSet(branch, wanted, deeper(place)), place)
        : this.#selectOrSet(branch, wanted, place);
    });
    return texts.join(`\n${place.indent}${operator}\n${place.indent}`);
  }

  #values(rows: readonly Sql[], place: Place): string {
    return listed("VALUES", this.#texts(rows, deeper(place)), place);
  }

  #select(select: Select, wanted: Wanted, around: Place): string {
    const { from, joins, groupBy } = select;
    const place = this.#enter(select, around);
    const shown = shownColumns(select, wanted);
    const items = this.#items(select, shown, wanted, place);
    const saysItIsGrouped = shown.some((index) => holds(at(select.columns, index), "aggregate"));
    const keys = groupBy?.length === 0 && !saysItIsGrouped ? ["()"] : this.#texts(groupBy ?? [], deeper(place));
    const later = [
      this.#conditions("WHERE", select.where, place),
      listed("GROUP BY", keys, place),
      this.#conditions("HAVING", select.having, place),
      listed("ORDER BY", this.#order(select, shown, wanted, place), place),
      limits(select),
    ].filter((clause) => clause !== "");
    const joined = joins.toReversed().map((join) => this.#join(join, place, around));
    // Flink has no other clause without FROM.
    const first = from ? [`FROM ${this.#table(from, place, around)}`] : later.length > 0 ? ["FROM (VALUES (0))"] : [];
    const heading = `SELECT${this.#hint(select)}${select.distinct ? " DISTINCT" : ""}`;
    const clauses = [
      listed(heading, items.length > 0 ? items : ["1"], place),
      ...first,
      ...joined.toReversed(),
      ...later,
    ];
    return clauses.join(`\n${place.indent}`);
  }

  #enter({ from, joins }: Select, { indent, visible }: Place): Place {
    const taken = new Set(visible);
    for (const table of from ? [from, ...joins.map((join) => join.table)] : []) {
      this.#aliases.set(table, takeName(table.alias, taken));
      this.#read.set(table, new Set());
    }
    return { indent, visible: taken, sole: joins.length === 0 ? from : undefined };
  }

  /** ORDER BY goes by the columns' names, so with it they are all given. */
  #items({ columns, orderBy }: Select, shown: readonly number[], { names, named }: Wanted, place: Place): string[] {
    const isOrdered = orderBy.length > 0;
    return shown.map((index, position) => {
      const [piece, name] = [at(columns, index), at(names, index)];
      const [text, ref] = [this.text(piece, deeper(place)), asColumn(piece)];
      const isField = piece.level === LEVEL.atom && text.endsWith("`");
      const isImplied = ref
        ? at(ref.table.columns, ref.index) === name
        : name === `EXPR$${position}` && !isField && !isOrdered;
      return isImplied || !(named || isOrdered) ? text : `${text} AS ${nameText(name)}`;
    });
  }

  /** A bare name here means a column of the result, so any other is qualified. */
  #order({ columns, orderBy }: Select, shown: readonly number[], { names }: Wanted, place: Place): string[] {
    return orderBy.map(({ key, direction }) => {
      const index = shown.find((each) => columns[each] === key);
      const name = index === undefined ? undefined : at(names, index);
      const isClear = name !== undefined && names.indexOf(name) === names.lastIndexOf(name);
      return (isClear ? nameText(name) : this.text(key, { ...deeper(place), sole: undefined })) + direction;
    });
  }

  #hint({ stateTtls }: Select): string {
    const entries = stateTtls.map(([table, millis]) =>
      optionText({ key: this.#aliases.get(table) ?? "", value: durationText(millis) }),
    );
    return entries.length === 0 ? "" : ` /*+ STATE_TTL(${entries.join(", ")}) */`;
  }

  #conditions(keyword: string, conditions: readonly Sql[], place: Place): string {
    if (conditions.length === 0) return "";
    const terms = conditions.length === 1 ? conditions : conditions.map((term) => binding(LEVEL.not, term));
    const texts = this.#texts(terms, terms.length === 1 ? place : deeper(place));
    const line = `${keyword} ${texts.join(" AND ")}`;
    return fits(line, place) ? line : `${keyword} ${texts.join(`\n${place.indent}${STEP}AND `)}`;
  }

  #join({ type, table, on }: Join, place: Place, around: Place): string {
    const condition = this.#conditions("ON", on, deeper(place)) || "ON TRUE";
    const text = this.#table(table, place, around);
    const isVersioned = table.source.kind === "Declared" && table.source.asOf !== undefined;
    if (type === "inner" && on.length === 0 && !isVersioned) return `CROSS JOIN ${text}`;
    const joined = `${type === "inner" ? "" : `${type.toUpperCase()} `}JOIN ${text}`;
    const lastLine = joined.slice(joined.lastIndexOf("\n") + 1);
    return joined + (fits(`${lastLine} ${condition}`, place) ? " " : `\n${place.indent}${STEP}`) + condition;
  }

  /** `place` is that of the SELECT whose table it is, and `around` is where that SELECT stands. */
  #table(table: Table, place: Place, around: Place): string {
    const { source, columns } = table;
    const alias = nameText(this.#aliases.get(table) ?? table.alias);
    const rows = this.#rows(table, place, around);
    if (source.kind === "Values" || source.kind === "Unnest") return `${rows} AS ${alias} ${nameList(columns)}`;
    return rows === alias ? rows : `${rows} AS ${alias}`;
  }

  #rows(table: Table, place: Place, around: Place): string {
    const { source, columns: names } = table;
    switch (source.kind) {
      case "Declared": {
        const asOf = source.asOf ? ` FOR SYSTEM_TIME AS OF ${this.text(source.asOf, place)}` : "";
        return nameText(source.name) + source.hint + asOf;
      }
      case "Common":
        return nameText(this.#commonName(source, names));
      case "Derived": {
        const wanted = { names, read: this.#read.get(table), named: true };
        const text = enclosed(this.query(source.select, wanted, deeper(source.lateral ? place : around)), place);
        return source.lateral ? `LATERAL ${text}` : text;
      }
      case "SetOperation":
        return enclosed(this.#setOperation(source, { names, named: true }, deeper(around)), place);
      case "Values":
        return enclosed(this.#values(source.rows, deeper(around)), place);
      case "Unnest":
        return this.text(source.call, { ...place, sole: undefined });
      case "Window": {
        const keyword = source.input.source.kind === "Derived" ? "" : "TABLE ";
        return `TABLE(${source.name}(${keyword}${this.#rows(source.input, place, around)}${source.rest}))`;
      }
      case "Match": {
        const clauses = this.#texts(source.clauses, place).map((clause) => `\n${place.indent}${STEP}${clause}`);
        return `${this.#rows(source.input, place, around)} MATCH_RECOGNIZE (${clauses.join("")}\n${place.indent})`;
      }
    }
  }

  #commonName(source: NamedSource & { readonly kind: "Common" }, names: readonly string[]): string {
    const known = this.#commonNames.get(source);
    if (known !== undefined) return known;
    const name = takeName(source.name, this.#tableNames);
    this.#commonNames.set(source, name);
    const body = this.query(source.select, { names, named: true }, deeper(MARGIN));
    this.definitions.push(`${nameText(name)} AS (\n${STEP}${body}\n)`);
    return name;
  }

  #texts(pieces: readonly Sql[], place: Place): string[] {
    return pieces.map((piece) => this.text(piece, place));
  }
}

/** Every column of a DISTINCT decides its rows, and an aggregate without keys is one by its columns alone. */
function shownColumns({ columns, distinct, groupBy }: Select, { read }: Wanted): number[] {
  const all = [...columns.keys()];
  return read === undefined || distinct || groupBy?.length === 0 ? all : all.filter((index) => read.has(index));
}

function limits({ offset, fetch }: Select): string {
  return fetch === undefined ? "" : `LIMIT ${fetch}${offset > 0 ? ` OFFSET ${offset}` : ""}`;
}

function durationText(millis: number): string {
  const units = [
    ["d", 86_400_000],
    ["h", 3_600_000],
    ["min", 60_000],
    ["s", 1000],
  ] as const;
  const [unit, size] = units.find(([, length]) => millis % length === 0) ?? ["ms", 1];
  return `${millis / size}${unit}`;
}

function deeper({ indent, visible, sole }: Place): Place {
  return { indent: indent + STEP, visible, sole };
}

function fits(line: string, { indent }: Place): boolean {
  return indent.length + line.length <= WIDTH && !line.includes("\n");
}

function listed(keyword: string, items: readonly string[], place: Place): string {
  if (items.length === 0) return "";
  const line = `${keyword} ${items.join(", ")}`;
  return fits(line, place) ? line : keyword + items.map((item) => `\n${place.indent}${STEP}${item}`).join(",");
}

function spread(texts: readonly string[], place: Place): string {
  const line = ` ${texts.join(" ")} `;
  if (fits(line, deeper(deeper(place)))) return line;
  return `${texts.map((text) => `\n${place.indent}${STEP}${text}`).join("")}\n${place.indent}`;
}

/** `query` was laid out one step deeper than `place`. */
function enclosed(query: string, place: Place): string {
  return fits(query, deeper(place)) ? `(${query})` : `(\n${place.indent}${STEP}${query}\n${place.indent})`;
}
