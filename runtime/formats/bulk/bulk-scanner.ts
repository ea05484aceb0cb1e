import { SLOT_CELLS, type Slots } from "../slots.ts";
import type { TextWindow } from "../text/window.ts";
import { END, HEADER_CELLS, NEXT, START, type KernelPlan } from "./kernel.ts";
import { scanLines } from "./kernels.ts";

/** Fewer bytes are not worth a kernel's call, and a small file is not worth loading one. */
const LEAST_BYTES = 4096;

export interface KernelPlanner {
  /** It is asked before each scan, and puts that off by giving none. */
  readonly plan: KernelPlan | undefined;
}

/** Has a kernel scan the lines of a window ahead of a parser, and then puts one after another in the parser's slots. */
export class BulkScanner {
  /** The end of the current record, and the position after its line break. */
  end = 0;
  next = 0;

  readonly #window: TextWindow;
  readonly #slots: Slots;
  readonly #planner: KernelPlanner;
  readonly #recordCells: number;
  /** The cells of the records that are still to come. */
  #record = 0;
  #recordsEnd = 0;
  /** Where the bytes start that no scan has seen. */
  #unseen = 0;

  constructor(window: TextWindow, slots: Slots, planner: KernelPlanner) {
    this.#window = window;
    this.#slots = slots;
    this.#planner = planner;
    this.#recordCells = HEADER_CELLS + SLOT_CELLS * slots.slotCount;
  }

  /** The window's bytes have moved. */
  forget(): void {
    this.#record = this.#recordsEnd = this.#unseen = 0;
  }

  /** Whether the slots now hold the record at the start of the window. If not, the parser must scan it. */
  advance(): boolean {
    const slots = this.#slots;
    const isNext = this.#record < this.#recordsEnd && slots.cells[this.#record + START] === this.#window.start;
    if (!isNext && !this.#catchUp()) return false;
    const { cells } = slots;
    const record = this.#record;
    this.#record = record + this.#recordCells;
    slots.base = record + HEADER_CELLS;
    this.next = cells[record + NEXT] ?? 0;
    return (this.end = cells[record + END] ?? -1) >= 0;
  }

  /** A record that the parser scanned may have been more than a line, or less. */
  #catchUp(): boolean {
    const { start, unread } = this.#window;
    for (; this.#record < this.#recordsEnd; this.#record += this.#recordCells) {
      const recordStart = this.#slots.cells[this.#record + START] ?? 0;
      if (recordStart >= start) return recordStart === start;
    }
    return start >= this.#unseen && unread >= LEAST_BYTES && this.#scan();
  }

  #scan(): boolean {
    const { plan } = this.#planner;
    const { bytes, start, end } = this.#window;
    if (plan === undefined) return false;
    this.#unseen = end;
    const records = scanLines(plan, bytes, start, end);
    if (records === undefined || records.length === 0) return false;
    const slots = this.#slots;
    if (slots.cells.length < records.length) slots.cells = new Int32Array(records.length + (records.length >> 2));
    slots.cells.set(records);
    this.#record = 0;
    this.#recordsEnd = records.length;
    this.#unseen = records[records.length - this.#recordCells + NEXT] ?? 0;
    return true;
  }
}
