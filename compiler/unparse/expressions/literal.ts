import { at } from "../../../runtime/types/at.ts";
import { sql as types, type DataType } from "../../../runtime/types/data-type.ts";
import type { SqlValue } from "../../../runtime/types/sql-value.ts";
import { isList, isMap } from "../../../runtime/values/shapes.ts";
import { spell } from "../../../runtime/values/spell.ts";
import { notOnFlink } from "../../diagnostics/catalogue/flink-target.ts";
import { numberLiteral, stringLiteral } from "../../functions/literals.ts";
import type { RexLiteral } from "../../plan/rex-node.ts";
import { bareName, isApproximate, isExactNumeric, sameType } from "../../types/families.ts";
import { stringText, typeText } from "../text/quoting.ts";
import { call, LEVEL, list, loose, sql, type Sql } from "../text/sql.ts";
import { dayTimeInterval, yearMonthInterval } from "./interval.ts";

/** A literal of exactly this type. */
export function literal({ value, type }: Pick<RexLiteral, "value" | "type">): Sql {
  const [piece, implied] = spelling(value, type);
  return implied !== undefined && sameType(implied, type) ? piece : cast(piece, type);
}

export function cast(piece: Sql, type: DataType, operator = "CAST"): Sql {
  return sql`${operator}(${piece} AS ${typeText(type)})`;
}

/** Flink reads a number only if its digits fit a BIGINT. */
export function isReadableNumber(text: string): boolean {
  return /^-?[\d.]+$/.test(text) && BigInt(text.replace(/[-.]/g, "")) < 2n ** 63n;
}

/** The value's text, and the type that this has by itself if it has one. */
function spelling(value: SqlValue, type: DataType): [Sql, DataType?] {
  if (value === null) return [sql`NULL`];
  if (typeof value === "boolean") return [value ? sql`TRUE` : sql`FALSE`, type];
  if (typeof value === "string") return [sql`${stringText(value)}`, stringLiteral(value).type];
  if (value instanceof Uint8Array) return [sql`X'${Buffer.from(value).toString("hex")}'`, types.BINARY(value.length)];
  if (typeof value === "object") return [constructed(value, type)];
  if (type.kind === "INTERVAL_DAY_TIME") return [sql`${dayTimeInterval(Number(value))}`, type];
  if (type.kind === "INTERVAL_YEAR_MONTH") return [sql`${yearMonthInterval(Number(value))}`, type];
  const text = spell(value, type, "UTC");
  if (isExactNumeric(type))
    return isReadableNumber(text) ? [signed(text), numberLiteral(text, undefined).type] : [sql`'${text}'`];
  if (isApproximate(type)) {
    if (!Number.isFinite(value) || Object.is(value, -0)) return [sql`'${text}'`];
    return [signed(text.includes("E") ? text : `${text}E0`), types.DOUBLE];
  }
  const keyword = type.kind === "TIMESTAMP_LTZ" ? "TIMESTAMP WITH LOCAL TIME ZONE" : type.kind;
  return [sql`${keyword} '${text}'`, type.kind === "TIME" ? types.TIME(Math.min(type.precision, 3)) : type];
}

function signed(digits: string): Sql {
  return loose(LEVEL.sign, sql`${digits}`);
}

function constructed(value: Exclude<SqlValue & object, Uint8Array>, type: DataType): Sql {
  if (type.kind === "ARRAY" && isList(value)) return array(value, type.element);
  if (type.kind === "MAP" && isMap(value)) {
    if (value.size === 0) return call("MAP_FROM_ARRAYS", [array([], type.key), array([], type.value)]);
    const parts = [type.key, type.value];
    return sql`MAP[${list([...value].flat().map((part, index) => literal({ value: part, type: at(parts, index % 2) })))}]`;
  }
  if (type.kind !== "ROW" || isList(value) || isMap(value))
    throw notOnFlink(undefined, `a constant of the type ${bareName(type)}`);
  return call(
    "ROW",
    type.fields.map((field) => literal({ value: value[field.name] ?? null, type: field.type })),
  );
}

/** Flink has no literal for an empty array. */
function array(values: readonly SqlValue[], type: DataType): Sql {
  if (values.length === 0) return call("ARRAY_REMOVE", [array([null], type), literal({ value: null, type })]);
  return sql`ARRAY[${list(values.map((value) => literal({ value, type })))}]`;
}
