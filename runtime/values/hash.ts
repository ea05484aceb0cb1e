// 32-bit hashes that are the same in every process. Equal values hash alike, and NULL hashes to zero.
import type { Exact } from "../types/sql-value.ts";
import { SHORTEST_SHARED_SLICE } from "./slices.ts";

export type Hash<Value> = (value: Value) => number;

const FNV_OFFSET = 0x811c9dc5 | 0;
const FNV_PRIME = 0x01000193;
const WORD = 2 ** 32;

/** Adds one more part to a hash. Every bit of the part reaches the low bits, which is what tables index by. */
export function mixHash(hash: number, part: number): number {
  const mixed = Math.imul(hash ^ part, 0x9e3779b1);
  return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) ^ (mixed >>> 19);
}

export function hashExact(value: Exact): number {
  if (typeof value === "number")
    return (value | 0) === value ? mixHash(1, value) : mixHash(mixHash(1, value | 0), (value / WORD) | 0);
  return mixHash(mixHash(2, Number(BigInt.asIntN(32, value))), hashExact(shorten(value >> 32n)));
}

function shorten(value: bigint): number {
  return Number(BigInt.asIntN(48, value ^ (value >> 48n)));
}

let bits: DataView | undefined;

export function hashDouble(value: number): number {
  if (Number.isNaN(value)) return 1;
  bits ??= new DataView(new ArrayBuffer(8));
  bits.setFloat64(0, value + 0);
  return mixHash(mixHash(1, bits.getInt32(0)), bits.getInt32(4));
}

/** The last short text of each length, and its hash. A key is hashed up to three times a row, and often has the last row's day or code. */
const lastTexts = /* @__PURE__ */ Array.from({ length: SHORTEST_SHARED_SLICE }, () => "none so short");
const lastHashes = /* @__PURE__ */ new Int32Array(SHORTEST_SHARED_SLICE);

export function hashText(text: string): number {
  const { length } = text;
  if (length >= SHORTEST_SHARED_SLICE) return hashCharacters(text);
  if (lastTexts[length] !== text) {
    lastTexts[length] = text;
    lastHashes[length] = hashCharacters(text);
  }
  return lastHashes[length] ?? 0;
}

function hashCharacters(text: string): number {
  let hash = FNV_OFFSET;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), FNV_PRIME);
  return mixHash(hash, text.length);
}

export function hashBytes(bytes: Uint8Array): number {
  let hash = FNV_OFFSET;
  for (const byte of bytes) hash = Math.imul(hash ^ byte, FNV_PRIME);
  return mixHash(hash, bytes.length);
}

export function hashArray<Element>(array: readonly Element[], hashElement: Hash<Element>): number {
  let hash = array.length + 1;
  for (const element of array) hash = mixHash(hash, hashElement(element));
  return hash;
}

/** The same in any order. */
export function hashMap<Key, Value>(map: ReadonlyMap<Key, Value>, hashKey: Hash<Key>, hashValue: Hash<Value>): number {
  let hash = 1;
  for (const [key, value] of map) hash = (hash + mixHash(mixHash(1, hashKey(key)), hashValue(value))) | 0;
  return hash;
}
