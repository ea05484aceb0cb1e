import { INSERT, type Changes } from "../../job/changes.ts";
import { quoted } from "../../job/printable.ts";
import { retainText } from "../../state/retain.ts";
import { at } from "../../types/at.ts";
import { BulkScanner } from "../bulk/bulk-scanner.ts";
import { BadRecord, type InputReport } from "../input-report.ts";
import { ABSENT, NULL, Slots } from "../slots.ts";
import type { LineFraming } from "../text/cuts.ts";
import { RecordParser, type Framer } from "../text/record-parser.ts";
import { Conventions } from "../values/conventions.ts";
import { CsvFields } from "./csv-fields.ts";
import type { CsvColumns, CsvOptions } from "./dialect.ts";
import type { Header } from "./header.ts";
import { findLayout } from "./layout.ts";
import { kernelPlan } from "./line-kernel.ts";
import { csvFraming } from "./quoting.ts";
import { skipComment } from "./sample.ts";
import { CsvSplitter, UNFINISHED } from "./splitter.ts";
import { surveyColumns } from "./survey.ts";

const SPACE = 0x20;
const HASH = 0x23;

/** Turns CSV records into rows. Until `begin` has looked at a file, it takes the options at their word, as messages need. */
export class CsvParser<Row> extends RecordParser {
  declare readonly options: CsvOptions;
  readonly #columns: CsvColumns;
  readonly #decode: (fields: CsvFields) => Row;
  readonly #next: Changes<Row>;
  #splitter: CsvSplitter;
  #bulk: BulkScanner | undefined;
  #fields: CsvFields;
  /** Where a record is split to. These are the fields themselves, unless a header puts the columns elsewhere. */
  #slots: Slots;
  #positions: readonly number[] | undefined;
  /** How many fields a record has, and how few it may have where the header ends in nameless ones. */
  #width: number;
  #leastWidth: number;
  /** As it is written, to be passed over where files have been joined. */
  #headerLine: string | undefined;
  #firstDataLine: number | undefined;
  #framing: LineFraming | undefined;

  constructor(
    columns: CsvColumns,
    options: CsvOptions,
    decode: (fields: CsvFields) => Row,
    next: Changes<Row>,
    report: InputReport,
    place: (line: number) => string,
  ) {
    super(options, report, place);
    this.#columns = columns;
    this.#decode = decode;
    this.#next = next;
    this.#splitter = new CsvSplitter(this.window, options, options.delimiter ?? ",");
    const conventions = columns.map(() => new Conventions(options, this, true));
    this.#slots = this.#fields = new CsvFields(this, columns, options, this.#splitter, conventions);
    this.#width = this.#leastWidth = columns.length;
  }

  override get linesToSkip(): number {
    return this.options.skipLines ?? 0;
  }

  override get framing(): LineFraming | undefined {
    return this.#framing;
  }

  begin(): void {
    const layout = findLayout(this, this.#columns, this.options);
    const options = { ...this.options, ignoreLeadingSpaces: layout.padded };
    const conventions = surveyColumns(this, this.#columns, options, layout);
    // A column goes by its place in the file, which an edit to the table cannot change.
    conventions.forEach((each, column) => {
      const position = layout.header?.positions[column] ?? -1;
      each.keepIn(this.notes, String(position === -1 ? column : position));
    });
    this.#splitter = new CsvSplitter(this.window, options, layout.delimiter);
    this.#slots = this.#fields = new CsvFields(this, this.#columns, options, this.#splitter, conventions);
    this.#framing = csvFraming(options, layout.delimiter);
    if (layout.header === undefined) this.#firstDataLine = this.line;
    else this.#follow(layout.header);
    const plan = kernelPlan(options, layout.delimiter, this.#width);
    if (plan !== undefined) this.#bulk = new BulkScanner(this.window, this.#slots, { plan });
  }

  override moved(): void {
    this.#bulk?.forget();
  }

  #follow({ row, positions }: Header): void {
    this.#headerLine = retainText(this.window.text.slice(row.start, row.end));
    this.#width = row.cells.length;
    this.#leastWidth = Math.max(this.#columns.length, row.cells.findLastIndex((cell) => cell !== "") + 1);
    if (
      this.#width === this.#columns.length &&
      positions.every((position, column) => position === -1 || position === column)
    )
      return;
    this.#positions = positions.map((position, column) => (position === -1 ? column : position));
    this.#slots = new Slots(this.#width + 1);
  }

  framer(): Framer {
    return this.#splitter.framer();
  }

  next(): boolean {
    const { window } = this;
    const splitter = this.#splitter;
    const { start } = window;
    if (start >= window.end) return false;
    const first = this.options.comments ? this.#passComment(start) : start;
    if (first === UNFINISHED || window.start > start) return first !== UNFINISHED;
    const next = this.#split(first);
    if (next === UNFINISHED) return false;
    const { end } = splitter;
    let failure: unknown;
    try {
      if (end - start > this.report.maxRecordBytes) throw this.report.tooLarge();
      if (this.#isUsual(first, end) || this.#admit(first, end)) this.#pushRow();
    } catch (thrown) {
      failure = thrown instanceof BadRecord ? this.#explain(thrown) : thrown;
    }
    this.settle(start, end, failure);
    if (splitter.multiline && window.text.indexOf(this.newline, start) < end) this.advanceTo(end);
    window.start = next;
    this.line++;
    return true;
  }

  /** Fills the slots, and returns the position after the record. */
  #split(start: number): number {
    const bulk = this.#bulk;
    if (bulk === undefined || !bulk.advance()) return this.#splitter.split(start, this.#slots, this.complete);
    this.#splitter.adopt(this.#slots, bulk.end);
    return bulk.next;
  }

  /** Moves past a comment. Otherwise returns where the record starts, which as in Flink is after any spaces. */
  #passComment(start: number): number {
    const { bytes, text } = this.window;
    let first = start;
    while (bytes[first] === SPACE) first++;
    if (bytes[first] !== HASH) return first;
    const next = skipComment(text, first, this.complete);
    if (next !== UNFINISHED) this.advanceTo(next);
    return next;
  }

  /** A row of bare delimiters or of spaces starts with no more than spaces, and so does no row that passes here. */
  #isUsual(start: number, end: number): boolean {
    const first = this.#slots.startOf(0);
    const { count, problem } = this.#splitter;
    const filled = this.#slots.endOf(0) > first && (this.window.bytes[first] ?? 0) > SPACE;
    return count === this.#width && problem === undefined && filled && !this.#isHeader(start, end);
  }

