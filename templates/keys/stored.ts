// The types of things that state holds, each with the way in which a checkpoint stores it.
import {
  block,
  code,
  commas,
  constant,
  declare,
  literal,
  object,
  propertyName,
  runtime,
  typeHint,
  variableHint,
  type Code,
} from "../code/index.ts";
import { rowCodec } from "../rows/row-codec.ts";
import type { RowShape } from "../rows/row-shape.ts";

export interface Stored {
  readonly type: Code;
  /** The runtime's `Codec`. Plain data without users' names needs none. */
  readonly codec?: Code | undefined;
}

/** A stored value that starts out empty or at zero. */
export interface Creatable extends Stored {
  /** An expression that makes a new one. */
  readonly initial: Code;
}

/** A property of a generated object. */
export interface Slot extends Creatable {
  readonly name: string;
}

/** Something that can be a table's key. */
export interface Hashable extends Stored {
  /** The runtime's `KeyType` for it. */
  readonly keyType: Code;
}

export const NUMBER: Stored = { type: code`number` };

export function storedRow(shape: RowShape): Stored {
  return { type: shape.type, codec: rowCodec(shape) };
}

/** Declares an interface with these properties. */
export function record(name: string, slots: readonly Slot[]): Creatable {
  const properties = slots.map((slot) => block`${propertyName(slot.name)}: ${slot.type};`);
  const type = declare(typeHint(name), (self) => block`interface ${self} { ${properties} }`);
  const nested = slots.some((slot) => slot.codec) && object(slots.map((slot) => [slot.name, slot.codec]));
  const codec = code`${runtime("recordCodec")}<${type}>(${commas([literal(slots.map((slot) => slot.name)), nested])})`;
  return {
    type,
    codec: constant(variableHint(`${name} codec`), codec),
    initial: object(slots.map((slot) => [slot.name, slot.initial])),
  };
}

export function optional({ type, codec }: Stored): Creatable {
  return {
    type: code`${type} | undefined`,
    codec: codec && block`${runtime("optionalCodec")}<${type}>(${codec})`,
    initial: code`undefined`,
  };
}

export function listOf({ type, codec }: Stored): Creatable {
  return { type: code`${type}[]`, codec: codec && code`${runtime("listCodec")}(${codec})`, initial: code`[]` };
}

export function tableOf(key: Hashable, value: Stored): Creatable {
  const types = block`<${key.type}, ${value.type}>`;
  const codecs = [key.keyType, key.codec ?? (value.codec && code`undefined`), value.codec];
  return {
    type: block`${runtime("HashTable")}${types}`,
    codec: block`${runtime("tableCodec")}${types}(${commas(codecs)})`,
    initial: block`new ${runtime("HashTable")}${types}(${key.keyType})`,
  };
}

export function integerMarksOf({ type }: Stored): Creatable {
  return {
    type: block`${runtime("IntegerMarks")}<${type}>`,
    codec: block`${runtime("marksCodec")}<${type}>()`,
    initial: block`new ${runtime("IntegerMarks")}<${type}>()`,
  };
}

export function sortedListOf(item: Stored, compare: Code): Creatable {
  return sorted(runtime("SortedList"), runtime("sortedListCodec"), item, [compare]);
}

export function sortedCountsOf(value: Stored, compare: Code): Creatable {
  return sorted(runtime("SortedCounts"), runtime("sortedCountsCodec"), value, [compare]);
}

/** Without a comparator, its items are in the order of their arrival. */
export function orderedBagOf(item: Hashable, compare: Code = code`undefined`): Creatable {
  return sorted(runtime("OrderedBag"), runtime("orderedBagCodec"), item, [item.keyType, compare]);
}

function sorted(container: Code, codec: Code, item: Stored, parameters: readonly Code[]): Creatable {
  return {
    type: block`${container}<${item.type}>`,
    codec: block`${codec}<${item.type}>(${commas([...parameters, item.codec])})`,
    initial: block`new ${container}<${item.type}>(${commas(parameters)})`,
  };
}
