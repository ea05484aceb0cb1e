import { MILLIS_PER_DAY } from "../../functions/temporal/calendar.ts";
import { fromMillis } from "../../functions/temporal/precision.ts";
import { timeZone, toInstant } from "../../functions/temporal/zone.ts";
import { quoted } from "../../job/printable.ts";
import type { Exact } from "../../types/sql-value.ts";
import type { FileNotes } from "../format.ts";
import { BadRecord } from "../input-report.ts";
import type { TextOptions } from "../text/record-parser.ts";
import { orderShownBy, readDates, readTimeAfterDate, type DateOrder, type WrittenDate } from "./date-spellings.ts";
import { markShownBy, respell, type DecimalMark } from "./number-spellings.ts";

/** The options that say how values are spelled. */
export interface ValueOptions extends TextOptions {
  readonly timestampStandard?: "SQL" | "ISO-8601";
  readonly dateOrder?: DateOrder;
  /** Where a TIMESTAMP_LTZ that names no zone is. Missing means the machine's. */
  readonly timeZone?: string;
  readonly trueLiterals?: readonly string[];
  readonly falseLiterals?: readonly string[];
  readonly decimalSeparator?: DecimalMark;
}

export interface GuessListener {
  guessed(option: string, guess: string, value: string): void;
}

const TRUE_WORDS = ["yes", "y", "t", "1", "on"];
const FALSE_WORDS = ["no", "n", "f", "0", "off"];

const FLINK_DATE = /^\d{4}-\d\d?-\d\d?$/;
const FLINK_TIMESTAMP = /^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d(?:\.\d{0,9})?(Z?)$/;
const ISO_TIMESTAMP = /^\d{4}-\d\d-\d\d[ T]/;

/**
 * How one column of one file spells its values, as far as the options state it or the values have shown it. Each method
 * takes trimmed text, and gives `undefined` for text that is nothing like a value of its type.
 */
export class Conventions {
  mark: DecimalMark | undefined;
  order: DateOrder | undefined;
  /** Whether `1.234` is a fraction if nothing says otherwise, as it is in any file that Flink can read. */
  pointByDefault = true;
  /** Whether `T` and `Z` may be there or not without more being said about it. */
  anyIsoTimestamp: boolean;
  /** The byte of `mark`, once a number with it can be read without more being said about it. */
  plainMark: number;

  readonly #respells: boolean;
  readonly #options: ValueOptions;
  readonly #listener: GuessListener;
  #earlier: ((what: "mark" | "order") => string | undefined) | undefined;
  #note: ((what: "mark" | "order", value: string) => void) | undefined;

  /** `localNumbers` says whether a number may be spelled in any way but Java's. */
  constructor(options: ValueOptions, listener: GuessListener, localNumbers: boolean) {
    this.#options = options;
    this.#listener = listener;
    this.mark = options.decimalSeparator ?? (localNumbers && !options.strict ? undefined : ".");
    this.#respells = options.decimalSeparator !== undefined || this.mark === undefined;
    this.plainMark = this.mark?.charCodeAt(0) ?? -1;
    this.order = options.dateOrder;
    this.anyIsoTimestamp = options.timestampStandard === "ISO-8601";
  }

