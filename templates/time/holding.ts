// What the runtime's time operators are told of their keys, and of the rows that they hold.
import { block, code, runtime, runtimeType, type Code } from "../code/index.ts";
import { rowKey, spreadByPart } from "../keys/key.ts";
import { storedRow, type Hashable, type Stored } from "../keys/stored.ts";
import type { Edge, RowShape } from "../rows/row-shape.ts";

/** The members of a runtime `Keyed`, each with its comma. */
export function keyMembers({ keyType, codec }: Hashable): Code {
  return block`keyType: ${keyType}, ${codec && block`keyCodec: ${codec},`}`;
}

/** A function that gives the hash by which an Exchange on these fields sends a row to a copy. No fields mean one copy. */
export function spreadOf(shape: RowShape, fields: readonly number[], row: Code, parameter = row): Code | undefined {
  if (fields.length === 0) return undefined;
  const key = rowKey(shape, fields);
  return block`(${parameter}) => ${key.keyType}.hash(${key.of(row)})`;
}

/** `spreadByPart` as a member, with its comma. */
export function spreadMember(shape: RowShape, held: readonly number[], sent: readonly number[]): Code | undefined {
  const spread = spreadByPart(shape, held, sent);
  return spread && block`spread: ${spread},`;
}

export function codecOf({ codec }: Stored): Code {
  return codec ?? code`${runtime("plainCodec")}()`;
}

/** A row that waits is held with its kind, if it has one. */
export function heldChange({ updating }: Edge, row: Code): Code {
  return updating ? code`[${row}, kind]` : row;
}

export function storedChange({ row, updating }: Edge): Stored {
  if (!updating) return storedRow(row);
  const kind = runtimeType("RowKind");
  return {
    type: code`[${row.type}, ${kind}]`,
    codec: block`${runtime("pairCodec")}(${codecOf(storedRow(row))}, ${runtime("plainCodec")}<${kind}>())`,
  };
}
