import type { Job } from "../../job/job.ts";
import type { SourceReport } from "../../job/report.ts";
import type { ByteProgress } from "../../job/source.ts";
import type { View } from "./live-area.ts";
import type { Palette } from "./palette.ts";

/** A job that is done sooner than this never shows a bar. */
const QUIET_MILLIS = 1000;
const WIDEST_BAR = 30;
const NARROWEST_BAR = 8;

export interface Progress {
  readonly millis: number;
  readonly records: number;
  /** Missing unless every source knows its size. */
  readonly bytes: ByteProgress | undefined;
  /** Of those, what had been read when the clock started, as by the run that this one resumes. */
  readonly bytesBefore: number;
}

/** Follows whichever of the jobs is on its way to an end. Nothing is counted for it: it reads what the job keeps anyway. */
export function progressView(jobs: readonly Job[], paint: Palette): View {
  const starts = new Map<Job, { readonly time: number; readonly bytes: number; readonly records: number }>();
  return ({ columns }) => {
    const job = jobs.findLast(({ status, definition }) => status === "running" && !definition.endless);
    if (job === undefined) return [];
    const sources = job.execution.sources();
    const bytes = bytesOf(sources);
    const records = sources.reduce((sum, source) => sum + source.records, 0);
    const start = starts.get(job) ?? { time: performance.now(), bytes: bytes?.read ?? 0, records };
    starts.set(job, start);
    const millis = performance.now() - start.time;
    if (millis < QUIET_MILLIS) return [];
    return [progressLine({ millis, records, bytes, bytesBefore: start.bytes }, columns, paint)];
  };
}

function bytesOf(sources: readonly SourceReport[]): ByteProgress | undefined {
  let [read, total] = [0, 0];
  for (const { progress, ended } of sources) {
    if (progress === undefined && !ended) return undefined;
    read += (ended ? progress?.total : progress?.read) ?? 0;
    total += progress?.total ?? 0;
  }
  return total > 0 ? { read, total } : undefined;
}

/** `━━━━━━━──────── 42%  460 MB of 1.1 GB  95 MB/s  7s left`. A narrow terminal loses the bar, and then the sizes. */
export function progressLine(progress: Progress, columns: number, paint: Palette): string {
  const { millis, records, bytes, bytesBefore } = progress;
  const perSecond = (amount: number): number => (amount * 1000) / millis;
  if (bytes === undefined) return `${count(records)} records  ${count(perSecond(records))}/s  ${duration(millis)}`;

  const { read, total } = bytes;
  const rate = perSecond(read - bytesBefore);
  const left = read === total ? "finishing" : rate > 0 ? `${duration(((total - read) / rate) * 1000)} left` : "";
  const percent = `${Math.floor((100 * read) / total)}%`.padStart(4);
  const figures = `${percent}  ${size(read)} of ${size(total)}  ${size(rate)}/s  ${left}`;
  if (figures.length >= columns) return `${percent}  ${left}`;

  // The figures change in length, and the bar must not.
  const width = Math.min(WIDEST_BAR, columns - "100%  99.9 MB of 99.9 MB  99.9 MB/s  59m 59s left  ".length);
  if (width < NARROWEST_BAR) return figures;
  const filled = Math.floor((width * read) / total);
  return paint.accent("━".repeat(filled)) + paint.faint("─".repeat(width - filled)) + ` ${figures}`;
}

function size(bytes: number): string {
  return scaled(bytes, [" B", " kB", " MB", " GB", " TB"]);
}

function count(records: number): string {
  return scaled(records, ["", "k", "M", "G"]);
}

function scaled(amount: number, units: readonly string[]): string {
  const rounded = Number(Math.round(amount).toPrecision(3));
  const power = units.findLastIndex((_, index) => index === 0 || rounded >= 1000 ** index);
  return `${rounded / 1000 ** power}${units[power]}`;
}

function duration(millis: number): string {
  const seconds = Math.ceil(millis / 1000);
  const minutes = Math.floor(seconds / 60);
  if (minutes === 0) return `${seconds}s`;
  return minutes < 60 ? `${minutes}m ${seconds % 60}s` : `${Math.floor(minutes / 60)}h ${minutes % 60}m`;
}
