// How Flink spells each function that is not written `NAME(a, b)`.
import { at } from "../../../runtime/types/at.ts";
import { sql as types, type DataType } from "../../../runtime/types/data-type.ts";
import { literalText } from "../../functions/definition.ts";
import type { RexNode } from "../../plan/rex-node.ts";
import { isLiteral } from "../../plan/rex.ts";
import { isInteger, isText } from "../../types/families.ts";
import { nameText, typeText } from "../text/quoting.ts";
import { asColumn, binding, call, column, having, LEVEL, lines, list, loose, sql, type Sql } from "../text/sql.ts";
import { cast } from "./literal.ts";

export interface Written {
  readonly operator: string;
  readonly operands: readonly RexNode[];
  /** The operands as SQL. */
  readonly pieces: readonly Sql[];
  readonly type: DataType;
  /** Set for a call within NOT, if its syntax has a place for that. */
  readonly not: "" | "NOT ";
}

type Syntax = (written: Written) => Sql;

export const NEGATABLE: ReadonlySet<string> = new Set(["IN", "LIKE", "SIMILAR TO", "IS JSON"]);

export function callSyntax(written: Written): Sql {
  return SYNTAX.get(written.operator)?.(written) ?? call(written.operator, written.pieces);
}

/** An operand of a comparison. The engines rank the predicates differently, so one within another is in parentheses. */
export function compared(piece: Sql): Sql {
  return binding(LEVEL.sum, piece);
}

export function predicate(piece: Sql): Sql {
  return loose(LEVEL.comparison, piece);
}

function infix(level: number, first: number, later: number): Syntax {
  return ({ operator, pieces }) => {
    const bound = pieces.map((piece, index) => binding(index === 0 ? first : later, piece));
    return loose(level, list(bound, ` ${operator} `));
  };
}

/** Puts each of the words before its operand, as far as there are operands. */
function worded(pieces: readonly Sql[], words: readonly string[]): Sql {
  return list(
    pieces.map((piece, index) => sql`${at(words, index)}${compared(piece)}`),
    " ",
  );
}

const postfix: Syntax = ({ operator, pieces }) => predicate(sql`${compared(at(pieces, 0))} ${operator}`);

const matching: Syntax = ({ operator, pieces, not }) =>
  predicate(worded(pieces, ["", `${not}${operator} `, "ESCAPE "]));

const bracketed: Syntax = ({ operator, pieces }) => sql`${operator}[${list(pieces)}]`;

const rounding: Syntax = ({ operator, pieces }) => sql`${operator}(${list(pieces, " TO ")})`;

const casting: Syntax = ({ operator, operands, pieces, type }) =>
  cast(at(operands, 0).type.kind === "NULL" ? sql`NULL` : at(pieces, 0), type, operator);

/** Flink joins only text. */
function asText({ operands, pieces }: Written): Sql[] {
  return pieces.map((piece, index) => (isText(at(operands, index).type) ? piece : cast(piece, types.STRING)));
}

const joining: Syntax = (written) => call(written.operator, asText(written));

function caseSyntax({ operands, pieces }: Written): Sql {
  const last = pieces.length - 1;
  const results = [...pieces.keys()].filter((index) => index % 2 === 1 || index === last);
  const nulls = new Set(results.filter((index) => isLiteral(at(operands, index), null)));
  // A NULL needs no type where another result gives it one.
  const isBare = (index: number): boolean => nulls.has(index) && nulls.size < results.length;
  const branches = results
    .slice(0, -1)
    .map((index) => sql`WHEN ${at(pieces, index - 1)} THEN ${isBare(index) ? "NULL" : at(pieces, index)}`);
  return sql`CASE${lines(isBare(last) ? branches : [...branches, sql`ELSE ${at(pieces, last)}`])}END`;
}

