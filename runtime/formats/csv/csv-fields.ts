import { at } from "../../types/at.ts";
import { Fields, type FieldSource } from "../fields.ts";
import { BadRecord } from "../input-report.ts";
import { TextFields } from "../text-fields.ts";
import type { Conventions } from "../values/conventions.ts";
import { DEFAULT_ARRAY_DELIMITER, type CsvColumns, type CsvOptions } from "./dialect.ts";
import type { CsvSplitter } from "./splitter.ts";

const NO_VALUE = /^(?:#?n\/?a|null|none|nil|nan|\\N|-*)$/i;

/** The fields of a CSV record, each in the slot with its column's position. */
export class CsvFields extends Fields {
  protected readonly blankIsNull: boolean;
  readonly #columns: CsvColumns;
  readonly #options: CsvOptions;
  readonly #splitter: CsvSplitter;
  readonly #conventions: readonly Conventions[];

  constructor(
    source: FieldSource,
    columns: CsvColumns,
    options: CsvOptions,
    splitter: CsvSplitter,
    conventions: readonly Conventions[],
  ) {
    super(source, columns.length + 1);
    this.blankIsNull = !options.strict;
    this.#columns = columns;
    this.#options = options;
    this.#splitter = splitter;
    this.#conventions = conventions;
  }

  nameOf(slot: number): string {
    return at(this.#columns, slot).name;
  }

  protected conventionsOf(slot: number): Conventions {
    return at(this.#conventions, slot);
  }

  protected decode(slot: number): string | BadRecord {
    const written = this.window.decode(this.startOf(slot), this.endOf(slot));
    return written instanceof BadRecord ? written : this.#splitter.unescape(written);
  }

  protected override reject(slot: number, text: string, problem: BadRecord): null {
    if (!NO_VALUE.test(text)) return super.reject(slot, text, problem);
    return super.reject(slot, text, new BadRecord(problem.reason, `'csv.null-literal' = '${text}' reads it as NULL`));
  }

  array<Element>(slot: number, element: (fields: Fields, slot: number) => Element): Element[] | null {
    const text = this.string(slot);
    if (text === null) return null;
    const parts = text === "" ? [] : this.#split(text);
    const fields = new TextFields(
      this.source,
      parts,
      this.conventionsOf(slot),
      (index) => `${this.nameOf(slot)}[${index + 1}]`,
    );
    return parts.map((_, index) => element(fields, index));
  }

  row<Row>(slot: number, names: readonly string[], decode: (fields: Fields) => Row): Row | null {
    const text = this.string(slot);
    if (text === null || text === "") return null;
    const parts = this.#split(text);
    if (parts.length !== names.length)
      this.reject(slot, text, new BadRecord(`does not have the ${names.length} parts of its ROW`));
    const nameOf = (index: number): string => `${this.nameOf(slot)}.${at(names, index)}`;
    return decode(
      new TextFields(
        this.source,
        names.map((_, index) => parts[index] ?? null),
        this.conventionsOf(slot),
        nameOf,
      ),
    );
  }

  #split(text: string): (string | null)[] {
    const { arrayDelimiter = DEFAULT_ARRAY_DELIMITER, nullLiteral } = this.#options;
    return text.split(arrayDelimiter).map((part) => (part === nullLiteral ? null : part));
  }
}
