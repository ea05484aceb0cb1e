import { failure, type Site } from "../../../values/failure.ts";
import { dayOf, MILLIS_PER_DAY, MILLIS_PER_HOUR, MILLIS_PER_MINUTE, MILLIS_PER_SECOND, timeOf } from "../calendar.ts";
import {
  dayOfMonth,
  dayOfWeek,
  dayOfYear,
  hourOf,
  isoDayOfWeek,
  milliOf,
  minuteOf,
  monthOf,
  quarterOf,
  secondOf,
  yearOf,
} from "../fields.ts";
import { zeroPadded } from "../spell.ts";
import type { TimeZone } from "../zone.ts";
import { namesOf, periodOfDay } from "./names.ts";
import { validTokens, ZONE_LETTERS, type Dialect, type Field, type Token } from "./tokens.ts";
import { zoneWriter } from "./zone-names.ts";

/** Writes a timestamp, or an instant if there is a zone. `nanos` are those past the milliseconds. */
export type DateFormat = (millis: number, zone?: TimeZone, nanos?: number) => string;

type Writer = (local: number, nanos: number, instant: number, zone: TimeZone | undefined) => string;

const MODIFIED_JULIAN_DAY_OF_1970 = 40_587;

/** A week of these letters starts on Sunday, and belongs to the year of its Saturday. */
function saturdayOf(days: number): number {
  return days - dayOfWeek(days) + 7;
}

function yearOfEra(days: number): number {
  const year = yearOf(days);
  return year > 0 ? year : 1 - year;
}

const DATE_FIELDS: Readonly<Record<string, (days: number) => number>> = {
  G: (days) => (yearOf(days) > 0 ? 2 : 1),
  y: yearOfEra,
  u: yearOf,
  Y: (days) => yearOf(saturdayOf(days)),
  Q: quarterOf,
  q: quarterOf,
  M: monthOf,
  L: monthOf,
  w: (days) => Math.ceil(dayOfYear(saturdayOf(days)) / 7),
  W: (days) => Math.ceil((dayOfMonth(days) + 7 - dayOfWeek(days)) / 7),
  F: (days) => Math.ceil(dayOfMonth(days) / 7),
  D: dayOfYear,
  d: dayOfMonth,
  E: dayOfWeek,
  e: dayOfWeek,
  c: dayOfWeek,
  g: (days) => days + MODIFIED_JULIAN_DAY_OF_1970,
};

const TIME_FIELDS: Readonly<Record<string, (local: number, nanos: number) => number>> = {
  a: (local) => (hourOf(local) < 12 ? 1 : 2),
  H: hourOf,
  k: (local) => hourOf(local) || 24,
  K: (local) => hourOf(local) % 12,
  h: (local) => hourOf(local) % 12 || 12,
  m: minuteOf,
  s: secondOf,
  S: milliOf,
  A: timeOf,
  n: nanoOfSecond,
  N: (local, nanos) => timeOf(local) * 1e6 + nanos,
};

function nanoOfSecond(local: number, nanos: number): number {
  return milliOf(local) * 1e6 + nanos;
}

export function dateFormat(pattern: string, dialect: Dialect, site: Site): DateFormat {
  const tokens = validTokens(pattern, dialect, site);
  const writers = tokens.map((token) => writerOf(token, dialect, site));
  const unit = finestUnit(tokens);
  // Rows mostly come in order of time, so a coarse pattern mostly gives the text that it gave last.
  const last = { from: NaN, until: NaN, text: "" };
  const writeAnew = (local: number, nanos: number, instant: number, zone: TimeZone | undefined): string => {
    let text = "";
    for (const write of writers) text += write(local, nanos, instant, zone);
    if (unit === undefined) return text;
    last.from = Math.floor(local / unit) * unit;
    last.until = last.from + unit;
    return (last.text = text);
  };
  return (millis, zone, nanos = 0) => {
    const local = zone === undefined ? millis : millis + zone.offsetAt(millis);
    return local >= last.from && local < last.until ? last.text : writeAnew(local, nanos, millis, zone);
  };
}

/** For how many milliseconds the pattern's text stays the same, if it depends on nothing finer. */
function finestUnit(tokens: readonly Token[]): number | undefined {
  const has = (letters: string): boolean =>
    tokens.some((token) => token.kind === "Field" && letters.includes(token.letter));
  if (has(`SAnN${ZONE_LETTERS}`)) return undefined;
  if (has("s")) return MILLIS_PER_SECOND;
  if (has("mB")) return MILLIS_PER_MINUTE;
  return has("aHkKh") ? MILLIS_PER_HOUR : MILLIS_PER_DAY;
}

function writerOf(token: Token, dialect: Dialect, site: Site): Writer {
  if (token.kind !== "Field") return () => (token.kind === "Text" ? token.text : "");
  const write = fieldWriter(token, dialect, site);
  return token.padding === 0 ? write : (...moment) => write(...moment).padStart(token.padding);
}

function fieldWriter(field: Field, dialect: Dialect, site: Site): Writer {
  const { letter, count } = field;
  if (letter === "B") return (local) => periodOfDay(Math.floor(timeOf(local) / MILLIS_PER_MINUTE));
  if (letter === "S" && dialect === "modern")
    return (local, nanos) => zeroPadded(nanoOfSecond(local, nanos), 9).slice(0, count);
  if (letter === "u" && dialect === "legacy") return (local) => zeroPadded(isoDayOfWeek(dayOf(local)), count);

  const ofDay = DATE_FIELDS[letter];
  const read = ofDay === undefined ? TIME_FIELDS[letter] : (local: number) => ofDay(dayOf(local));
  if (read === undefined) {
    const writeZone = zoneWriter(field, dialect);
    return (_local, _nanos, instant, zone) => {
      if (zone === undefined) throw failure(site, `a TIMESTAMP has no zone for the pattern letter ${letter} to show`);
      return writeZone(instant, zone);
    };
  }
  const names = namesOf(field, dialect);
  if (names !== undefined) return (local, nanos) => names[read(local, nanos) - 1] ?? "";
  if (count === 2 && "yuY".includes(letter)) return (local, nanos) => zeroPadded(Math.abs(read(local, nanos)) % 100, 2);
  return (local, nanos) => zeroPadded(read(local, nanos), count);
}
