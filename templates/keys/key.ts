import { at } from "../../runtime/types/at.ts";
import { sql, type DataType, type Field } from "../../runtime/types/data-type.ts";
import {
  block,
  code,
  commas,
  declare,
  literal,
  object,
  runtime,
  runtimeType,
  variableHint,
  type Code,
} from "../code/index.ts";
import { CONTEXT } from "../operators/operator-function.ts";
import { buildRow, readField, readFields, rowShape, type RowShape } from "../rows/row-shape.ts";
import { valueType } from "../rows/value-type.ts";
import { sameValue } from "../values/equality.ts";
import { hashValue } from "../values/hash.ts";
import { retainValue } from "./retain.ts";
import { hashableRow } from "./row-identity.ts";
import type { Hashable, Stored } from "./stored.ts";

/** How some values make one key: a single value is its own key, several make an object, and none make `null`. */
export interface Key extends Hashable {
  build(values: readonly Code[]): Code;
  read(key: Code): Code[];
}

/** A key that is made of some of a row's fields. */
export interface RowKey extends Key, StateKey {
  of(row: Code): Code;
  /** A key that is safe to keep, and never the same object, so that V8 goes on treating the original as short-lived. */
  copy(key: Code): Code;
}

export function keyOf(name: string, fields: readonly Field[]): Key {
  const [first, second] = fields;
  if (first === undefined) return { ...valueKey(sql.NULL), build: () => code`null`, read: () => [] };
  if (second === undefined) return valueKey(first.type);
  const shape = rowShape(name, fields);
  return {
    ...hashableRow(shape),
    build: (values) => buildRow(shape, values),
    read: (key) => readFields(shape, key).map((field) => field.code),
  };
}

export function rowKey(shape: RowShape, indices: readonly number[]): RowKey {
  const fields = indices.map((index) => at(shape.fields, index));
  const key = keyOf(`${shape.name} key`, fields);
  return {
    ...key,
    of: (row) => key.build(indices.map((index) => readField(shape, row, index).code)),
    copy: (value) =>
      key.build(key.read(value).map((part, index) => retainValue({ code: part, type: at(fields, index).type }))),
  };
}

/** The `spread` of state whose key is the fields `held`, if its rows are sent by only some of them. */
export function spreadByPart(shape: RowShape, held: readonly number[], sent: readonly number[]): Code | undefined {
  if (sent.length === 0 || sent.length === held.length) return undefined;
  const values = rowKey(shape, held).read(code`key`);
  const key = rowKey(shape, sent);
  return block`(key) => ${key.keyType}.hash(${key.build(sent.map((field) => at(values, held.indexOf(field))))})`;
}

export function valueKey(type: DataType): Key {
  const keyType = declare(
    variableHint(`${type.kind === "VARCHAR" ? "string" : type.kind} key`),
    (name) => block`const ${name}: ${runtimeType("KeyType")}<${valueType(type)}> = {
      hash: (key) => ${hashValue(code`key`, type)},
      equal: (left, right) => ${sameValue(code`left`, code`right`, type)},
      retain: (key) => ${retainValue({ code: code`key`, type })},
    };`,
  );
  return { type: valueType(type), keyType, build: (values) => at(values, 0), read: (key) => [key] };
}

interface StateKey extends Hashable {
  /** From `spreadByPart`. */
  readonly spread?: Code | undefined;
}

/** An expression that makes the operator's `KeyedState` of that name. A bare type is that of plain values. */
export function declareState(name: string, key: StateKey, value: Stored | Code): Code {
  const { type, codec }: Stored = "kind" in value ? { type: value } : value;
  const options =
    (key.codec ?? codec ?? key.spread) &&
    object([
      ["key", key.codec],
      ["value", codec],
      ["spread", key.spread],
    ]);
  return block`${runtime("keyedState")}<${key.type}, ${type}>(${commas([CONTEXT, literal(name), key.keyType, options])})`;
}
