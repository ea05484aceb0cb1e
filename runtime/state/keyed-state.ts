import { plainCodec, type Codec } from "../checkpoint/codec.ts";
import { ExpiringState } from "../checkpoint/expiring-state.ts";
import { timelessCodec, TrackedState } from "../checkpoint/tracked-state.ts";
import type { OperatorContext } from "../job/operator.ts";
import { HashTable } from "./hash-table.ts";
import type { KeyType } from "./key-type.ts";

/**
 * An operator's state: a value for each key, in the order in which the keys were added.
 *
 * A value is plain data and this folder's containers, and is never `undefined`. It may be changed in place, but only
 * after it was read or set here since the last checkpoint. So these methods see every key that is touched, which is
 * all that incremental checkpoints and expiry need.
 */
export interface KeyedState<Key, Value> extends Iterable<[Key, Value]> {
  readonly size: number;
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): void;
  delete(key: Key): boolean;
  clear(): void;
  /** An iterator outlives deletions, but not the addition of a key. */
  keys(): IterableIterator<Key>;
  values(): IterableIterator<Value>;
}

/** How keys and values go into checkpoints. Those that are plain data without users' names need no codec. */
export interface StateCodecs<Key, Value> {
  readonly key?: Codec<Key> | undefined;
  readonly value?: Codec<Value> | undefined;
}

export interface StateOptions<Key, Value> extends StateCodecs<Key, Value> {
  /** Set where the passing of time removes the entries, so that no time to live may. */
  readonly lasting?: boolean;
  /** The hash by which a key's rows find their copy of the operator, if that is not the key's own. */
  readonly spread?: ((key: Key) => number) | undefined;
}

/**
 * Makes state that belongs to the context's operator. `name` tells it from the operator's other state.
 * In a job that is resuming, it starts with the stored entries whose rows now come to this copy.
 */
export function keyedState<Key, Value>(
  context: OperatorContext,
  name: string,
  keyType: KeyType<Key>,
  options: StateOptions<Key, Value> = {},
): KeyedState<Key, Value> {
  const ttlMillis = options.lasting ? undefined : context.ttlOf(name);
  const { key = plainCodec(), value = plainCodec(), spread = (each) => keyType.hash(each) } = options;
  const spec = { keyType, key, value, spread };
  let state: KeyedState<Key, Value>;
  if (ttlMillis !== undefined) state = new ExpiringState(context, name, spec, ttlMillis);
  else if (context.checkpointed) state = new TrackedState(context, name, { ...spec, value: timelessCodec(value) });
  else state = new HashTable(keyType);
  context.register(name, state);
  return state;
}
