// The instructions that kernels are made of.
import {
  branch,
  branchIf,
  i32,
  i64,
  i8x16,
  Local,
  loop,
  v128,
  when,
  type Instruction,
  type Label,
} from "./assembler.ts";
import { MARKS } from "./memory.ts";

export const LINE_FEED = 0x0a;
export const RETURN = 0x0d;
export const ZERO = 0x30;
export const NINE = 0x39;

const VECTOR_BYTES = 16;
const CACHE_LINE_BYTES = 4 * VECTOR_BYTES;

/** For instructions that a kernel has once for each key. Compiling takes time in proportion to locals times blocks. */
const word = /* @__PURE__ */ new Local("i64");

export function isAt(position: Instruction, byte: number): Instruction {
  return i32.eq(i32.load8_u(position), byte);
}

/** Moves past these bytes, comparing up to eight at once, or branches if they are not there. */
export function expect(position: Local, bytes: string, otherwise: Label): Instruction {
  const view = new DataView(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)).buffer);
  const width = [8, 4].find((size) => size <= bytes.length) ?? 1;
  const differsAt = (offset: number): Instruction => {
    if (width === 8) return i64.ne(i64.load(position, offset), view.getBigInt64(offset, true));
    if (width === 4) return i32.ne(i32.load(position, offset), view.getInt32(offset, true));
    return i32.ne(i32.load8_u(position, offset), view.getUint8(offset));
  };
  // The last comparison may overlap the one before it.
  const offsets = Array.from({ length: Math.ceil(bytes.length / width) }, (_, index) =>
    Math.min(index * width, bytes.length - width),
  );
  return [offsets.map((offset) => branchIf(otherwise, differsAt(offset))), position.increase(bytes.length)];
}

/** Marks the bytes of a vector at which to stop. */
type Stops = (bytes: Local) => Instruction;

export function anyOf(first: number, ...others: number[]): Stops {
  const matches = (bytes: Local, byte: number): Instruction => i8x16.eq(bytes, i8x16.splat(byte));
  return (bytes) => others.reduce((all, byte) => v128.or(all, matches(bytes, byte)), matches(bytes, first));
}

export const NOT_DIGIT: Stops = (bytes) =>
  v128.or(i8x16.lt_s(bytes, i8x16.splat(ZERO)), i8x16.gt_s(bytes, i8x16.splat(NINE)));

/** Moves to the next stop. A line feed must be one. */
export function skipTo(position: Local, stops: Stops): Instruction {
  const [bytes, found] = [new Local("v128"), new Local()];
  return [
    loop((again) => [
      bytes.set(v128.load(position)),
      found.set(i8x16.bitmask(stops(bytes))),
      when(i32.eqz(found), [position.increase(VECTOR_BYTES), branch(again)]),
    ]),
    position.increase(i32.ctz(found)),
  ];
}

/** Sets a bit in `MARKS` for each stop from `start` to `end`, both included. */
export function markStops(start: Local, end: Local, stops: Stops): Instruction {
  const [position, marks, bytes] = [new Local(), new Local(), new Local("v128")];
  const markVector = (offset: number): Instruction => [
    bytes.set(v128.load(position, offset)),
    i32.store16(marks, MARKS + offset / 8, i8x16.bitmask(stops(bytes))),
  ];
  return [
    position.set(i32.and(start, -CACHE_LINE_BYTES)),
    loop((again) => [
      marks.set(i32.shr_u(position, 3)),
      [0, 1, 2, 3].map((index) => markVector(index * VECTOR_BYTES)),
      position.increase(CACHE_LINE_BYTES),
      branchIf(again, i32.le_u(position, end)),
    ]),
  ];
}

/**
 * Moves to the next stop that was marked. Each field's start waits for the end of the one before, and this takes half as
 * long as `skipTo` to find it.
 */
export function skipToMark(position: Local): Instruction {
  const fewestLoaded = 64 - 7;
  return [
    loop((again) => [
      word.set(i64.shr_u(i64.load(i32.shr_u(position, 3), MARKS), i64.extend_i32_u(i32.and(position, 7)))),
      when(i64.eqz(word), [position.increase(fewestLoaded), branch(again)]),
    ]),
    position.increase(i32.wrap_i64(i64.ctz(word))),
  ];
}

/** How many of the next eight bytes are digits before one is not. */
export function digitCount(position: Local): Instruction {
  const aboveNine = i64.and(i64.or(word, i64.add(word, 0x0606060606060606n)), ~0x0f0f0f0f0f0f0f0fn);
  return [word.set(i64.xor(i64.load(position), 0x3030303030303030n)), i32.wrap_i64(i64.shr_u(i64.ctz(aboveNine), 3n))];
}

/** The value of one to eight digits. Three multiplications join them into pairs, fours and the whole, with no branch. */
export function digitsValue(start: Local, count: Local): Instruction {
  const aligned = i64.shl(i64.load(start), i64.extend_i32_u(i32.sub(64, i32.mul(count, 8))));
  const join = (parts: Instruction, mask: bigint, weight: bigint, bits: bigint): Instruction =>
    i64.shr_u(i64.mul(i64.and(parts, mask), (weight << bits) + 1n), bits);
  const pairs = join(aligned, 0x0f0f0f0f0f0f0f0fn, 10n, 8n);
  const fours = join(pairs, 0x00ff00ff00ff00ffn, 100n, 16n);
  return i32.wrap_i64(join(fours, 0x0000ffff0000ffffn, 10_000n, 32n));
}
