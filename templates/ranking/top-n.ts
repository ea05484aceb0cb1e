// Top-N on a stream. An input that retracts has all its rows held, and any other just the top ones.
import { block, code, declare, literal, runtime, variableHint, type Code } from "../code/index.ts";
import { compactForm, plainForm, type RowForm } from "../keys/compact-row.ts";
import { declareState } from "../keys/key.ts";
import { hashableRow, rowKeyType } from "../keys/row-identity.ts";
import { listOf, optional, orderedBagOf, record, sortedListOf, type Creatable, type Stored } from "../keys/stored.ts";
import { operatorFunction } from "../operators/operator-function.ts";
import {
  declareBatch,
  DELETE,
  INSERT,
  IS_RETRACTION,
  rowParameters,
  send,
  sendUpdate,
  type MiniBatchSpec,
} from "../operators/send-changes.ts";
import type { KeyedRowsSpec } from "./one-row-per-key.ts";
import { rankedRow, type RankSpec } from "./ranked-row.ts";

export interface TopNSpec extends KeyedRowsSpec, RankSpec {
  readonly miniBatch: MiniBatchSpec | undefined;
}

interface HoldingSpec extends TopNSpec {
  readonly form: RowForm;
}

/** Folding compares a partition's top rows before and after each batch, which pays only while they are few. */
const MOST_FOLDED = 128;

const ROW = code`row`;

export function topN(spec: TopNSpec): Code {
  return operatorFunction(spec, [spec.input], topNBody(spec));
}

function topNBody(spec: TopNSpec): Code {
  if (spec.rankFunction !== "ROW_NUMBER") return withTies(spec);
  const { row, updating } = spec.input;
  const miniBatch = spec.last <= MOST_FOLDED ? spec.miniBatch : undefined;
  // Retractions are looked up by their values, and places that shift at once send each row many times.
  const readsOften = updating || (miniBatch === undefined && showsPlaces(spec));
  const holding = { ...spec, form: readsOften ? plainForm(row) : compactForm(row, spec.compared) };
  return miniBatch ? foldingChanges(holding, miniBatch) : atOnce(holding);
}

/** The container of a partition's rows, and the statements that change `rows`, one of those. */
function containerOf({ input, compare, last, form }: HoldingSpec): Container {
  if (input.updating) return { ...orderedBagOf(hashableRow(input.row), compare), add: code`rows.add(row)` };
  const bounded = last !== Infinity;
  return {
    ...sortedListOf(form, compare),
    add: code`rows.add(${form.hold(ROW)})`,
    reject:
      bounded &&
      block`const worst = rows.get(${last - 1});
      if (worst !== undefined && ${compare}(row, worst) >= 0) return;`,
    trim: bounded && block`rows.removeAt(${last});`,
  };
}

interface Container extends Creatable {
  /** Gives the row's position. */
  readonly add: Code;
  readonly reject?: Code | false;
  readonly trim?: Code | false;
}

/** Of equal rows the last one goes, which moves the fewest others. */
const REMOVE = code`rows.remove(row, "newest")`;

function atOnce(spec: HoldingSpec): Code {
  const { input, key } = spec;
  const container = containerOf(spec);
  const { added, removed } = showsPlaces(spec) ? changesByPlace(spec) : changesAtEdges(spec);
  const retraction = block`if (${IS_RETRACTION}) {
      if (rows === undefined) return;
      const position = ${REMOVE};
      if (position < 0) return;
      if (rows.length === 0) partitions.delete(key);
      ${removed}
      return;
    }`;
  return block`const partitions = ${declareState("partitions", key, container)};
    return (${rowParameters(input)}) => {
      const key = ${key.of(ROW)};
      let rows = partitions.get(key);
      ${input.updating && retraction}
      if (rows === undefined) partitions.set(key, (rows = ${container.initial}));
      ${container.reject}
      const position = ${container.add};
      ${added}
      ${container.trim}
    };`;
}

/** Whether a change is an update of a place, and not rows leaving and entering. */
function showsPlaces({ outputsRank, first, last }: TopNSpec): boolean {
  return outputsRank || (first === last && first > 1);
}

/** What to send once a row has been added at `position`, or removed from it. */
interface Changes {
  readonly added: Code;
  readonly removed: Code;
}

function firstShown({ first }: TopNSpec): Code {
  return first === 1 ? code`position` : code`Math.max(position, ${first - 1})`;
}

/** Every place from the change down gets another row. */
function changesByPlace(spec: HoldingSpec): Changes {
  const places = (before: Code): Code => block`for (let place = ${firstShown(spec)}; place < ${spec.last}; place++) {
      const before = ${before};
      const after = rows.get(place);
      if (before === undefined && after === undefined) break;
      ${changePlace(spec, code`place + 1`)}
    }`;
  return {
    added: places(code`rows.get(place + 1)`),
    removed: places(code`place === position ? row : rows.get(place - 1)`),
  };
}

/** From `before` to `after`, either of which may be `undefined`. */
function changePlace(spec: HoldingSpec, rank: Code): Code {
  const [before, after] = [withRank(spec, code`before`, rank), withRank(spec, code`after`, rank)];
  return block`if (before !== undefined && after !== undefined) {
      ${sendUpdate(spec, before, after)}
    } else if (after !== undefined) {
      ${send(spec, after, INSERT)}
    }${
      spec.input.updating &&
      block` else if (before !== undefined) {
        ${send(spec, before, DELETE)}
      }`
    }`;
}