function field({ operands, pieces }: Written): Sql {
  const [row, name] = [at(pieces, 0), nameText(literalText(operands[1]) ?? "")];
  const ref = asColumn(row);
  // Without its table, `a.b` could be taken for a column of a table `a`.
  if (ref) return { ...sql`${column(ref.table, ref.index, true)}.${name}`, traits: row.traits };
  const inner = at(operands, 0);
  const isPath = inner.kind === "Call" && (inner.operator === "FIELD" || inner.operator === "ITEM");
  return isPath ? sql`${row}.${name}` : sql`(${row}).${name}`;
}

function item({ operands, pieces }: Written): Sql {
  const [collection, key] = [at(operands, 0), at(operands, 1)];
  const isWidePosition = collection.type.kind === "ARRAY" && isInteger(key.type) && key.type.kind !== "INT";
  const isPath = collection.kind !== "Call" || collection.operator === "FIELD" || collection.operator === "ITEM";
  const whole = isPath ? binding(LEVEL.atom, at(pieces, 0)) : sql`(${at(pieces, 0)})`;
  return sql`${whole}[${isWidePosition ? cast(at(pieces, 1), types.INT) : at(pieces, 1)}]`;
}

function trim({ operands, pieces }: Written): Sql {
  const isDefault = literalText(operands[0]) === "BOTH" && literalText(operands[1]) === " ";
  return isDefault ? sql`TRIM(${at(pieces, 2)})` : sql`TRIM(${worded(pieces, ["", "", "FROM "])})`;
}

function intervalBetween({ operands, pieces }: Written): Sql {
  const difference = sql`${compared(at(pieces, 2))} - ${binding(LEVEL.product, at(pieces, 1))}`;
  return loose(LEVEL.sum, sql`(${difference}) ${literalText(operands[0]) ?? ""}`);
}

function dateFormat({ operands, pieces }: Written): Sql {
  const isDate = at(operands, 0).type.kind === "DATE";
  return call("DATE_FORMAT", isDate ? pieces.with(0, cast(at(pieces, 0), types.TIMESTAMP(0))) : pieces);
}

/** A clause of a JSON function, unless it only says what goes without saying. */
function clause(operand: RexNode | undefined, usual: string, spell: (word: string) => string | Sql): string | Sql {
  const word = literalText(operand) ?? usual;
  return word === usual ? "" : sql` ${spell(word)}`;
}

function jsonValue({ operands, pieces, type }: Written): Sql {
  const behaviour = (index: number, event: string): string | Sql =>
    clause(operands[index], "NULL", (word) =>
      word === "DEFAULT" ? sql`DEFAULT ${at(pieces, index + 1)} ON ${event}` : `${word} ON ${event}`,
    );
  const returning = isText(type) ? "" : ` RETURNING ${typeText(type)}`;
  return sql`JSON_VALUE(${list(pieces.slice(0, 2))}${returning}${behaviour(2, "EMPTY")}${behaviour(4, "ERROR")})`;
}

function jsonQuery({ operands, pieces, type }: Written): Sql {
  const clauses = [
    type.kind === "ARRAY" ? " RETURNING ARRAY<STRING>" : "",
    clause(operands[2], "WITHOUT", (word) => `WITH ${word} ARRAY WRAPPER`),
    clause(operands[3], "NULL", (word) => `${word} ON EMPTY`),
    clause(operands[4], "NULL", (word) => `${word} ON ERROR`),
  ];
  return sql`JSON_QUERY(${list(pieces.slice(0, 2))}${list(clauses, "")})`;
}

const jsonObject: Syntax = ({ operator, operands, pieces }) => {
  const entries = pieces.flatMap((key, index) =>
    index % 2 === 1 ? [sql`KEY ${key} VALUE ${at(pieces, index + 1)}`] : [],
  );
  const onNull = entries.length === 0 ? "" : clause(operands[0], "NULL", (word) => `${word} ON NULL`);
  return sql`${operator}(${list(entries)}${onNull})`;
};

