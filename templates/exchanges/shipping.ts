import type { DataType } from "../../runtime/types/data-type.ts";
import { block, code, commas, declare, runtimeType, variableHint, type Code } from "../code/index.ts";
import { rowKey } from "../keys/key.ts";
import { buildRow, readFields, type RowShape } from "../rows/row-shape.ts";

/** The stream, with its rows sent to the thread that has their key. That is the hash by which state is restored, too. */
export function partitioned(stream: Code, shape: RowShape, keys: readonly number[]): Code {
  const key = rowKey(shape, keys);
  return code`${stream}.partition(${packing(shape)}, (row) => ${key.keyType}.hash(${key.of(code`row`)}))`;
}

export function gathered(stream: Code, shape: RowShape): Code {
  return code`${stream}.gather(${packing(shape)})`;
}

export function broadcast(stream: Code, shape: RowShape): Code {
  return code`${stream}.broadcast(${packing(shape)})`;
}

function packing(shape: RowShape): Code {
  const packs = readFields(shape, code`row`).map(
    (field) => block`batch.${METHODS[kindOf(field.type)].pack}(${field.code});`,
  );
  const unpacks = shape.fields.map(({ type }) => code`batch.${METHODS[kindOf(type)].unpack}()`);
  const isEmpty = packs.length === 0;
  return declare(
    variableHint(`${shape.name} packing`),
    (name) => block`const ${name}: ${runtimeType("Packing")}<${shape.type}> = {
      pack(${!isEmpty && commas([code`row`, code`batch`])}) { ${packs} },
      unpack: (${!isEmpty && code`batch`}) => ${buildRow(shape, unpacks)},
    };`,
  );
}

const METHODS = {
  integer: { pack: code`number`, unpack: code`integer` },
  float: { pack: code`number`, unpack: code`float` },
  boolean: { pack: code`boolean`, unpack: code`boolean` },
  text: { pack: code`text`, unpack: code`text` },
  nested: { pack: code`nested`, unpack: code`nested` },
} as const;

function kindOf({ kind }: DataType): keyof typeof METHODS {
  switch (kind) {
    case "FLOAT":
    case "DOUBLE":
      return "float";
    case "BOOLEAN":
      return "boolean";
    case "CHAR":
    case "VARCHAR":
      return "text";
    case "BINARY":
    case "VARBINARY":
    case "ARRAY":
    case "MULTISET":
    case "MAP":
    case "ROW":
      return "nested";
    default:
      return "integer";
  }
}
