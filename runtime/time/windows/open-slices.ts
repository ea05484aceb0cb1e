import type { OperatorContext } from "../../job/operator.ts";
import { HashTable } from "../../state/hash-table.ts";
import { Heap } from "../../state/heap.ts";
import { Progress, type Timing } from "../progress.ts";
import { TIME_KEY } from "../time-key.ts";
import type { AlignedWindow } from "../window.ts";
import { windowGrid, type WindowGrid } from "./window-grid.ts";

/** How a step before an Exchange tells which windows its rows will be in. */
export interface Slicing extends Timing {
  /** Missing if rows carry their windows. A row's time is then its window's end, less a millisecond. */
  readonly window?: AlignedWindow;
}

const MILLISECONDS: AlignedWindow = { kind: "TUMBLE", size: 1, offset: 0 };

interface Slice<Contents> {
  readonly start: number;
  /** When the first of its windows closes. */
  readonly due: number;
  readonly contents: Contents;
}

/** Something for each slice of event time, for as long as all of the slice's windows are open. It is no part of any state. */
export class OpenSlices<Contents> {
  readonly #progress: Progress;
  readonly #grid: WindowGrid;
  readonly #takesInstants: boolean;
  readonly #create: (start: number, grid: WindowGrid) => Contents;
  readonly #close: (contents: Contents) => void;
  readonly #byStart = new HashTable<number, Slice<Contents>>(TIME_KEY);
  readonly #byDue = new Heap<Slice<Contents>>((left, right) => left.due - right.due);
  #recent: Slice<Contents> | undefined;

  /** `close` is called before the watermark that closes a window is passed on. */
  constructor(
    context: OperatorContext,
    { window, zone }: Slicing,
    create: (start: number, grid: WindowGrid) => Contents,
    close: (contents: Contents) => void = () => {},
  ) {
    this.#progress = new Progress(context, zone === undefined ? {} : { zone });
    this.#grid = windowGrid(window ?? MILLISECONDS);
    this.#takesInstants = window !== undefined;
    this.#create = create;
    this.#close = close;
    this.#progress.whenDue(
      () => this.#byDue.peek()?.due ?? Infinity,
      () => this.#closeFirst(),
    );
  }

  /** `undefined` if a window that holds the time has closed. */
  at(rowTime: number): Contents | undefined {
    const time = this.#takesInstants ? this.#progress.local(rowTime) : rowTime;
    const recent = this.#recent;
    if (recent !== undefined && time >= recent.start && time < recent.start + this.#grid.slice) return recent.contents;
    const start = this.#grid.sliceOf(time);
    this.#recent = this.#byStart.get(start) ?? this.#open(start);
    return this.#recent?.contents;
  }

  closeAll(): void {
    while (this.#byDue.size > 0) this.#closeFirst();
  }

  #open(start: number): Slice<Contents> | undefined {
    const due = this.#grid.firstEnd(start) - 1;
    if (due <= this.#progress.reached) return undefined;
    const slice = { start, due, contents: this.#create(start, this.#grid) };
    this.#byStart.set(start, slice);
    this.#byDue.push(slice);
    return slice;
  }

  #closeFirst(): undefined {
    const slice = this.#byDue.pop();
    if (slice === undefined) return;
    this.#byStart.delete(slice.start);
    this.#recent = undefined;
    this.#close(slice.contents);
  }
}
