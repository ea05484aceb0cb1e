// The only ways in which users' text enters a script.
import { quoted } from "../../../runtime/job/printable.ts";
import { UNBOUNDED, type DataType } from "../../../runtime/types/data-type.ts";
import { quoteName } from "../../../runtime/types/type-name.ts";
import { notOnFlink } from "../../diagnostics/catalogue/flink-target.ts";
import type { TableOption } from "../../plan/table.ts";
import { quoteString } from "../../syntax/respell.ts";
import { bareName } from "../../types/families.ts";

export function nameText(name: string): string {
  if (name !== "" && !/[\r\n]/.test(name)) return quoteName(name);
  throw notOnFlink(undefined, `the name ${quoted(name)}`, "there a name is not empty, and has no line break");
}

export function nameList(names: readonly string[]): string {
  return `(${names.map(nameText).join(", ")})`;
}

/** Control characters and halves of surrogate pairs would not survive in a file, so they are escaped. */
export function stringText(text: string): string {
  if (!/[\p{Cc}\p{Cs}]/u.test(text)) return quoteString(text);
  const escape = (unit: string): string => `\\${unit.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}`;
  return `U&${quoteString(text.replace(/[\p{Cc}\p{Cs}\\]/gu, escape))}`;
}

export function optionText({ key, value }: TableOption): string {
  return `${quoteString(key)} = ${quoteString(value)}`;
}

/** A type without its own NOT NULL. Flink cannot name the type of NULL or of empty text, so those become STRING. */
export function typeText(type: DataType): string {
  switch (type.kind) {
    case "NULL":
      return "STRING";
    case "CHAR":
    case "VARCHAR":
      return type.length === 0 ? "STRING" : bareName(type);
    case "BINARY":
    case "VARBINARY":
      return bareName(type.length === 0 ? { ...type, kind: "VARBINARY", length: UNBOUNDED } : type);
    case "ARRAY":
    case "MULTISET":
      return `${type.kind}<${declaredTypeText(type.element)}>`;
    case "MAP":
      return `MAP<${declaredTypeText(type.key)}, ${declaredTypeText(type.value)}>`;
    case "ROW":
      return `ROW<${type.fields.map((field) => `${nameText(field.name)} ${declaredTypeText(field.type)}`).join(", ")}>`;
    default:
      return bareName(type);
  }
}

export function declaredTypeText(type: DataType): string {
  return type.nullable ? typeText(type) : `${typeText(type)} NOT NULL`;
}

/** Takes the name, or the first of `name2`, `name3` and so on that is free. */
export function takeName(wanted: string, taken: Set<string>): string {
  let name = wanted;
  for (let suffix = 2; taken.has(name); suffix++) name = `${wanted}${suffix}`;
  taken.add(name);
  return name;
}
