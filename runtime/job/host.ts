import type { Field } from "../types/data-type.ts";
import type { SqlValue } from "../types/sql-value.ts";
import type { RowKind } from "./changes.ts";
import type { Lookup } from "./lookup.ts";
import type { SharedGroup } from "./shared-group.ts";

/** All that a job knows of the world around it. */
export interface Host {
  /** Where relative paths start. */
  readonly folder: string;
  /** Where the script is, if that is known. Its statistics file is there, so that it compiles alike from any folder. */
  readonly scriptFolder?: string | undefined;
  /** The values of `${NAME}` in table options. */
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly clock: Clock;
  /** Standard input, for tables that read it. */
  input(): AsyncIterable<Uint8Array>;
  /** Writes to standard output, and settles when there is room for more. */
  write(data: string | Uint8Array): Promise<void>;
  /** Writes a line of a table on standard error. Without this, it is a warning. */
  readonly printError?: (line: string) => void;
  /** Tells the person who runs the job about something that is not a result. */
  warn(message: string): void;
  /** Takes the result of a query. */
  results(result: ResultDescription): Promise<ResultWriter>;
  /** Receives each row that an operator drops because it came too late. */
  readonly late?: ((row: LateRow) => void) | undefined;
  /** Set if this process is one of several copies of the job. */
  readonly sharedGroup?: SharedGroup | undefined;
  /** Opens a table that has no connector. Only a program that embeds the pipeline has any. */
  table?(name: string): HostRows | undefined;
  /** Finds rows of a table that a test stands in for. Both lists hold positions among the table's columns. */
  lookup?(table: string, columns: readonly number[], keyColumns: readonly number[]): Lookup<object>;
}

export interface HostRows {
  /** Whether `read` never has to wait. */
  readonly immediate: boolean;
  /** Some more changes, or none at the end. */
  read(): Promise<readonly (HostChange | HostWatermark)[]>;
  close(): void;
}

/** A value for each column, as a pipeline holds it. */
export interface HostChange {
  readonly kind: RowKind;
  readonly values: readonly SqlValue[];
}

/** Raises the table's watermark, as a later row would. */
export interface HostWatermark {
  readonly watermark: number;
}

export interface ResultDescription {
  readonly columns: readonly Field[];
  /** What an embedding program calls it, if not `results`, and whether that is a table without a connector. */
  readonly output?: string;
  readonly table?: boolean;
  /** The zone in which TIMESTAMP_LTZ is spelled. Missing means the machine's. */
  readonly timeZone?: string | undefined;
  /** Whether rows may be retracted. An update is always a `-U` and a `+U`. */
  readonly updating?: boolean;
  /** Whether the result is one text for a person to read, as EXPLAIN's is. */
  readonly prose?: boolean;
  /** Whether this run will see the whole result: it starts at the beginning, and ends by itself. */
  readonly bounded: boolean;
}

export interface ResultWriter {
  /** Takes a change, with its values as a pipeline holds them. False asks for a drain. */
  write(values: readonly SqlValue[], kind: RowKind): boolean;
  drain(): Promise<void>;
  /** Called after the last change, unless the job failed. */
  end(): Promise<void>;
}

export interface LateRow {
  /** What dropped it, in words. */
  readonly operator: string;
  readonly row: object;
  /** Both are milliseconds since 1970. */
  readonly time: number;
  readonly watermark: number;
}

/** Processing time. Tests put their own in its place. */
export interface Clock {
  /** Milliseconds since 1970. */
  now(): number;
  /** Calls `wake` once `now()` has reached `time`, unless the returned function is called first. */
  schedule(time: number, wake: () => void): () => void;
}

const LONGEST_TIMEOUT = 2 ** 31 - 1;

export const systemClock: Clock = {
  now: () => Date.now(),
  schedule(time, wake) {
    const wait = (): ReturnType<typeof setTimeout> => setTimeout(check, Math.min(time - Date.now(), LONGEST_TIMEOUT));
    const check = (): void => {
      if (Date.now() >= time) wake();
      else timer = wait();
    };
    let timer = wait();
    return () => clearTimeout(timer);
  },
};
