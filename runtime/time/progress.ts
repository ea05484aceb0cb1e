import { toInstant, toLocal, type TimeZone } from "../functions/temporal/zone.ts";
import { END_OF_TIME, type OperatorContext } from "../job/operator.ts";

export type Clock = "event" | "processing";

/** The time that an operator works in. */
export interface Timing {
  /** Event time, unless it says otherwise. */
  readonly clock?: Clock;
  /** Set where times are the wall-clock times of a zone, as the bounds of a local day are. */
  readonly zone?: TimeZone;
  /** Set where the watermark of one input counts, and not the lower of the two. */
  readonly input?: 0 | 1 | undefined;
}

/** How far time has come for one operator, whichever kind of time that is. */
export class Progress {
  readonly #context: OperatorContext;
  readonly #processing: boolean;
  readonly #zone: TimeZone | undefined;
  readonly #input: number | undefined;
  /** Every time up to this one has passed, and no row that is on time can have it. */
  reached = -Infinity;
  #instant = -Infinity;

  constructor(context: OperatorContext, { clock, zone, input }: Timing) {
    this.#context = context;
    this.#processing = clock === "processing";
    this.#zone = zone;
    this.#input = input;
    if (!this.#processing) this.#catchUp();
  }

  /** Processing time, as an instant. It never falls back into what has passed, whatever the host's clock does. */
  now(): number {
    return Math.max(this.#context.host.clock.now(), this.#instant + 1);
  }

  /** An instant as this operator counts time. */
  local(instant: number): number {
    return this.#zone === undefined ? instant : toLocal(instant, this.#zone);
  }

  /** Says that something falls due once `time` has passed. */
  expect(time: number): void {
    if (!this.#processing || time === Infinity) return;
    this.#context.wakeAt((this.#zone === undefined ? time : toInstant(time, this.#zone, "later")) + 1);
  }

  /**
   * Runs `fire` whenever the time that `next` gives has passed. If it has rows to emit it is a generator, which yields
   * whenever the job is congested.
   */
  whenDue(next: () => number, fire: () => Iterator<void> | undefined): void {
    let firing: Iterator<void> | undefined;
    // What was restored may have come from another copy of the operator.
    this.expect(next());
    this.#context.on({
      advance: () => {
        this.#catchUp();
        while (firing !== undefined || this.hasPassed(next())) {
          firing ??= fire();
          if (firing?.next().done === false) return "paused";
          firing = undefined;
        }
        this.expect(next());
        return undefined;
      },
    });
  }

  /** `Infinity` stands for nothing to wait for, so it never passes. */
  hasPassed(time: number): boolean {
    return time <= this.reached && time !== Infinity;
  }

  #catchUp(): void {
    const watermark = this.#input === undefined ? this.#context.watermark : this.#context.inputWatermark(this.#input);
    const instant = this.#processing && watermark !== END_OF_TIME ? this.now() - 1 : watermark;
    this.#instant = instant;
    const isShifted = this.#zone !== undefined && Number.isFinite(instant);
    this.reached = isShifted ? earliestLocalFrom(instant + 1, this.#zone) - 1 : instant;
  }
}

/** The earliest time that the zone's clocks will show from an instant on. They may be about to go back. */
function earliestLocalFrom(instant: number, zone: TimeZone): number {
  const offset = zone.offsetAt(instant);
  let [before, after] = [instant, toInstant(instant + offset, zone, "later")];
  while (after - before > 1) {
    const middle = before + Math.floor((after - before) / 2);
    if (zone.offsetAt(middle) === offset) before = middle;
    else after = middle;
  }
  return toLocal(after, zone);
}
