// Handing rows to and from formats whose files have a schema of their own, which is known only when they are opened.
import { at } from "../../runtime/types/at.ts";
import type { Field } from "../../runtime/types/data-type.ts";
import { block, code, commas, constant, local, object, type Code } from "../code/index.ts";
import { buildRow, readField, type RowShape } from "../rows/row-shape.ts";
import { fieldsLiteral } from "../rows/type-literal.ts";
import { valueType } from "../rows/value-type.ts";

export function columnList(hint: string, columns: readonly Field[]): Code {
  return columns.length === 0 ? code`[]` : constant(`${hint} columns`, fieldsLiteral(columns));
}

/** The runtime's `ReadColumns`. `columns` has the one that each field of the row is read from. */
export function readColumns(row: RowShape, columns: readonly Field[]): Code {
  const values = row.fields.map(({ name }) => local(name));
  const types = commas(row.fields.map(({ type }) => valueType(type)));
  const parameter = columns.length > 0 && block`[${commas(values)}]: readonly [${types}]`;
  return object([
    ["columns", columnList(`read ${row.name}`, columns)],
    ["row", code`(${parameter}): ${row.type} => (${buildRow(row, values)})`],
  ]);
}

/** The runtime's `WrittenColumns`. For each column, `fields` has the position of its value in the row. */
export function writtenColumns(row: RowShape, columns: readonly Field[], fields: readonly number[]): Code {
  const input = local("row");
  const values = columns.map((_, index) => readField(row, input, at(fields, index)).code);
  return object([
    ["columns", columnList(`written ${row.name}`, columns)],
    ["values", code`(${input}: ${row.type}) => [${commas(values)}]`],
  ]);
}
