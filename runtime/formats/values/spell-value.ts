// Values as Flink's text formats write them, where that is not as CAST spells them.
import { dayOf, floorMod, MILLIS_PER_MINUTE, timeOf } from "../../functions/temporal/calendar.ts";
import { nanoOfMilli, toMillis } from "../../functions/temporal/precision.ts";
import { spellDate, spellTime } from "../../functions/temporal/spell.ts";
import type { Exact } from "../../types/sql-value.ts";
import { spellDecimal } from "../../values/decimal.ts";
import { ByteWriter } from "../byte-writer.ts";
import { native } from "../native.ts";

const POINT = 0x2e;
const COLON = 0x3a;

export function withoutTrailingZeros(number: string): string {
  if (!number.includes(".")) return number;
  let end = number.length;
  while (number[end - 1] === "0") end--;
  return number.slice(0, number[end - 1] === "." ? end - 1 : end);
}

/** As Java spells a BigDecimal that has lost its trailing zeros: `12.5`, `1E+2`, `5E-8`. */
export function spellShortestDecimal(unscaled: Exact, scale: number): string {
  if (unscaled === 0) return "0";
  const sign = unscaled < 0 ? "-" : "";
  const digits = String(unscaled).slice(sign.length);
  let length = digits.length;
  while (digits[length - 1] === "0") length--;
  const exponent = digits.length - 1 - scale;
  if (digits.length - length <= scale && exponent >= -6) return withoutTrailingZeros(spellDecimal(unscaled, scale));
  const fraction = length > 1 ? `.${digits.slice(1, length)}` : "";
  return `${sign}${digits.charAt(0)}${fraction}E${exponent < 0 ? "" : "+"}${exponent}`;
}

export function spellShortestTime(millis: number): string {
  return withoutTrailingZeros(spellTime(millis, 3));
}

export function spellShortestTimestamp(timestamp: Exact, precision: number): string {
  const millis = toMillis(timestamp, precision);
  return `${spellDate(dayOf(millis))} ${withoutTrailingZeros(spellTime(timeOf(millis), 9, nanoOfMilli(timestamp, precision)))}`;
}

const scratch = /* @__PURE__ */ new ByteWriter();
/** The minute that was written last. Rows mostly come in order of time, so the next has the same. */
const lastMinute = { start: NaN, separator: 0, phrase: /* @__PURE__ */ scratch.takePhrase() };

/** `2024-02-29 13:45:` */
function spellMinute(millis: number, separator: number): void {
  const minute = Math.floor(millis / MILLIS_PER_MINUTE);
  const minuteOfDay = floorMod(minute, 24 * 60);
  scratch.text(spellDate(dayOf(millis)));
  scratch.byte(separator);
  scratch.digits(minuteOfDay / 60, 2);
  scratch.byte(COLON);
  scratch.digits(minuteOfDay % 60, 2);
  scratch.byte(COLON);
  lastMinute.start = minute * MILLIS_PER_MINUTE;
  lastMinute.separator = separator;
  lastMinute.phrase = scratch.takePhrase();
}

/** The same straight to bytes, with `separator` between the date and the time. */
export function writeTimestamp(output: ByteWriter, timestamp: Exact, precision: number, separator: number): void {
  const millis = precision === 3 ? Number(timestamp) : toMillis(timestamp, precision);
  const { start } = lastMinute;
  if (!(millis >= start && millis < start + MILLIS_PER_MINUTE) || separator !== lastMinute.separator)
    spellMinute(millis, separator);
  const time = (millis - lastMinute.start) | 0;
  const second = (time / 1000) | 0;
  output.phrase(lastMinute.phrase);
  output.digits(second, 2);
  const milli = time - second * 1000;
  const nanos = precision > 3 ? nanoOfMilli(timestamp, precision) : 0;
  if (milli === 0 && nanos === 0) return;
  output.byte(POINT);
  if (nanos === 0) return writeLastDigits(output, milli);
  output.digits(milli, 3);
  if (nanos % 1000 === 0) return writeLastDigits(output, nanos / 1000);
  output.digits(nanos / 1000, 3);
  writeLastDigits(output, nanos % 1000);
}

/** Three digits of a fraction, without the zeros that they end in. */
function writeLastDigits(output: ByteWriter, digits: number): void {
  output.digits(digits, 3);
  if (digits % 10 === 0) output.length -= digits % 100 === 0 ? 2 : 1;
}

export function spellBase64(bytes: Uint8Array): string {
  return btoa(native.latin1(bytes, 0, bytes.length));
}
