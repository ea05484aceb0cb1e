import { BadRecord } from "../input-report.ts";
import { ENCODED, NULL, Slots } from "../slots.ts";
import type { RecordParser } from "../text/record-parser.ts";
import { SAMPLE_BYTES } from "../text/text-reader.ts";
import type { CsvOptions } from "./dialect.ts";
import { CsvSplitter, UNFINISHED } from "./splitter.ts";

/** A record from the start of a file. */
export interface SampleRow {
  /** Trimmed, and empty if NULL. There are none if the record's quotes are wrong. */
  readonly cells: readonly string[];
  readonly start: number;
  /** Before and after its line break. */
  readonly end: number;
  readonly next: number;
}

/** The position after the comment line at `start`, or `start` if there is none. */
export function skipComment(text: string, start: number, complete: boolean): number {
  const comment = / *#[^\r\n]*(\r\n|\n|\r(?!$))?/y;
  comment.lastIndex = start;
  const match = comment.exec(text);
  if (match === null) return start;
  if (match[1] !== undefined) return comment.lastIndex;
  return complete ? text.length : UNFINISHED;
}

/** The records from the start of a parser's window, as far as the sample goes, without comments and blank lines. */
export function* sampleRows(parser: RecordParser, options: CsvOptions, delimiter: string): Generator<SampleRow> {
  const { window, complete } = parser;
  const splitter = new CsvSplitter(window, options, delimiter);
  let slots = new Slots(1);
  const cell = (slot: number): string => {
    const [start, end] = [slots.startOf(slot), slots.endOf(slot)];
    const decoded = slots.kindOf(slot) === NULL ? "" : window.decode(start, end);
    const text = decoded instanceof BadRecord ? window.text.slice(start, end) : decoded;
    return (slots.kindOf(slot) === ENCODED ? splitter.unescape(text) : text).trim();
  };
  for (let start = window.start, next = start; start < window.end; start = next) {
    next = options.comments ? skipComment(window.text, start, complete) : start;
    if (next > start) continue;
    if (next !== UNFINISHED) next = splitter.split(start, slots, complete);
    if (next === UNFINISHED || next > SAMPLE_BYTES) return;
    if (splitter.count >= slots.slotCount) splitter.split(start, (slots = new Slots(splitter.count + 1)), complete);
    const cells = splitter.problem ? [] : Array.from({ length: splitter.count }, (_, slot) => cell(slot));
    if (cells.length !== 1 || cells[0] !== "") yield { cells, start, end: splitter.end, next };
  }
}

export function firstRows(rows: Iterable<SampleRow>, count: number): SampleRow[] {
  const first: SampleRow[] = [];
  for (const row of rows) if (first.push(row) === count) break;
  return first;
}
