// Operators that show one row for each key: Top-1, deduplication, and the two that clean up changelogs.
import { required } from "../accumulators/counts.ts";
import { block, code, declare, runtime, typeHint, type Code } from "../code/index.ts";
import { declareState, type RowKey } from "../keys/key.ts";
import { hasText, retainRow } from "../keys/retain.ts";
import { hashableRow } from "../keys/row-identity.ts";
import { orderedBagOf, storedRow } from "../keys/stored.ts";
import { operatorFunction, type OperatorSpec } from "../operators/operator-function.ts";
import {
  declareBatch,
  DELETE,
  INSERT,
  IS_RETRACTION,
  rowParameters,
  send,
  sendDifference,
  sendUpdate,
  type ChangingSpec,
  type MiniBatchSpec,
} from "../operators/send-changes.ts";
import type { Edge } from "../rows/row-shape.ts";

export interface KeyedRowsSpec extends ChangingSpec {
  readonly input: Edge;
  readonly key: RowKey;
}

export interface BestRowSpec extends KeyedRowsSpec {
  /** Whether the row that is held stays, now that another has come. */
  readonly stays: (held: Code, row: Code) => Code;
  readonly miniBatch: MiniBatchSpec | undefined;
  /** The output for a row that is held. */
  readonly outputOf: (row: Code) => Code;
}

const [ROW, BEFORE, AFTER] = [code`row`, code`before`, code`after`];

/** For insert-only input. */
export function bestRow(spec: BestRowSpec): Code {
  return operatorFunction(spec, [spec.input], spec.miniBatch ? foldingChanges(spec, spec.miniBatch) : atOnce(spec));
}

function atOnce(spec: BestRowSpec): Code {
  const { input, key, stays } = spec;
  return block`const best = ${declareState("rows", key, storedRow(input.row))};
    return (row) => {
      const key = ${key.of(ROW)};
      const before = best.get(key);
      if (before !== undefined && ${stays(BEFORE, ROW)}) return;
      best.set(key, ${retainRow(input.row, ROW)});
      ${replace(spec, ROW)}
    };`;
}

/**
 * An entry starts without its row. V8 learns to make entries in the old generation, and would then make every arriving
 * row there too, where the dead ones keep their input alive: that doubled the memory of Nexmark q9.
 */
function foldingChanges(spec: BestRowSpec, miniBatch: MiniBatchSpec): Code {
  const { input, key, stays } = spec;
  const { type, codec } = storedRow(input.row);
  const borrows = hasText(input.row);
  const entry = declare(
    typeHint(`best ${input.row.name}`),
    (name) =>
      block`interface ${name} { row: ${type} | undefined; emitted: ${type} | undefined; ${borrows && block`borrowing: boolean;`} }`,
  );
  const create = (row: Code): Code => block`{ row: ${row}, emitted: ${row}${borrows && block`, borrowing: false`} }`;
  // Nothing is held back at a checkpoint, so it stores what it would without a mini-batch.
  const stored = block`${runtime("convertedCodec")}<${entry}, ${type}>(${codec}, ({ row }) => ${required(ROW)}, (row) => (${create(ROW)}))`;
  const borrowed = block`const borrowed = new ${runtime("BorrowedRows")}<${entry}>((entry) => {
      entry.row &&= ${retainRow(input.row, code`entry.row`)};
    });`;
  return block`const best = ${declareState("rows", key, { type: entry, codec: stored })};
    ${borrows && borrowed}
    function publish(entry: ${entry}): void {
      ${borrows && block`if (entry.borrowing) borrowed.retainAll();`}
      const { row: after, emitted: before } = entry;
      if (after === undefined) return;
      entry.emitted = after;
      ${replace(spec, AFTER)}
    }
    ${declareBatch(miniBatch)}
    return (row) => {
      const key = ${key.of(ROW)};
      let entry = best.get(key);
      if (entry === undefined) best.set(key, (entry = ${create(code`undefined`)}));
      if (entry.row !== undefined && ${stays(code`entry.row`, ROW)}) return;
      if (entry.row === entry.emitted) batch.hold(entry);
      entry.row = row;
      ${borrows && block`borrowed.note(entry);`}
      batch.count();
    };`;
}

function replace(spec: BestRowSpec, after: Code): Code {
  const { outputOf } = spec;
  return block`if (before === undefined) {
      ${send(spec, outputOf(after), INSERT)}
    } else {
      ${sendUpdate(spec, outputOf(BEFORE), outputOf(after))}
    }`;
}

/** Any addition replaces its key's row, and any retraction deletes it. */
export function changelogNormalize(spec: KeyedRowsSpec): Code {
  const { input, key } = spec;
  const retraction = block`if (${IS_RETRACTION}) {
      if (before === undefined) return;
      latest.delete(key);
      ${send(spec, BEFORE, DELETE)}
      return;
    }`;
  return operatorFunction(
    spec,
    [input],
    block`const latest = ${declareState("rows", key, storedRow(input.row))};
    return (${rowParameters(input)}) => {
      const key = ${key.of(ROW)};
      const before = latest.get(key);
      ${input.updating && retraction}
      latest.set(key, ${retainRow(input.row, ROW)});
      ${sendDifference(spec, BEFORE, ROW)}
    };`,
  );
}

/** Holds every live row of a key, and shows the latest. */
export function upsertMaterialize(spec: KeyedRowsSpec): Code {
  const { input, key } = spec;
  const bag = orderedBagOf(hashableRow(input.row));
  const retraction = block`if (${IS_RETRACTION}) {
      if (rows === undefined || rows.remove(row) < rows.length) return;
      const after = rows.get(rows.length - 1);
      if (after === undefined) {
        live.delete(key);
        ${send(spec, ROW, DELETE)}
      } else {
        ${sendUpdate(spec, ROW, AFTER)}
      }
      return;
    }`;
  return operatorFunction(
    spec,
    [input],
    block`const live = ${declareState("rows", key, bag)};
    return (${rowParameters(input)}) => {
      const key = ${key.of(ROW)};
      let rows = live.get(key);
      ${input.updating && retraction}
      if (rows === undefined) live.set(key, (rows = ${bag.initial}));
      const before = rows.get(rows.add(row) - 1);
      ${sendDifference(spec, BEFORE, ROW)}
    };`,
  );
}

export function dropUpdateBefore(spec: OperatorSpec, input: Edge): Code {
  return operatorFunction(
    spec,
    [input],
    block`return (row, kind) => {
      if (kind !== ${runtime("UPDATE_BEFORE")}) next(row, kind);
    };`,
  );
}
