// A worker's `Host` is the main thread's, at one remove.
import type { RowKind } from "../job/changes.ts";
import { systemClock, type Host, type LateRow, type ResultDescription, type ResultWriter } from "../job/host.ts";
import { at } from "../types/at.ts";
import type { SqlValue } from "../types/sql-value.ts";

const CHANGES_PER_CALL = 1024;

/** The part of a host that is data. */
export interface HostFacts extends Pick<Host, "folder" | "scriptFolder" | "env"> {
  readonly printsErrors: boolean;
  readonly takesLateRows: boolean;
}

type Changes = (readonly [kind: RowKind, values: readonly SqlValue[]])[];

export interface HostCalls {
  write(data: string | Uint8Array): Promise<void>;
  printError(line: string): void;
  warn(message: string): void;
  late(row: LateRow): void;
  readInput(): Promise<Uint8Array | undefined>;
  closeInput(): Promise<void>;
  /** Returns the number by which the other two know the result. */
  openResults(description: ResultDescription): Promise<number>;
  writeResults(result: number, changes: Changes): Promise<void>;
  endResults(result: number): Promise<void>;
}

export type CallHost = <Name extends keyof HostCalls>(
  method: Name,
  ...parameters: Parameters<HostCalls[Name]>
) => Promise<Awaited<ReturnType<HostCalls[Name]>>>;

export function factsOf({ folder, scriptFolder, env, printError, late }: Host): HostFacts {
  return {
    folder,
    scriptFolder,
    env: { ...env },
    printsErrors: printError !== undefined,
    takesLateRows: late !== undefined,
  };
}

/** The main thread's side. */
export function serveHost(host: Host): HostCalls {
  const writers: ResultWriter[] = [];
  let input: AsyncIterator<Uint8Array, unknown> | undefined;
  return {
    write: (data) => host.write(data),
    printError: (line) => host.printError?.(line),
    warn: (message) => host.warn(message),
    late: (row) => host.late?.(row),
    async readInput() {
      const next = await (input ??= host.input()[Symbol.asyncIterator]()).next();
      return next.done ? undefined : next.value;
    },
    async closeInput() {
      await input?.return?.();
    },
    openResults: async (description) => writers.push(await host.results(description)) - 1,
    async writeResults(result, changes) {
      const writer = at(writers, result);
      for (const [kind, values] of changes) if (!writer.write(values, kind)) await writer.drain();
      await writer.drain();
    },
    endResults: (result) => at(writers, result).end(),
  };
}

/** A worker's side. */
export function remoteHost({ printsErrors, takesLateRows, ...facts }: HostFacts, call: CallHost): Host {
  return {
    ...facts,
    clock: systemClock,
    write: (data) => call("write", data),
    warn: (message) => void call("warn", message),
    ...(printsErrors && { printError: (line: string) => void call("printError", line) }),
    late: takesLateRows ? (row) => void call("late", row) : undefined,
    input: () => remoteInput(call),
    results: async (description) => remoteWriter(await call("openResults", description), call),
  };
}

function remoteInput(call: CallHost): AsyncIterable<Uint8Array> {
  const iterator: AsyncIterator<Uint8Array, undefined> = {
    next: () => call("readInput").then((value) => (value ? { value } : { done: true, value })),
    return: () => call("closeInput").then(() => ({ done: true, value: undefined })),
  };
  return { [Symbol.asyncIterator]: () => iterator };
}

function remoteWriter(result: number, call: CallHost): ResultWriter {
  const changes: Changes = [];
  const drain = async (): Promise<void> => {
    if (changes.length > 0) await call("writeResults", result, changes.splice(0));
  };
  return {
    write: (values, kind) => changes.push([kind, values]) < CHANGES_PER_CALL,
    drain,
    end: () => drain().then(() => call("endResults", result)),
  };
}