const jsonArray: Syntax = ({ operator, operands, pieces }) => {
  const onNull = pieces.length === 1 ? "" : clause(operands[0], "ABSENT", (word) => `${word} ON NULL`);
  return sql`${operator}(${list(pieces.slice(1))}${onNull})`;
};

function each(operators: string, syntax: Syntax): [string, Syntax][] {
  return operators.split(", ").map((operator) => [operator, syntax]);
}

const SYNTAX: ReadonlyMap<string, Syntax> = new Map([
  ...each("OR", infix(LEVEL.or, LEVEL.not, LEVEL.not)),
  ...each("AND", infix(LEVEL.and, LEVEL.not, LEVEL.not)),
  ...each("NOT", ({ pieces }) => loose(LEVEL.not, sql`NOT ${binding(LEVEL.sum, at(pieces, 0))}`)),
  ...each("=, <>, <, <=, >, >=, IS DISTINCT FROM, IS NOT DISTINCT FROM", infix(LEVEL.comparison, LEVEL.sum, LEVEL.sum)),
  ...each("IS NULL, IS NOT NULL, IS TRUE, IS NOT TRUE, IS FALSE, IS NOT FALSE", postfix),
  ...each("LIKE, SIMILAR TO", matching),
  ...each("IN", ({ pieces, not }) => predicate(sql`${compared(at(pieces, 0))} ${not}IN (${list(pieces.slice(1))})`)),
  ...each("CASE", caseSyntax),
  ...each("CAST, TRY_CAST", casting),

  ...each("+, -", infix(LEVEL.sum, LEVEL.sum, LEVEL.product)),
  ...each("*, /", infix(LEVEL.product, LEVEL.product, LEVEL.sign)),
  ...each("NEGATE", ({ pieces }) => loose(LEVEL.sign, sql`-${binding(LEVEL.atom, at(pieces, 0))}`)),
  ...each("FLOOR, CEIL", rounding),

  ...each("||", (written) => infix(LEVEL.product, LEVEL.product, LEVEL.sign)({ ...written, pieces: asText(written) })),
  ...each("CONCAT, CONCAT_WS", joining),
  ...each("SUBSTRING", ({ pieces }) => sql`SUBSTRING(${worded(pieces, ["", "FROM ", "FOR "])})`),
  ...each("OVERLAY", ({ pieces }) => sql`OVERLAY(${worded(pieces, ["", "PLACING ", "FROM ", "FOR "])})`),
  ...each("POSITION", ({ pieces }) =>
    pieces.length > 2 ? call("LOCATE", pieces) : sql`POSITION(${worded(pieces, ["", "IN "])})`,
  ),
  ...each("TRIM", trim),

  ...each(
    "CURRENT_TIMESTAMP, LOCALTIMESTAMP, CURRENT_DATE, CURRENT_TIME, LOCALTIME",
    ({ operator }) => sql`${operator}`,
  ),
  ...each("EXTRACT", ({ pieces }) => sql`EXTRACT(${list(pieces, " FROM ")})`),
  ...each("INTERVAL_BETWEEN", intervalBetween),
  ...each("DATE_FORMAT", dateFormat),

  ...each("ARRAY, MAP", bracketed),
  ...each("ROW", ({ pieces }) => having("row", call("ROW", pieces))),
  ...each("ITEM", item),
  ...each("FIELD", field),

  ...each("IS JSON", ({ pieces, not }) => predicate(sql`${compared(at(pieces, 0))} IS ${not}JSON ${at(pieces, 1)}`)),
  ...each(
    "JSON_EXISTS",
    ({ operands, pieces }) =>
      sql`JSON_EXISTS(${list(pieces.slice(0, 2))}${clause(operands[2], "FALSE", (word) => `${word} ON ERROR`)})`,
  ),
  ...each("JSON_VALUE", jsonValue),
  ...each("JSON_QUERY", jsonQuery),
  ...each("JSON_OBJECT, JSON_OBJECTAGG", jsonObject),
  ...each("JSON_ARRAY, JSON_ARRAYAGG", jsonArray),
]);
