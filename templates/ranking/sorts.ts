// Sorting, limiting and ranking input that only inserts.
import { block, chain, code, runtime, type Code } from "../code/index.ts";
import { retainRow } from "../keys/retain.ts";
import { CONTEXT, operatorFunction, type OperatorSpec } from "../operators/operator-function.ts";
import { atEnd, PAUSE } from "../operators/send-changes.ts";
import type { Edge } from "../rows/row-shape.ts";
import { rankedRow, type RankSpec } from "./ranked-row.ts";

export interface SortSpec extends OperatorSpec {
  readonly input: Edge;
  readonly compare: Code;
}

const ROW = code`row`;

export function fullSort(spec: SortSpec): Code {
  const { input, compare } = spec;
  return operatorFunction(
    spec,
    [input],
    block`const rows = ${runtime("rowBuffer")}<${input.row.type}>(${CONTEXT}, "rows");
    ${atEnd(block`${sendAll(code`rows.sort(${compare})`)}
      rows.length = 0;`)}
    return (row) => {
      rows.push(${retainRow(input.row, ROW)});
    };`,
  );
}

export function sortLimit(spec: SortSpec, offset: number, fetch: number): Code {
  return operatorFunction(spec, [spec.input], firstRows(spec, offset, fetch));
}

/** Before an Exchange. With one copy there is nothing to gain. */
export function localSortLimit(spec: SortSpec, fetch: number): Code {
  return operatorFunction(
    spec,
    [spec.input],
    block`if (${CONTEXT}.share.count === 1) return next;
    ${firstRows(spec, 0, fetch)}`,
  );
}

function firstRows({ input, compare }: SortSpec, offset: number, fetch: number): Code {
  return block`const first = new ${runtime("FirstRows")}(${CONTEXT}, ${offset + fetch}, ${compare});
    ${atEnd(sendAll(offset > 0 ? code`first.drain().slice(${offset})` : code`first.drain()`))}
    return (row) => {
      if (first.admits(row)) first.add(${retainRow(input.row, ROW)});
    };`;
}

function sendAll(rows: Code): Code {
  return block`for (const row of ${rows}) {
      next(row);
      ${PAUSE}
    }`;
}

export function limit(spec: OperatorSpec, input: Edge, offset: number, fetch: number | undefined): Code {
  const end = fetch === undefined ? undefined : offset + fetch;
  return operatorFunction(
    spec,
    [input],
    block`const taken = ${runtime("operatorState")}(${CONTEXT}, "count", { count: 0 });
    ${end !== undefined && block`if (taken.count >= ${end}) ${CONTEXT}.stopInput();`}
    return (row) => {
      const count = ++taken.count;
      ${end !== undefined && block`if (count > ${end}) return;`}
      ${offset > 0 && block`if (count > ${offset}) `}next(row);
      ${end !== undefined && block`if (count === ${end}) ${CONTEXT}.stopInput();`}
    };`,
  );
}

/** For input that is sorted by partition, and then by rank. */
export function sortedRank(spec: RankSpec): Code {
  const { input, key, compare, rankFunction, first, last } = spec;
  const newRank = rankFunction === "RANK" ? block`rank = count;` : block`rank++;`;
  const kept = [code`rank >= ${first}`, ...(last === Infinity ? [] : [code`rank <= ${last}`])];
  return operatorFunction(
    spec,
    [input],
    block`let previous: ${input.row.type} | undefined;
    let rank = 0;
    ${rankFunction === "RANK" && block`let count = 0;`}
    return (row) => {
      if (previous === undefined || !${key.keyType}.equal(${key.of(code`previous`)}, ${key.of(ROW)})) {
        rank = ${rankFunction === "RANK" && block`count = `}1;
      } else {
        ${rankFunction === "RANK" && block`count++;`}
        ${rankFunction !== "ROW_NUMBER" && block`if (${compare}(previous, row) !== 0) `}${newRank}
      }
      previous = row;
      if (${chain("&&", kept)}) next(${rankedRow(spec, ROW, code`rank`)});
    };`,
  );
}
