import type { OperatorContext, StoredState } from "../job/operator.ts";
import { owns } from "../job/share.ts";
import { ABSENT, HashTable } from "../state/hash-table.ts";
import type { KeyType } from "../state/key-type.ts";
import type { KeyedState } from "../state/keyed-state.ts";
import { ChangedEntries } from "./changed-entries.ts";
import type { Codec } from "./codec.ts";
import { Decoder } from "./decoder.ts";
import { PartEncoder } from "./part-encoder.ts";

export interface EntryForm<Key, Value> {
  readonly keyType: KeyType<Key>;
  readonly key: Codec<Key>;
  /** What it writes starts with the time of the entry's last use, where a deletion has `null`. */
  readonly value: Codec<Value>;
}

/** For the values of state that has no time to live. */
export function timelessCodec<Value>(codec: Codec<Value>): Codec<Value> {
  return {
    schema: codec.schema,
    write(value, encoder) {
      encoder.number(0);
      codec.write(value, encoder);
    },
    read(decoder) {
      decoder.number();
      return codec.read(decoder);
    },
  };
}

/** Of the entries that all the copies of an operator stored under a name, those whose keys are wanted. */
export function restoreEntries<Key, Value>(
  context: OperatorContext,
  name: string,
  form: EntryForm<Key, Value>,
  isWanted: (key: Key) => boolean,
): HashTable<Key, Value> {
  const table = new HashTable<Key, Value>(form.keyType);
  for (const part of context.restored(name, schemaOf(form))) {
    for (const decoder = new Decoder(part); !decoder.done;) {
      const key = form.key.read(decoder);
      const value = decoder.skipNull() ? undefined : form.value.read(decoder);
      if (value === undefined) table.delete(key);
      else if (isWanted(key)) table.set(key, value);
    }
  }
  return table;
}

function schemaOf<Key, Value>({ key, value }: EntryForm<Key, Value>): string {
  return `{${key.schema}${value.schema}}`;
}

export interface TrackedSpec<Key, Value> extends EntryForm<Key, Value> {
  /** The hash by which a key's rows find their copy of the operator. */
  readonly spread: (key: Key) => number;
}

/** Keyed state that knows which keys were used, for incremental checkpoints. */
export class TrackedState<Key, Value> implements KeyedState<Key, Value> {
  readonly stored: StoredState;
  readonly #form: EntryForm<Key, Value>;
  readonly #table: HashTable<Key, Value>;
  readonly #changed: ChangedEntries<Key, Value>;
  /** The keys that a checkpoint has, and that have since been deleted. */
  #deleted: Key[] = [];

  constructor(context: OperatorContext, name: string, spec: TrackedSpec<Key, Value>) {
    this.#form = spec;
    this.#table = restoreEntries(context, name, spec, (key) => owns(context.share, spec.spread(key)));
    this.#changed = new ChangedEntries(this.#table);
    this.#changed.markStored();
    this.stored = { schema: schemaOf(spec), save: (whole) => this.#save(whole) };
  }

  get size(): number {
    return this.#table.size;
  }

  get(key: Key): Value | undefined {
    const position = this.#table.positionOf(key);
    if (position === ABSENT) return undefined;
    this.#changed.touch(position);
    return this.#table.valueAt(position);
  }

  set(key: Key, value: Value): void {
    const table = this.#table;
    if (table.isSparse) this.#changed.compact();
    const { size } = table;
    table.set(key, value);
    if (table.size === size) this.#changed.touch(table.positionOf(key));
  }

  delete(key: Key): boolean {
    const position = this.#table.positionOf(key);
    if (position === ABSENT) return false;
    // The table's own key has been retained, and the caller's may not have been.
    if (this.#changed.isStored(position)) this.#deleted.push(this.#table.keyAt(position) ?? key);
    return this.#table.delete(key);
  }

  clear(): void {
    for (const key of this.#table.keys()) this.delete(key);
    this.#changed.compact();
  }

  keys(): IterableIterator<Key> {
    return this.#table.keys();
  }

  *values(): IterableIterator<Value> {
    for (const [, value] of this) yield value;
  }

  *[Symbol.iterator](): IterableIterator<[Key, Value]> {
    for (const entry of this.#table) {
      this.#changed.touch(this.#table.positionOf(entry[0]));
      yield entry;
    }
  }

  /** The entries, for a caller that will not change them. */
  peek(): Iterable<[Key, Value]> {
    return this.#table;
  }

  /** Deletions come first, since a key may have returned. */
  #save(whole: boolean): Uint8Array[] {
    const { key: keyCodec, value: valueCodec } = this.#form;
    const parts = new PartEncoder();
    for (const key of whole ? [] : this.#deleted) {
      const encoder = parts.record();
      keyCodec.write(key, encoder);
      encoder.value(null);
    }
    this.#deleted = [];
    this.#changed.save(whole, (key, value) => {
      const encoder = parts.record();
      keyCodec.write(key, encoder);
      valueCodec.write(value, encoder);
    });
    return parts.finish();
  }
}
