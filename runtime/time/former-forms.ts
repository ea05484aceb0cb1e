// Checkpoints from before there were threads keep timelines as keyed state, under other names. These read them as items.
import { listCodec, pairCodec, plainCodec, recordCodec, type Codec } from "../checkpoint/codec.ts";
import { restoreEntries, timelessCodec } from "../checkpoint/tracked-state.ts";
import type { OperatorContext } from "../job/operator.ts";
import type { KeyType } from "../state/key-type.ts";
import { at } from "../types/at.ts";
import { hashExact, mixHash } from "../values/hash.ts";
import type { JoinCodecs } from "./joins/join-spec.ts";
import type { Keyed } from "./keyed.ts";
import { TIME_KEY } from "./time-key.ts";

type ItemsByTime<Item> = [time: number, items: Item[]][];

/** A `TimeQueue`'s items. Without a codec, each time's list was one plain value. */
export function formerQueue<Item>(
  context: OperatorContext,
  name: string,
  codec: Codec<Item> | undefined,
): ItemsByTime<Item> {
  return allEntries(context, `${name} by time`, TIME_KEY, plainCodec(), codec ? listCodec(codec) : plainCodec());
}

export function formerGroups<Key, Group>(
  context: OperatorContext,
  { keyType, keyCodec = plainCodec() }: Keyed<Key>,
  codec: Codec<Group>,
): ItemsByTime<[Key, Group]> {
  const timeAndKey: KeyType<[number, Key]> = {
    hash: ([time, key]) => mixHash(hashExact(time), keyType.hash(key)),
    equal: (left, right) => left[0] === right[0] && keyType.equal(left[1], right[1]),
    retain: (pair) => pair,
  };
  const entries = allEntries(context, "groups", timeAndKey, pairCodec(plainCodec<number>(), keyCodec), codec);
  return entries.map(([[time, key], group]) => [time, [[key, group]]]);
}

export function formerWindowSides<Left, Right>(
  context: OperatorContext,
  { leftCodec, rightCodec }: JoinCodecs<Left, Right>,
): { left: ItemsByTime<Left>; right: ItemsByTime<Right> } {
  const sides = pairCodec(listCodec(leftCodec), listCodec(rightCodec));
  const windows = allEntries(context, "windows", TIME_KEY, plainCodec(), sides);
  return {
    left: windows.map(([end, [left]]) => [end, left]),
    right: windows.map(([end, [, right]]) => [end, right]),
  };
}

/** The buckets of a `SeldomProbedSide`. Their timers are read only to be dropped, since their starts tell as much. */
export function formerBuckets<Row, Key>(
  context: OperatorContext,
  name: string,
  keyCodec: Codec<Key>,
  rowCodec: Codec<Row>,
): ItemsByTime<{ time: number; key: Key; row: Row }> {
  formerQueue(context, `${name} bucket expiry`, undefined);
  const bucket = recordCodec<{ times: number[]; keys: Key[]; rows: Row[] }>(["times", "keys", "rows"], {
    keys: listCodec(keyCodec),
    rows: listCodec(rowCodec),
  });
  return allEntries(context, `${name} buckets`, TIME_KEY, plainCodec(), bucket).map(
    ([start, { times, keys, rows }]) => [
      start,
      rows.map((row, index) => ({ time: at(times, index), key: keys[index] as Key, row })),
    ],
  );
}

function allEntries<Key, Value>(
  context: OperatorContext,
  name: string,
  keyType: KeyType<Key>,
  key: Codec<Key>,
  value: Codec<Value>,
): [Key, Value][] {
  return [...restoreEntries(context, name, { keyType, key, value: timelessCodec(value) }, () => true)];
}
