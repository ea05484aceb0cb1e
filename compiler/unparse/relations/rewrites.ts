// The nodes that Flink's SQL has no clause for, as plans of nodes that it has.
import { notNull, sql } from "../../../runtime/types/data-type.ts";
import { numberLiteral } from "../../functions/literals.ts";
import { filter, project, selectFields } from "../../plan/builders.ts";
import type { Expand, Union } from "../../plan/logical/common.ts";
import type { Over, Rank, Sort } from "../../plan/logical/relational.ts";
import type { RelNode } from "../../plan/rel-node.ts";
import { and, inputRef, predicate } from "../../plan/rex.ts";

const RANK = { name: "rank", type: notNull(sql.BIGINT) };

/** A ranking function and a filter on it. */
export function rankAsOver(rel: Omit<Rank, "fields">): RelNode {
  const { input, rankFunction, partitionKeys, collation, first, last, outputsRank, span } = rel;
  const frame = { unit: "ROWS", start: "unbounded", end: 0 } as const;
  const calls = [{ name: rankFunction, type: RANK.type, operands: [], distinct: false, frame, span }];
  const over: Over = { kind: "Over", fields: [...input.fields, RANK], input, partitionKeys, collation, calls, span };
  const rank = inputRef(over.fields, input.fields.length);
  const bounds = [
    ...(first > 1 ? [predicate(">=", rank, numberLiteral(String(first), span))] : []),
    ...(last < Infinity ? [predicate("<=", rank, numberLiteral(String(last), span))] : []),
  ];
  const kept = filter(over, and(bounds));
  return outputsRank ? kept : selectFields(kept, [...input.fields.keys()]);
}

/** OFFSET without LIMIT. */
export function offsetAsRank(rel: Sort): Sort {
  const { input, collation, offset, span } = rel;
  const terms = { partitionKeys: [], collation, first: offset + 1, last: Infinity, outputsRank: false };
  return { ...rel, offset: 0, input: rankAsOver({ kind: "Rank", input, rankFunction: "ROW_NUMBER", ...terms, span }) };
}

export function expandAsUnion({ input, fields, projections }: Expand): Union {
  return { kind: "Union", fields, inputs: projections.map((expressions) => project(input, expressions)) };
}
