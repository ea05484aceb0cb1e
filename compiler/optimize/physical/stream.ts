import { unboundedSort } from "../../diagnostics/catalogue/optimize.ts";
import { isUpdating } from "../../plan/changelog-mode.ts";
import { joinTerms } from "../../plan/join-terms.ts";
import type { Rank } from "../../plan/logical/relational.ts";
import { isSubset } from "../../plan/metadata/keys.ts";
import type { TopN } from "../../plan/physical/relational.ts";
import type { RelNode } from "../../plan/rel-node.ts";
import { clockOf } from "../../plan/time/time-attributes.ts";
import { partitionedBy, SINGLE } from "../../plan/traits.ts";
import { implementation, type Implementations } from "../volcano/implementation.ts";
import { joinedTraits, shuffledSides, splitCondition } from "./joins.ts";

/** A join on some of the keys has brought each group's rows together already. */
const groupAggregate = implementation("Aggregate", (rel, { settings }) => {
  const { input, groupKeys } = rel;
  const parts = joinKeysIn(input).filter((keys) => keys.length < groupKeys.length && isSubset(keys, groupKeys));
  return [groupKeys, ...parts].map((spreadKeys) => ({
    rel: { ...rel, kind: "GroupAggregate", spreadKeys, miniBatch: settings.miniBatch },
    requires: [partitionedBy(spreadKeys)],
    delivers: partitionedBy(spreadKeys.map((key) => groupKeys.indexOf(key))),
  }));
});

/** The fields that hold each side's keys, if the rows come from a join. */
function joinKeysIn(rel: RelNode): number[][] {
  if (rel.kind === "Calc") {
    const sources = rel.expressions.map((rex) => (rex.kind === "InputRef" ? rex.index : undefined));
    return joinKeysIn(rel.input).map((keys) => keys.map((key) => sources.indexOf(key)));
  }
  const keys = rel.kind === "Join" ? joinTerms(rel).keys : [];
  if (rel.kind !== "Join" || keys.length === 0) return [];
  return [keys.map(({ left }) => left), keys.map(({ right }) => right + rel.left.fields.length)];
}

/** The upsert keys depend on the plans of the inputs, and are filled in with the changelog modes. */
const streamJoin = implementation("Join", (rel, { required }) => {
  const join = splitCondition(rel);
  return [
    {
      rel: { ...join, kind: "StreamJoin", leftUpsertKey: undefined, rightUpsertKey: undefined },
      requires: shuffledSides(join),
      delivers: joinedTraits(join, required),
    },
  ];
});

const rank = implementation("Rank", (rel, { settings, changesOf }) => {
  const { input, fields, span, label, partitionKeys: keys } = rel;
  const { miniBatch } = settings;
  const keep = isUpdating(changesOf(input)) ? undefined : keptArrival(rel);
  const compared = [...input.fields.keys()].filter((field) => clockOf(input, field) !== "processing");
  return [
    {
      rel: keep
        ? { kind: "Deduplicate", input, fields, span, label, keys, keep, compared, miniBatch }
        : { ...rel, kind: "TopN", miniBatch },
      requires: [partitionedBy(keys)],
      delivers: partitionedBy(keys),
    },
  ];
});

/** Which row to arrive a ranking keeps, if it keeps just one for each key and its order is that of arrival. */
function keptArrival({ input, rankFunction, collation, last, outputsRank }: Rank): "first" | "last" | undefined {
  const [key, ...others] = collation;
  if (rankFunction !== "ROW_NUMBER" || last !== 1 || outputsRank || others.length > 0) return undefined;
  if (key === undefined) return "first";
  if (clockOf(input, key.index) !== "processing") return undefined;
  return key.descending ? "last" : "first";
}

/** The first rows so far are a Top-N of one partition. Without a limit, any new row could come before all the others. */
const limit = implementation("Sort", (rel, { settings, changesOf }) => {
  const { input, fields, span, label, collation, offset, fetch } = rel;
  if (fetch === undefined && offset === 0) throw unboundedSort(span);
  const traits = { requires: [SINGLE], delivers: SINGLE };
  if (collation.length === 0 && !isUpdating(changesOf(input)))
    return [{ rel: { kind: "Limit", input, fields, span, label, offset, fetch }, ...traits }];
  const topN: TopN = {
    kind: "TopN",
    input,
    fields,
    span,
    label,
    rankFunction: "ROW_NUMBER",
    partitionKeys: [],
    collation,
    first: offset + 1,
    last: offset + (fetch ?? Infinity),
    outputsRank: false,
    miniBatch: settings.miniBatch,
  };
  return [{ rel: topN, ...traits }];
});

const updatingOver = implementation("Over", (rel) => [
  {
    rel: { ...rel, kind: "UpdatingOver" },
    requires: [partitionedBy(rel.partitionKeys)],
    delivers: partitionedBy(rel.partitionKeys),
  },
]);

const changelogNormalize = implementation("ChangelogNormalize", (rel) => [
  { rel, requires: [partitionedBy(rel.keys)], delivers: partitionedBy(rel.keys) },
]);

/** State is spread by its key, or by a part that the node records, so that it can be spread anew. */
export const STREAM_IMPLEMENTATIONS: Implementations = {
  groupAggregate,
  streamJoin,
  rank,
  limit,
  updatingOver,
  changelogNormalize,
};