/** As `rankedRow`, through a function, since a place may change in any of several ways. */
function withRank(spec: HoldingSpec, held: Code, rank: Code): Code {
  const row = spec.form.rowOf(held);
  if (!spec.outputsRank) return row;
  const { input, output } = spec;
  const ranked = declare(
    variableHint(`ranked ${input.row.name}`),
    (name) => block`function ${name}(row: ${input.row.type}, rank: number): ${output.row.type} {
      return ${rankedRow(spec, ROW, code`rank`)};
    }`,
  );
  return code`${ranked}(${row}, ${rank})`;
}

/** One row leaves the top and one enters it, however many move. */
function changesAtEdges(spec: HoldingSpec): Changes {
  const { form } = spec;
  const exchange = (leaving: Code, entering: Code): Code => block`if (position < ${spec.last}) {
      const leaving = ${leaving};
      const entering = ${entering};
      if (leaving !== undefined) ${send(spec, form.rowOf(code`leaving`), DELETE)}
      if (entering !== undefined) ${send(spec, form.rowOf(code`entering`), INSERT)}
    }`;
  const pulledUp = spec.first === 1 ? ROW : code`position < ${spec.first - 1} ? rows.get(${spec.first - 2}) : row`;
  return {
    added: exchange(code`rows.get(${spec.last})`, code`rows.get(${firstShown(spec)})`),
    removed: exchange(pulledUp, code`rows.get(${spec.last - 1})`),
  };
}

/** A partition that is held back remembers the rows that it last showed. */
function foldingChanges(spec: HoldingSpec, miniBatch: MiniBatchSpec): Code {
  const { input, key } = spec;
  const container = containerOf(spec);
  const partition = record(`top ${input.row.name}`, [
    { name: "rows", ...container },
    { name: "shown", ...optional(listOf({ type: spec.form.type })) },
  ]);
  const top = (rows: Code): Code => code`${runtime("rowsBetween")}(${rows}, ${spec.first - 1}, ${spec.last})`;
  const change = input.updating
    ? block`if (${IS_RETRACTION}) ${REMOVE};
      else ${container.add};
      if (rows.length === 0) partitions.delete(key);`
    : block`${container.add};
      ${container.trim}`;
  return block`const partitions = ${declareState("partitions", key, partition)};
    function publish(partition: ${partition.type}): void {
      const shown = partition.shown ?? [];
      const top = ${top(code`partition.rows`)};
      partition.shown = undefined;
      ${showsPlaces(spec) ? differenceByPlace(spec) : differenceOfSets(spec)}
    }
    ${declareBatch(miniBatch)}
    return (${rowParameters(input)}) => {
      const key = ${key.of(ROW)};
      let partition = partitions.get(key);
      if (partition === undefined) partitions.set(key, (partition = ${partition.initial}));
      const { rows } = partition;
      ${container.reject}
      if (partition.shown === undefined) {
        partition.shown = ${top(code`rows`)};
        batch.hold(partition);
      }
      ${change}
      batch.count();
    };`;
}

function differenceByPlace(spec: HoldingSpec): Code {
  return block`for (let place = 0; place < Math.max(shown.length, top.length); place++) {
      const before = shown[place];
      const after = top[place];
      if (before === after) continue;
      ${changePlace(spec, code`place + ${spec.first}`)}
    }`;
}

function differenceOfSets(spec: HoldingSpec): Code {
  const row = spec.form.rowOf(ROW);
  return block`for (const row of ${runtime("rowsMissingFrom")}(top, shown)) ${send(spec, row, DELETE)}
    for (const row of ${runtime("rowsMissingFrom")}(shown, top)) ${send(spec, row, INSERT)}`;
}

function withTies(spec: TopNSpec): Code {
  const { input, key, first, last, outputsRank } = spec;
  const { type } = input.row;
  const retraction = block`if (${IS_RETRACTION}) {
      if (partition === undefined) return;
      ranks.remove(partition, row);
      if (partition.rows.length === 0) partitions.delete(key);
      return;
    }`;
  return block`const partitions = ${declareState("partitions", key, tiedRows(spec))};
    const ranks = new ${runtime("TiedRanks")}<${type}>({
      dense: ${literal(spec.rankFunction === "DENSE_RANK")},
      first: ${first},
      last: ${last},
      outputsRank: ${literal(outputsRank)},
      updating: ${literal(input.updating)},
      rowType: ${rowKeyType(input.row)},
      compare: ${spec.compare},
    }, (row, rank, kind) => {
      ${!spec.retracts && block`if (kind === ${runtime("UPDATE_BEFORE")}) return;`}
      ${send(spec, rankedRow(spec, ROW, code`rank`), code`kind`)}
    });
    return (${rowParameters(input)}) => {
      const key = ${key.of(ROW)};
      let partition = partitions.get(key);
      ${input.updating && retraction}
      if (partition === undefined) partitions.set(key, (partition = ranks.createPartition()));
      ranks.add(partition, row);
    };`;
}

/** The runtime's `TiedRows`. */
function tiedRows({ input, compare }: TopNSpec): Stored {
  const row = hashableRow(input.row);
  return record(`top ${input.row.name}`, [
    { name: "rows", ...orderedBagOf(row, compare) },
    { name: "leaders", ...optional(sortedListOf(row, compare)) },
  ]);
}
