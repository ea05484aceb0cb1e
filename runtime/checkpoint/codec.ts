import { at } from "../types/at.ts";
import type { Decoder } from "./decoder.ts";
import type { Encoder } from "./encoder.ts";

/** How one kind of value in an operator's state is stored. What it writes must not depend on how memory is laid out. */
export interface Codec<Value> {
  /** Describes what it writes, without users' names. State is restored only by a codec with the schema that stored it. */
  readonly schema: string;
  write(value: Value, encoder: Encoder): void;
  read(decoder: Decoder): Value;
}

/** For any SQL value, and for arrays, `Map`s, `Set`s and objects of such values. An object's property names are stored. */
export function plainCodec<Value>(): Codec<Value> {
  return { schema: "_", write: (value, encoder) => encoder.value(value), read: (decoder) => decoder.value() as Value };
}

/**
 * For objects with these properties, which are stored by position so that renaming a column keeps the state. `nested`
 * has the codecs of those that are not plain.
 */
export function recordCodec<Value extends object>(
  names: readonly (keyof Value & string)[],
  nested: { readonly [Name in keyof Value]?: Codec<Value[Name]> } = {},
): Codec<Value> {
  const members = names.map((name) => ({ name, codec: Object.hasOwn(nested, name) ? nested[name] : undefined }));
  const blank = Object.fromEntries(names.map((name) => [name, undefined]));
  return {
    schema: `(${members.map(({ codec }) => codec?.schema ?? "_").join("")})`,
    write(value, encoder) {
      // All records share this code, and V8 reads a property several times faster in `for...in` than by its name.
      let written = 0;
      for (const name in value) {
        const member = members[written];
        if (member?.name !== name) break;
        writeMember(member.codec, value[name], encoder);
        written++;
      }
      for (; written < members.length; written++) {
        const { name, codec } = at(members, written);
        writeMember(codec, value[name], encoder);
      }
    },
    read(decoder) {
      const value: Record<string, unknown> = { ...blank };
      for (const { name, codec } of members) value[name] = codec === undefined ? decoder.value() : codec.read(decoder);
      return value as Value;
    },
  };
}

function writeMember<Value>(codec: Codec<Value> | undefined, value: Value, encoder: Encoder): void {
  if (codec === undefined) encoder.value(value);
  else codec.write(value, encoder);
}

/** For a value that may be `undefined` or `null` instead. */
export function optionalCodec<Value, Absent extends null | undefined = undefined>(
  codec: Codec<Value>,
): Codec<Value | Absent> {
  return {
    schema: `?${codec.schema}`,
    write(value, encoder) {
      encoder.value(value === undefined || value === null ? value : true);
      if (value !== undefined && value !== null) codec.write(value as Value, encoder);
    },
    read(decoder) {
      const mark = decoder.value();
      return mark === true ? codec.read(decoder) : (mark as Absent);
    },
  };
}

export function listCodec<Item>(item: Codec<Item>): Codec<Item[]> {
  return {
    schema: `[${item.schema}]`,
    write(items, encoder) {
      encoder.number(items.length);
      for (const each of items) item.write(each, encoder);
    },
    read: (decoder) => decoder.list(() => item.read(decoder)),
  };
}

export function pairCodec<First, Second>(first: Codec<First>, second: Codec<Second>): Codec<[First, Second]> {
  return {
    schema: `(${first.schema}${second.schema})`,
    write(pair, encoder) {
      first.write(pair[0], encoder);
      second.write(pair[1], encoder);
    },
    read: (decoder) => [first.read(decoder), second.read(decoder)],
  };
}

/** Stores a value as something simpler, from which it can be made again. */
export function convertedCodec<Value, Stored>(
  codec: Codec<Stored>,
  store: (value: Value) => Stored,
  restore: (stored: Stored) => Value,
): Codec<Value> {
  return {
    schema: codec.schema,
    write: (value, encoder) => codec.write(store(value), encoder),
    read: (decoder) => restore(codec.read(decoder)),
  };
}

/** For a member that always has this value at a checkpoint. It is not in the schema, so it may come and go. */
export function unstoredCodec<Value>(value: Value): Codec<Value> {
  return { schema: "", write() {}, read: () => value };
}

/** For an optional member that can be worked out again. It is written as `undefined`, and read as whatever was written. */
export function omittedCodec<Value>(codec: Codec<Value | undefined>): Codec<Value | undefined> {
  return { ...codec, write: (_, encoder) => codec.write(undefined, encoder) };
}

/** For an aggregate's groups, whose last results may have been omitted. */
export function groupCodec<Row, Group extends { emitted: Row | undefined }>(
  codec: Codec<Group>,
  resultOf: (group: Group) => Row,
): Codec<Group> {
  return {
    ...codec,
    read(decoder) {
      const group = codec.read(decoder);
      group.emitted ??= resultOf(group);
      return group;
    },
  };
}
