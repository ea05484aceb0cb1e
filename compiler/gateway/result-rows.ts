// From the gateway's JSON to values as a pipeline holds them, so that results are printed by the same code as local ones.
import { objectMaker } from "../../runtime/embedding/object-maker.ts";
import { parseDouble } from "../../runtime/formats/values/number-spellings.ts";
import { readBase64 } from "../../runtime/formats/values/parse-value.ts";
import { checkedDaysOf, MILLIS_PER_DAY } from "../../runtime/functions/temporal/calendar.ts";
import { nanosOf, parseTime } from "../../runtime/functions/temporal/parse.ts";
import { fromMillis } from "../../runtime/functions/temporal/precision.ts";
import { JobError } from "../../runtime/job/job-error.ts";
import { quoted } from "../../runtime/job/printable.ts";
import { sql, type DataType, type Field } from "../../runtime/types/data-type.ts";
import type { SqlValue } from "../../runtime/types/sql-value.ts";
import { typeName } from "../../runtime/types/type-name.ts";
import { parseDecimal } from "../../runtime/values/decimal.ts";
import { exact } from "../../runtime/values/exact.ts";
import { isList, isObject, type Json } from "./exact-json.ts";

/** Gives `undefined` or `null` for what is not a value of its type. */
type Read = (json: Json) => SqlValue | undefined;

export function rowReader(columns: readonly Field[]): (fields: readonly Json[]) => SqlValue[] {
  const readers = columns.map(({ name, type }) => valueReader(type, name));
  return (fields) => {
    if (fields.length === readers.length) return readers.map((read, index) => read(fields[index] ?? null));
    throw new JobError(`Flink gave a row of ${fields.length} columns where ${readers.length} were expected`);
  };
}

/** The gateway writes a map as an object, and fails if its keys are not text. */
export function isDeliverable(type: DataType): boolean {
  const isText = ({ kind }: DataType): boolean => kind === "CHAR" || kind === "VARCHAR";
  if (type.kind === "MAP") return isText(type.key) && isDeliverable(type.value);
  if (type.kind === "MULTISET") return isText(type.element);
  if (type.kind === "ARRAY") return isDeliverable(type.element);
  return type.kind !== "ROW" || type.fields.every((field) => isDeliverable(field.type));
}

function valueReader(type: DataType, column: string): (json: Json) => SqlValue {
  const read = reader(type, column);
  return (json) => {
    const value = json === null ? null : (read(json) ?? null);
    if (value !== null || json === null) return value;
    throw new JobError(`Flink gave column ${quoted(column)} a value that is no ${typeName(type)}`);
  };
}

function reader(type: DataType, column: string): Read {
  switch (type.kind) {
    case "BOOLEAN":
      return (json) => (typeof json === "boolean" ? json : undefined);
    case "ARRAY": {
      const element = valueReader(type.element, column);
      return (json) => (isList(json) ? json.map(element) : undefined);
    }
    case "MAP":
    case "MULTISET": {
      const read = valueReader(type.kind === "MAP" ? type.value : sql.INT, column);
      return (json) => (isObject(json) ? new Map(Array.from(json, ([key, value]) => [key, read(value)])) : undefined);
    }
    case "ROW": {
      const readers = type.fields.map((field) => valueReader(field.type, column));
      const make = objectMaker(type.fields.map(({ name }) => name));
      return (json) => {
        if (!isObject(json) || json.size !== readers.length) return undefined;
        const values = [...json.values()];
        return make((index) => readers[index]?.(values[index] ?? null)) as SqlValue;
      };
    }
    default:
      return (json) => (typeof json === "string" ? parseScalar(json, type) : undefined);
  }
}

function parseScalar(text: string, type: DataType): SqlValue | undefined {
  switch (type.kind) {
    case "CHAR":
    case "VARCHAR":
      return text;
    case "BINARY":
    case "VARBINARY":
      return readBase64(text);
    case "FLOAT":
    case "DOUBLE": {
      const number = parseDouble(text);
      return type.kind === "FLOAT" && number !== undefined ? Math.fround(number) : number;
    }
    case "DECIMAL":
      return parseDecimal(text, type.precision, type.scale);
    case "DATE":
      return parseDay(text);
    case "TIME":
      return parseTime(text, 3);
    case "TIMESTAMP":
    case "TIMESTAMP_LTZ": {
      const [, date = "", time = "", fraction = ""] = /^(.*)T([\d:]{8})(?:\.(\d{1,9}))?Z?$/.exec(text) ?? [];
      const [day, millis, nanos] = [parseDay(date), parseTime(time, 0), nanosOf(fraction)];
      if (day === null || millis === null) return undefined;
      return fromMillis(day * MILLIS_PER_DAY + millis + Math.floor(nanos / 1e6), type.precision, nanos % 1e6);
    }
    default:
      return /^-?\d{1,19}$/.test(text) ? exact(BigInt(text)) : undefined;
  }
}

/** Arithmetic can give years that no literal has, such as `+10000`. */
function parseDay(text: string): number | null {
  const [, year, month, day] = /^([+-]?\d{4,9})-(\d\d)-(\d\d)$/.exec(text) ?? [];
  return year === undefined ? null : checkedDaysOf(Number(year), Number(month), Number(day));
}
