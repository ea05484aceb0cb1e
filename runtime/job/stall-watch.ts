import type { Host } from "./host.ts";
import { printable, quoted } from "./printable.ts";
import type { SourceReport } from "./report.ts";

/** How long event time may stand still while rows arrive before the job says why. */
const PATIENCE_MILLIS = 10_000;

/** Explains a job that prints nothing: rows arrive, but one input holds the watermark back. It warns once a stall. */
export class StallWatch {
  readonly #host: Host;
  readonly #tables: readonly string[];
  #watermark = -Infinity;
  /** When the first row came that did not move the watermark. */
  #stalledSince: number | undefined;
  #warned = false;
  #records = 0;

  constructor(host: Host, eventTimeTables: readonly string[]) {
    this.#host = host;
    this.#tables = eventTimeTables;
  }

  /** Returns the processing time at which it must next be called. */
  review(now: number, sources: readonly SourceReport[]): number {
    const watched = sources.filter(({ table }) => this.#tables.includes(table));
    const records = watched.reduce((sum, feed) => sum + feed.records, 0);
    const rowsArrived = records > this.#records;
    this.#records = records;
    const active = watched.filter(({ ended, idle }) => !ended && !idle);
    const [slowest] = active.sort((a, b) => a.watermark - b.watermark || 0);
    if (slowest === undefined) return Infinity;
    if (slowest.watermark !== this.#watermark) {
      [this.#watermark, this.#stalledSince, this.#warned] = [slowest.watermark, undefined, false];
    } else if (rowsArrived) {
      this.#stalledSince ??= now;
    }
    if (this.#stalledSince === undefined || this.#warned) return Infinity;
    if (now < this.#stalledSince + PATIENCE_MILLIS) return this.#stalledSince + PATIENCE_MILLIS;
    this.#warned = true;
    this.#host.warn(explain(slowest, this.#stalledSince));
    return Infinity;
  }
}

function explain({ table, watermark, silent }: SourceReport, stalledSince: number): string {
  const date = new Date(watermark);
  const state = Number.isNaN(date.getTime()) ? "has not started" : `has stopped at ${date.toISOString()}`;
  const heading = `rows are arriving, but event time ${state}, so results that wait for it are held back`;
  const holder = silent.find((split) => split.watermark <= watermark && split.since <= stalledSince);
  if (holder === undefined && watermark > -Infinity) {
    return (
      `${heading}: no new row of ${quoted(table)} has a later time than those before it\n` +
      "  hint: look for a row from the far future, or a WATERMARK column that is not the events' own time"
    );
  }
  const culprit = holder === undefined ? quoted(table) : `${printable(holder.name)} of ${quoted(table)}`;
  return (
    `${heading}: ${culprit} is silent\n` +
    "  hint: SET 'table.exec.source.idle-timeout' = '10 s' lets time go on without inputs that are silent for that long"
  );
}