  #isHeader(start: number, end: number): boolean {
    const line = this.#headerLine;
    return (
      line !== undefined &&
      end - start === line.length &&
      this.#columns.length > 1 &&
      this.window.text.startsWith(line, start)
    );
  }

  /** Whether an unusual record is a row. Throws if it is bad. */
  #admit(start: number, end: number): boolean {
    const { count, problem } = this.#splitter;
    if (problem !== undefined) throw problem;
    if (this.#isHeader(start, end)) return false;
    const isBlank = (field: number): boolean => {
      const slot = Math.min(field, this.#width);
      return this.window.text.slice(this.#slots.startOf(slot), this.#slots.endOf(slot)).trim() === "";
    };
    let blanks = 0;
    while (blanks < count && isBlank(blanks)) blanks++;
    const bare = blanks === count && count <= this.#width + 1;
    if (bare && count === 1 && this.window.text.slice(start, end).trim() === "" && this.#skipsBlankLine()) return false;
    if (bare && count > 1 && this.#headerLine !== undefined && !this.options.strict) return false;
    if (count > this.#width + 1 || (count > this.#width && !isBlank(this.#width))) throw this.#wrongWidth();
    if (count < this.#leastWidth) this.badValue(this.#wrongWidth());
    this.#slots.fill(ABSENT, count);
    if (bare && this.#flinkWouldFail()) this.#slots.fill(NULL);
    return true;
  }

  /** In a table of one column, a blank line is how an empty value or a NULL is written. */
  #skipsBlankLine(): boolean {
    const { ignoreBlankLines, strict, comments } = this.options;
    if (ignoreBlankLines !== undefined || comments || strict) return ignoreBlankLines ?? comments ?? false;
    const skips = this.#width > 1 || this.#headerLine !== undefined;
    if (skips) this.guessed("ignore-blank-lines", "blank lines are skipped", "true");
    else if (this.#flinkWouldFail()) this.guessed("ignore-blank-lines", "blank lines are read as NULL", "false");
    return skips;
  }

  /** Of a row of bare delimiters. Where Flink reads one, its text is empty; otherwise the whole row is NULL. */
  #flinkWouldFail(): boolean {
    const hasValues = this.#columns.some(
      ({ type }) => !["CHAR", "VARCHAR", "BINARY", "VARBINARY", "ARRAY"].includes(type.kind),
    );
    return hasValues && !this.report.nullsBadValues && !this.options.strict;
  }

  #wrongWidth(): BadRecord {
    const { count } = this.#splitter;
    const owner = this.#headerLine === undefined ? "table" : "header";
    const missing = this.#columns.find((_, column) => (this.#positions?.[column] ?? column) >= count);
    const lack = missing === undefined ? "" : `, so column ${quoted(missing.name)} is missing`;
    return new BadRecord(
      `the record has ${count === 1 ? "1 field" : `${count} fields`}, but the ${owner} has ${this.#width}${lack}`,
    );
  }

  /** The first record is more likely a sign of the wrong options than bad in itself. */
  #explain(problem: BadRecord): BadRecord {
    if (this.line !== this.#firstDataLine || problem.remedy !== undefined) return problem;
    return new BadRecord(
      problem.reason,
      "if this line is a header or a title, set 'csv.skip-lines'; otherwise check 'csv.field-delimiter'",
    );
  }

  #pushRow(): void {
    const fields = this.#fields;
    const positions = this.#positions;
    if (positions !== undefined) {
      for (let column = 0; column < positions.length; column++)
        fields.copySlot(column, this.#slots, at(positions, column));
    }
    this.#next(this.#decode(fields), INSERT);
  }
}