  /** Takes up what an earlier reader of the file learned of this column, and from now on adds what this one learns. */
  keepIn(notes: FileNotes | undefined, column: string): this {
    const [mark, order] = [notes?.get(`mark ${column}`), notes?.get(`order ${column}`)];
    if (this.#options.decimalSeparator === undefined && (mark === "." || mark === ",")) this.mark = mark;
    if (this.#options.dateOrder === undefined && (order === "dmy" || order === "mdy")) this.order = order;
    this.#note = notes && ((what, value) => void notes.set(`${what} ${column}`, value));
    this.#earlier = (what) => notes?.earlier?.(`${what} ${column}`);
    return this;
  }

  /** The number as Java would spell it. Text that is no number comes back as it is. */
  number(text: string, integer: boolean): string | BadRecord {
    if (!this.#respells) return text;
    // Where points are the rule, an integer with one is a fraction where none belongs.
    const shown = markShownBy(text, integer && !(this.pointByDefault && /^[^.,]*\.[^.,]*$/.test(text)));
    const option = `'${this.#options.prefix}decimal-separator' = '.' or ',' says which is the decimal separator`;
    const earlier = this.mark === undefined && shown !== undefined ? this.#earlier?.("mark") : undefined;
    if (earlier === "." || earlier === ",") this.#learnMark(earlier);
    if (this.mark === undefined && shown === "either") {
      if (!this.pointByDefault || text.includes(","))
        return new BadRecord("is ambiguous: it may have a fraction, or thousands", option);
      this.#learnMark(".");
    }
    if (this.mark === undefined && shown !== "either" && shown !== undefined) this.#learnMark(shown);
    const mark = this.mark ?? ".";
    const plain = respell(text, mark);
    if (plain === undefined && shown !== undefined)
      return new BadRecord(`is not a number whose decimal separator is '${mark}'`, option);
    if (plain !== undefined && plain !== text && this.#options.decimalSeparator === undefined) {
      this.#listener.guessed("decimal-separator", `${quoted(text)} is read as ${plain}`, mark);
    }
    if (plain !== undefined && text.includes(mark)) this.plainMark = this.mark?.charCodeAt(0) ?? -1;
    return plain ?? text;
  }

  #learnMark(mark: DecimalMark): void {
    this.mark = mark;
    this.#note?.("mark", mark);
  }

  boolean(text: string): boolean | undefined {
    const word = text.toLowerCase();
    if (word === "true" || word === "false") return word === "true";
    const { trueLiterals, falseLiterals, strict } = this.#options;
    if (trueLiterals?.includes(word) || falseLiterals?.includes(word)) return trueLiterals?.includes(word) ?? false;
    const value = TRUE_WORDS.includes(word);
    if (strict || (value ? trueLiterals : falseLiterals) !== undefined || !(value || FALSE_WORDS.includes(word)))
      return undefined;
    this.#listener.guessed(`${value}-literals`, `${quoted(text)} is read as ${String(value).toUpperCase()}`, word);
    return value;
  }

  /** A time may follow only if it is midnight, since any other would be lost. */
  date(text: string): number | BadRecord | undefined {
    const date = this.#readDate(text);
    if (date === undefined || date instanceof BadRecord) return date;
    const time = readTimeAfterDate(date.rest);
    if (time === undefined || time.millis + time.nanos > 0) return undefined;
    return FLINK_DATE.test(text) ? date.days : (this.#admitDate(text, date) ?? date.days);
  }

  /** Text with an offset is an instant, which a TIMESTAMP holds as the time in UTC. */
  timestamp(text: string, precision: number, instant: boolean): Exact | BadRecord | undefined {
    const date = this.#readDate(text);
    if (date === undefined || date instanceof BadRecord) return date;
    const time = readTimeAfterDate(date.rest);
    if (time === undefined) return undefined;
    const refusal = ISO_TIMESTAMP.test(text) ? this.#admitIso(text, instant) : this.#admitDate(text, date);
    if (refusal !== undefined) return refusal;
    const local = date.days * MILLIS_PER_DAY + time.millis;
    if (time.offset !== undefined || !instant) return fromMillis(local - (time.offset ?? 0), precision, time.nanos);
    const zone = timeZone(this.#options.timeZone);
    return fromMillis(toInstant(local, zone), precision, time.nanos);
  }

  #readDate(text: string): WrittenDate | BadRecord | undefined {
    const readings = readDates(text);
    const [first, second] = readings;
    if (first === undefined || first.order === "ymd") return first;
    if (this.order === undefined) {
      const earlier = this.#earlier?.("order");
      this.order = earlier === "dmy" || earlier === "mdy" ? earlier : orderShownBy(text);
      if (this.order !== undefined) this.#note?.("order", this.order);
    }
    const reading = first.days === second?.days ? first : readings.find(({ order }) => order === this.order);
    if (reading !== undefined) return reading;
    const option = `'${this.#options.prefix}date-order' = 'dmy' or 'mdy' says whether the day or the month comes first`;
    if (this.order === undefined) return new BadRecord("is ambiguous: the day or the month may come first", option);
    return new BadRecord(`is not a date in the order '${this.order}'`, option);
  }

  #admitDate(text: string, { order }: WrittenDate): BadRecord | undefined {
    const { dateOrder, strict, prefix } = this.#options;
    if (dateOrder !== undefined) return undefined;
    const stated = this.order ?? order;
    if (strict)
      return new BadRecord("is not spelled as SQL spells it", `'${prefix}date-order' = '${stated}' allows it`);
    const how = { ymd: "a date", dmy: "day, month, year", mdy: "month, day, year" }[order === "ymd" ? order : stated];
    this.#listener.guessed("date-order", `${quoted(text)} is read as ${how}`, stated);
    return undefined;
  }

  #admitIso(text: string, instant: boolean): BadRecord | undefined {
    if (this.anyIsoTimestamp || FLINK_TIMESTAMP.exec(text)?.[1] === (instant ? "Z" : "")) return undefined;
    const { strict, prefix } = this.#options;
    const option = "timestamp-format.standard";
    if (strict) return new BadRecord("is not spelled as SQL spells it", `'${prefix}${option}' = 'ISO-8601' allows it`);
    const zones = instant ? "in the session's time zone unless it has an offset" : "in UTC if it has an offset";
    this.#listener.guessed(option, `${quoted(text)} is read as ISO 8601, ${zones}`, "ISO-8601");
    this.anyIsoTimestamp = true;
    return undefined;
  }
}
