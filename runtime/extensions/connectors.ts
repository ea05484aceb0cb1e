// Runs users' sources and sinks as the built-in ones run, with their rows checked and their failures named.
import { operatorState } from "../checkpoint/operator-state.ts";
import { INSERT, KIND_SIGNS, type RowKind } from "../job/changes.ts";
import { JobError } from "../job/job-error.ts";
import type { OperatorContext } from "../job/operator.ts";
import type { Cursor, Source } from "../job/source.ts";
import { blame, shown } from "./blame.ts";
import { expandedOptions } from "./options.ts";
import type { TableContext } from "./public.ts";
import { userStateCodec } from "./state-codec.ts";
import { describedColumns, rowReader, rowWriter, type UserTable } from "./table-rows.ts";

type Sign = (typeof KIND_SIGNS)[RowKind];

interface SourceConnector {
  source(context: TableContext<never>, emit: (row: unknown, kind?: Sign) => void): Source;
}

interface SinkConnector {
  sink(context: TableContext<never>): (row: never, kind: never) => void;
}

export function userSource(
  context: OperatorContext,
  next: (row: never, kind: RowKind) => void,
  connector: SourceConnector,
  table: UserTable & { readonly updating?: boolean },
): Source {
  // The connector may take hold of something as soon as it is called, which only `close` would release.
  if (context.measuring) return { bounded: context.bounded, async open() {}, close() {} };
  const read = rowReader(table);
  const signs: readonly string[] = table.updating ? KIND_SIGNS : [KIND_SIGNS[INSERT]];
  /** Rows wait here until the connector's `next` returns, so that it neither catches the job's failures nor is blamed. */
  const emitted: (readonly [never, RowKind])[] = [];
  let isReading = false;
  const emit = (row: unknown, sign: Sign = "+I"): void => {
    if (!isReading) throw new JobError("a row can be emitted only within a cursor's next()");
    try {
      if (!signs.includes(sign)) throw new JobError(`its kind must be one of ${signs.join(", ")}`);
      emitted.push([read(row), signs.indexOf(sign) as RowKind]);
    } catch (thrown) {
      throw blame(`bad row ${shown(row)}`, thrown);
    }
  };
  const checked = (cursor: Cursor): Cursor => ({
    name: cursor.name,
    next() {
      isReading = true;
      const more = attempt(table, () => cursor.next());
      isReading = false;
      for (const [row, kind] of emitted) next(row, kind);
      emitted.length = 0;
      return more;
    },
    refill: () => attemptAsync(table, () => cursor.refill()),
  });
  const source = attempt(table, () => connector.source(tableContext(context, table), emit));
  return {
    bounded: source.bounded,
    endsWithCursors: source.endsWithCursors ?? false,
    open: (add, fail) =>
      attemptAsync(table, () =>
        source.open(
          (cursor) => add(checked(cursor)),
          (thrown) => fail(failure(table, thrown)),
        ),
      ),
    close: () => attemptAsync(table, () => source.close()),
  };
}

export function userSink(
  context: OperatorContext,
  connector: SinkConnector,
  table: UserTable,
): (row: object, kind?: RowKind) => void {
  const convert = rowWriter(table);
  const write = attempt(table, () => connector.sink(tableContext(context, table)));
  return (row, kind = INSERT) => {
    const converted = convert(row);
    try {
      write(converted, KIND_SIGNS[kind] as never);
    } catch (thrown) {
      throw blame(`${table.owner} failed on the row ${shown(convert(row))}`, thrown);
    }
  };
}

function tableContext(context: OperatorContext, table: UserTable): TableContext<never> {
  let states = 0;
  return {
    options: expandedOptions(table.options, context.host),
    columns: describedColumns(table),
    instanceId: context.instanceId,
    requestDrain: () => context.requestDrain(),
    state: (initial) => operatorState(context, `connector ${++states}`, initial, userStateCodec(table.owner)),
    on: (hooks) =>
      context.on({
        open: () => attemptAsync(table, () => hooks.open?.()),
        drain: () => attemptAsync(table, () => hooks.drain?.()),
        prepare: () => attemptAsync(table, () => hooks.prepare?.()),
        commit: () => attemptAsync(table, () => hooks.commit?.()),
        close: () => attemptAsync(table, () => hooks.close?.()),
      }),
  };
}

function failure({ owner }: UserTable, thrown: unknown): JobError {
  return blame(`${owner} failed`, thrown);
}

function attempt<Result>(table: UserTable, act: () => Result): Result {
  try {
    return act();
  } catch (thrown) {
    throw failure(table, thrown);
  }
}

async function attemptAsync<Result>(table: UserTable, act: () => Promise<Result> | Result): Promise<Result> {
  try {
    return await act();
  } catch (thrown) {
    throw failure(table, thrown);
  }
}
