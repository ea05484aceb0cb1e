import type { FilePosition, FileReader, InputFile } from "../../../formats/format.ts";
import type { InputReport } from "../../../formats/input-report.ts";
import type { TimeZone } from "../../../functions/temporal/zone.ts";
import { at } from "../../../types/at.ts";
import type { Field } from "../../../types/data-type.ts";
import type { SqlValue } from "../../../types/sql-value.ts";
import { unreadable } from "../../binary/file-failure.ts";
import { Fitting } from "../../binary/fitting.ts";
import { fieldsAssembler, type FieldsAssembler } from "./assemble.ts";
import type { ColumnCursor } from "./column-cursor.ts";
import { readFooter, type ParquetFile } from "./footer.ts";
import type { RowGroup } from "../metadata.ts";
import { boundsOf, type RowGroupBounds } from "./statistics.ts";

export interface Scan {
  readonly columns: readonly Field[];
  readonly zone: TimeZone | undefined;
  readonly wants: ((group: RowGroupBounds) => boolean) | undefined;
  readonly emit: (values: readonly SqlValue[]) => void;
  readonly report: InputReport;
}

interface OpenFile extends ParquetFile {
  readonly rows: FieldsAssembler;
  /** For each row group, a byte as far into the file as its first row is among the rows. A part has those within it. */
  readonly offsets: readonly number[];
  /** By the names of the columns that are a single leaf. */
  readonly flat: ReadonlyMap<string, ColumnCursor>;
}

/** Its position is the index of a row group, and a count of rows in it. */
export class ParquetReader implements FileReader {
  readonly #input: InputFile;
  readonly #scan: Scan;
  readonly #fitting: Fitting;
  #file: OpenFile | undefined;
  #group: number;
  /** Counts of the group's rows: those that were emitted, even by an earlier reader, those read, and those in memory. */
  #emitted: number;
  #read = 0;
  #ready = 0;

  constructor(input: InputFile, scan: Scan, [group = 0, emitted = 0]: FilePosition = []) {
    this.#input = input;
    this.#scan = scan;
    this.#fitting = new Fitting(scan.report, () => input.name);
    this.#group = group;
    this.#emitted = emitted;
  }

  get position(): FilePosition {
    return [this.#group, this.#emitted];
  }

  get cutFrom(): number | undefined {
    return this.#file?.offsets[this.#group];
  }

  next(): boolean {
    if (this.#file === undefined || this.#read >= this.#ready) return false;
    const values = this.#readRow(this.#file);
    const misfit = this.#fitting.take();
    this.#emitted++;
    if (misfit === undefined) this.#scan.emit(values);
    else this.#scan.report.reject(this.#place(this.#file), misfit, new Uint8Array(0));
    return true;
  }

  async refill(): Promise<boolean> {
    const { start = 0, end = Infinity } = this.#input.part ?? {};
    try {
      const file = (this.#file ??= await this.#open());
      while (this.#read >= this.#ready) {
        const group = file.groups[this.#group];
        const offset = file.offsets[this.#group] ?? 0;
        if (group === undefined || offset >= end) return false;
        const isWanted =
          this.#read > 0 || (offset >= start && (this.#scan.wants?.(boundsOf(group, file.flat)) ?? true));
        if (isWanted && this.#read < (group.rows ?? 0)) await this.#load(file, group);
        else this.#endGroup(file);
      }
      return true;
    } catch (failure) {
      throw unreadable(this.#file ? `${this.#input.name}, row group ${this.#group + 1}` : this.#input.name, failure);
    }
  }

  async #open(): Promise<OpenFile> {
    const { columns, zone } = this.#scan;
    const file = await readFooter(this.#input);
    const rows = fieldsAssembler(file.schema, columns, "", { fitting: this.#fitting, zone });
    const flat = rows.members.flatMap(({ cursors: [cursor] }, index) =>
      cursor && file.schema.children.includes(cursor.node) ? [[at(columns, index).name, cursor] as const] : [],
    );
    return { ...file, rows, flat: new Map(flat), offsets: offsetsOf(file) };
  }

  async #load(file: OpenFile, group: RowGroup): Promise<void> {
    let ready = group.rows ?? 0;
    for (const cursor of file.rows.cursors)
      ready = Math.min(ready, await cursor.reach(this.#read, group, file.storage));
    while (this.#read < Math.min(ready, this.#emitted)) this.#readRow(file);
    this.#fitting.take();
    this.#ready = ready;
  }

  #endGroup(file: OpenFile): void {
    for (const cursor of file.rows.cursors) cursor.end();
    this.#group++;
    this.#emitted = this.#read = this.#ready = 0;
  }

  #readRow(file: OpenFile): readonly SqlValue[] {
    this.#read++;
    try {
      return file.rows.read();
    } catch (failure) {
      throw unreadable(this.#place(file), failure);
    }
  }

  #place({ groups }: OpenFile): string {
    const before = groups.slice(0, this.#group).reduce((sum, { rows = 0 }) => sum + rows, 0);
    return `${this.#input.name}, row ${before + this.#read}`;
  }
}

function offsetsOf({ groups, storage }: ParquetFile): number[] {
  let total = 0;
  const firstRows = groups.map(({ rows = 0 }) => (total += Math.max(0, rows)) - Math.max(0, rows));
  return firstRows.map((row) => Math.floor((row / (total || 1)) * storage.size));
}
