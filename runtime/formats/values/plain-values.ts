// The usual spellings of numbers and times, read straight from bytes. NaN means that the general parser must look.
import { daysInMonth, daysOf, MILLIS_PER_MINUTE } from "../../functions/temporal/calendar.ts";
import type { TextWindow } from "../text/window.ts";

const ZERO = 0x30;
const SPACE = 0x20;
const MINUS = 0x2d;
const COLON = 0x3a;
const POINT = 0x2e;

/** Any integer of this many digits is exact as a double, and so is any power of ten up to there. */
export const EXACT_DIGITS = 15;
const POWERS_OF_TEN = [1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15];

function powerOfTen(exponent: number): number {
  return POWERS_OF_TEN[exponent] ?? NaN;
}

/** `-12.5` with `mark` for its point, times ten to the `scale`. Without a scale it is the nearest double. */
export function plainNumber(bytes: Uint8Array, start: number, end: number, mark: number, scale?: number): number {
  const first = bytes[start] === MINUS ? start + 1 : start;
  if (end - first > EXACT_DIGITS || end === first) return NaN;
  let digits = 0;
  let point = -1;
  for (let position = first; position < end; position++) {
    const byte = bytes[position] ?? 0;
    if (byte >= ZERO && byte <= ZERO + 9) digits = digits * 10 + byte - ZERO;
    else if (byte === mark && point < 0 && end - first > 1) point = position;
    else return NaN;
  }
  const places = point < 0 ? 0 : end - point - 1;
  if (scale === undefined) return (first === start ? digits : -digits) / powerOfTen(places);
  const unscaled = places <= scale ? digits * powerOfTen(scale - places) : NaN;
  return first === start ? unscaled : 0 - unscaled;
}

/** Whether a result of `plainNumber` is exact, and has no more than `precision` digits. */
export function fitsPrecision(unscaled: number, precision: number): boolean {
  return Math.abs(unscaled) < powerOfTen(Math.min(precision, EXACT_DIGITS));
}

/** Negative unless both bytes are digits. */
function twoDigits(bytes: Uint8Array, position: number): number {
  const tens = (bytes[position] ?? 0) - ZERO;
  const ones = (bytes[position + 1] ?? 0) - ZERO;
  return tens >>> 0 <= 9 && ones >>> 0 <= 9 ? tens * 10 + ones : -10_000;
}

/** The months that were read lately. Each has four cells: its bytes `2024` and `-02-`, its first day, and its length. */
const months = /* @__PURE__ */ new Int32Array(4 * 1024);

/** The ten bytes `2024-02-29`, in days. */
export function plainDate({ bytes, view }: TextWindow, start: number): number {
  const first = view.getInt32(start, true);
  const second = view.getInt32(start + 4, true);
  const cell = (Math.imul(Math.imul(first, 0x9e3779b1) ^ second, 0x85ebca6b) >>> 22) << 2;
  if (months[cell] !== first || months[cell + 1] !== second) readMonth(bytes, start, cell, first, second);
  const day = twoDigits(bytes, start + 8);
  return day >= 1 && day <= (months[cell + 3] ?? 0) ? (months[cell + 2] ?? 0) + day - 1 : NaN;
}

/** Bytes that are no month get a length of zero. */
function readMonth(bytes: Uint8Array, start: number, cell: number, first: number, second: number): void {
  const year = twoDigits(bytes, start) * 100 + twoDigits(bytes, start + 2);
  const month = twoDigits(bytes, start + 5);
  const isMonth = year >= 0 && month >= 1 && month <= 12 && bytes[start + 4] === MINUS && bytes[start + 7] === MINUS;
  months[cell] = first;
  months[cell + 1] = second;
  months[cell + 2] = daysOf(year, month, 1);
  months[cell + 3] = isMonth ? daysInMonth(year, month) : 0;
}

/**
 * The minutes that were read lately, by their last digit. Rows come roughly in order of time, so the next has one of them.
 * Each has three cells: its sixteen bytes as two doubles, and its value in milliseconds.
 */
const minutes = /* @__PURE__ */ new Float64Array(3 * 16).fill(NaN);

/** `2024-02-29 13:45`, whatever stands between the date and the time, in milliseconds. */
function plainMinute(window: TextWindow, start: number): number {
  const { view } = window;
  const cell = 3 * (view.getUint8(start + 15) & 15);
  if (view.getFloat64(start, true) !== minutes[cell] || view.getFloat64(start + 8, true) !== minutes[cell + 1])
    readMinute(window, start, cell);
  return minutes[cell + 2] ?? NaN;
}

function readMinute(window: TextWindow, start: number, cell: number): void {
  const { bytes, view } = window;
  const hour = twoDigits(bytes, start + 11);
  const minute = twoDigits(bytes, start + 14);
  const isTime = hour >>> 0 <= 23 && minute >>> 0 <= 59 && bytes[start + 13] === COLON;
  minutes[cell] = view.getFloat64(start, true);
  minutes[cell + 1] = view.getFloat64(start + 8, true);
  minutes[cell + 2] = isTime ? ((plainDate(window, start) * 24 + hour) * 60 + minute) * MILLIS_PER_MINUTE : NaN;
}

/** The length of `2024-02-29 13:45:30`. */
export const SECONDS_LENGTH = 19;

/** The first `SECONDS_LENGTH` bytes of a timestamp, in seconds. */
export function plainSeconds(window: TextWindow, start: number): number {
  const second = twoDigits(window.bytes, start + 17);
  return second >>> 0 <= 59 && window.bytes[start + 16] === COLON ? plainMinute(window, start) / 1000 + second : NaN;
}

/** The length of `2024-02-29 13:45:30.250`. */
const MILLIS_LENGTH = 23;

// `:00.` and `.000`, as little-endian words.
const NO_SECONDS = 0x2e30303a;
const NO_FRACTION = 0x3030302e;

/**
 * A timestamp of `MILLIS_LENGTH` bytes, in milliseconds. The last seven are checked four at a time: XOR leaves
 * each digit's value in its byte, and adding the gap from the largest digit allowed to 15 carries if there is a larger.
 */
export function plainMillis(window: TextWindow, start: number, end: number): number {
  if (end - start !== MILLIS_LENGTH) return NaN;
  const { view } = window;
  const seconds = view.getInt32(start + 16, true) ^ NO_SECONDS;
  const fraction = view.getInt32(start + 19, true) ^ NO_FRACTION;
  const strayBits =
    ((seconds | (seconds + 0x00060a00)) & 0xfff0f0ff) | ((fraction | (fraction + 0x06060600)) & 0xf0f0f0ff);
  if (strayBits !== 0 || view.getUint8(start + 10) !== SPACE) return NaN;
  const whole = ((seconds >> 8) & 15) * 10 + (seconds >> 16);
  const millis = ((fraction >> 8) & 15) * 100 + ((fraction >> 16) & 15) * 10 + (fraction >> 24);
  return plainMinute(window, start) + (whole * 1000 + millis);
}

/** Nothing, or a point and up to nine digits, in units of `precision`. Finer digits are dropped. */
export function plainFraction(bytes: Uint8Array, start: number, end: number, precision: number): number {
  if (start === end) return 0;
  if (bytes[start] !== POINT || end - start > 10) return NaN;
  let units = 0;
  for (let position = start + 1; position < end; position++) {
    const digit = (bytes[position] ?? 0) - ZERO;
    if (digit >>> 0 > 9) return NaN;
    if (position - start <= precision) units = units * 10 + digit;
  }
  const missing = precision - (end - start - 1);
  return missing > 0 ? units * powerOfTen(missing) : units;
}
