import { sharedState } from "../../checkpoint/operator-state.ts";
import type { OperatorContext } from "../../job/operator.ts";
import { Progress } from "../progress.ts";
import type { AlignedWindow } from "../window.ts";
import { Groups, groupTimeline, type GroupTimeline } from "./group-timeline.ts";
import type { WindowContents } from "./window-contents.ts";
import { windowGrid, type WindowGrid } from "./window-grid.ts";

/**
 * The accumulators of TUMBLE, HOP and CUMULATE windows. A row is added once, to the slice of time that it falls in,
 * and a window merges its slices when it closes. Every slice held belongs to a window that is still open.
 */
export class SlicedWindows<Key, Accumulator extends object> {
  readonly progress: Progress;
  readonly #contents: WindowContents<Key, Accumulator>;
  readonly #grid: WindowGrid;
  readonly #cumulative: boolean;
  readonly #slices: GroupTimeline<Key, Accumulator>;
  /** No open window that ends before this has a slice. */
  readonly #next: { end: number };
  /** Where the last row went, which is where most rows go. It is forgotten when windows close, and at a checkpoint. */
  #recent: Groups<Key, Accumulator> | undefined;

  constructor(context: OperatorContext, window: AlignedWindow, contents: WindowContents<Key, Accumulator>) {
    this.progress = new Progress(context, contents);
    this.#contents = contents;
    this.#grid = windowGrid(window);
    this.#cumulative = window.kind === "CUMULATE";
    this.#slices = groupTimeline(context, contents);
    this.#next = sharedState<{ end: number }>(context, "next window", (copies) => ({
      end: Math.min(...copies.map(({ end }) => end)),
    }));
    context.on({ prepare: () => (this.#recent = undefined) });
    this.progress.whenDue(
      () => this.#next.end - 1,
      () => this.#closeNext(context),
    );
  }

  /** Where a row at this instant is added, or `undefined` if all of its windows have closed. */
  accumulator(instant: number, key: Key): Accumulator | undefined {
    const time = this.progress.local(instant);
    const recent = this.#recent;
    const isRecent = recent !== undefined && time >= recent.time && time < recent.time + this.#grid.slice;
    return (isRecent ? recent : this.#sliceFor(time))?.of(key);
  }

  #sliceFor(time: number): Groups<Key, Accumulator> | undefined {
    this.#recent = this.#slices.get(this.#grid.sliceOf(time));
    return this.#recent ?? this.#openSlice(time);
  }

  #openSlice(time: number): Groups<Key, Accumulator> | undefined {
    const grid = this.#grid;
    const lastEnd = grid.lastEnd(time);
    // A row in a gap between windows is not late, and counts nowhere.
    if (lastEnd <= time) return new Groups(time, this.#contents);
    const { reached } = this.progress;
    if (lastEnd - 1 <= reached) return undefined;
    const openEnd = grid.firstEnd(Math.max(time, reached + 1));
    this.#next.end = Math.min(this.#next.end, openEnd);
    this.progress.expect(openEnd - 1);
    const joinsTotal = this.#cumulative && openEnd > grid.firstEnd(time);
    return this.#slices.open(joinsTotal ? grid.startOf(lastEnd) : grid.sliceOf(time));
  }

  *#closeNext(context: OperatorContext): Iterator<void> {
    const [grid, slices, end] = [this.#grid, this.#slices, this.#next.end];
    const start = grid.startOf(end);
    this.#recent = undefined;
    yield* this.#gather(start, end).emitAll(context, (key, group) => this.#contents.emit(key, group, start, end));
    while (grid.lastEnd(slices.first) <= end) slices.take(slices.first);
    this.#next.end = Math.max(end + grid.step, grid.firstEnd(slices.first));
  }

  /**
   * Merges a window's slices into its first, which no later window reads: a HOP drops it, and a CUMULATE keeps it as
   * the running total in place of the others.
   */
  #gather(start: number, end: number): Groups<Key, Accumulator> {
    const total = this.#slices.open(start);
    for (const time of this.#slices.timesBefore(end).slice(1)) {
      const slice = this.#cumulative ? this.#slices.take(time) : this.#slices.get(time);
      slice?.forEach((key, from) => this.#contents.merge?.(total.of(key), from));
    }
    return total;
  }
}
