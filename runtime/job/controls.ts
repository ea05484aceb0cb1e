import type { Restoration } from "../checkpoint/restoration.ts";
import type { Host } from "./host.ts";
import type { JobDefinition } from "./pipeline.ts";

/** What is the same for all of a run's tasks, on whichever thread. */
export interface RunTerms {
  readonly bounded: boolean;
  /** Whether it has checkpoints at all, and whether it takes them while it runs, which a batch job does not. */
  readonly keepsPrepared: boolean;
  readonly checkpointed: boolean;
  readonly countRows: boolean;
  /** When a batch job started. */
  readonly fixedTime: number | undefined;
  /** Names the job through every restart from its checkpoints. */
  readonly lineage: string;
}

/** What a stage's tasks share, and use to reach its loop. */
export interface Controls extends RunTerms {
  readonly host: Host;
  readonly restoration: Restoration | undefined;
  /** The file or partition being read. */
  reading: { watermark: number };
  /**
   * How far the stage has got: the watermark of the file or partition that its current row came from. One thread reads
   * in this order, so stages that merge their inputs by it find the same rows late.
   */
  pace: number;
  /** Whether an endless job has nothing here to read, so that no other stage should wait for this one. */
  starved: boolean;
  congested: boolean;
  /** Whether the loop must look up from reading after the current row. */
  interrupted: boolean;
  rowsSinceGlance: number;
}

/** `lineage` is that of the job's checkpoints, if it has any. */
export function runTerms(
  { batch, endless }: JobDefinition,
  host: Host,
  lineage: string | undefined,
  countRows: boolean,
): RunTerms {
  return {
    bounded: endless === undefined,
    keepsPrepared: lineage !== undefined,
    checkpointed: lineage !== undefined && !batch,
    countRows,
    fixedTime: batch ? host.clock.now() : undefined,
    lineage: lineage ?? crypto.randomUUID(),
  };
}

/** Whether stopping keeps what has been done. Otherwise the output would be a part that looks like the whole. */
export function stopsCleanly({ checkpointed, bounded }: RunTerms): boolean {
  return checkpointed || !bounded;
}

export function newControls(terms: RunTerms, host: Host, restoration: Restoration | undefined): Controls {
  const { bounded, keepsPrepared, checkpointed, countRows, fixedTime, lineage } = terms;
  // A spread would leave the fields that change for each row outside the object proper.
  return {
    reading: { watermark: 0 },
    pace: -Infinity,
    starved: false,
    congested: false,
    interrupted: false,
    rowsSinceGlance: 0,
    host,
    restoration,
    bounded,
    keepsPrepared,
    checkpointed,
    countRows,
    fixedTime,
    lineage,
  };
}

/** One buffer of rows can take minutes, as in a cross join, so the loop looks at the clock this often. */
const ROWS_PER_GLANCE = 128;

/** After each row: interrupts the stage once `performance.now()` has passed `turnEnd`. */
export function glance(controls: Controls, turnEnd: number): void {
  if (++controls.rowsSinceGlance < ROWS_PER_GLANCE) return;
  controls.rowsSinceGlance = 0;
  if (performance.now() > turnEnd) controls.interrupted = true;
}
