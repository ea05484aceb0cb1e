import { at } from "../../runtime/types/at.ts";
import type { DataType, Field } from "../../runtime/types/data-type.ts";
import { uniqueNames } from "../../runtime/types/unique-names.ts";
import {
  block,
  chain,
  code,
  declare,
  literal,
  object,
  property,
  propertyName,
  runtimeType,
  typeHint,
  type Code,
} from "../code/index.ts";
import { valueType } from "./value-type.ts";

/** The objects that hold one kind of row. Plans address fields by position; only a shape knows the properties. */
export interface RowShape {
  /** What the rows are, for naming things after: usually a table or a view. */
  readonly name: string;
  /** Their interface, declared wherever this is used. */
  readonly type: Code;
  /** Each field's name is its property. */
  readonly fields: readonly Field[];
}

/** An expression, with the SQL type of its value. */
export interface TypedCode {
  readonly code: Code;
  readonly type: DataType;
}

/** The rows that pass between two operators. */
export interface Edge {
  readonly row: RowShape;
  /** Whether each row comes with a `RowKind`. If not, each is an insert. */
  readonly updating: boolean;
}

export function rowShape(name: string, columns: readonly Field[]): RowShape {
  const fields = uniqueNames(columns);
  const members = fields.map((field) => block`${propertyName(field.name)}: ${valueType(field.type)};`);
  return { name, fields, type: declare(typeHint(name), (self) => block`interface ${self} { ${members} }`) };
}

/** The type of any object that has these of a shape's fields. */
export function pickedType(shape: RowShape, indices: readonly number[]): Code {
  const names = indices.map((index) => literal(at(shape.fields, index).name));
  return block`Pick<${shape.type}, ${names.length === 0 ? code`never` : chain("|", names)}>`;
}

export function readField(shape: RowShape, row: Code, index: number): TypedCode {
  const { name, type } = at(shape.fields, index);
  return { code: property(row, name), type };
}

export function readFields(shape: RowShape, row: Code): TypedCode[] {
  return shape.fields.map((_, index) => readField(shape, row, index));
}

/** A new row, from a value for each field. */
export function buildRow(shape: RowShape, values: readonly Code[]): Code {
  return object(shape.fields.map(({ name }, index) => [name, at(values, index)]));
}

/** The type of the function that takes an edge's rows. */
export function consumerType({ row, updating }: Edge): Code {
  return code`${runtimeType(updating ? "Changes" : "Downstream")}<${row.type}>`;
}
