import { at } from "../../../runtime/types/at.ts";
import type { FrameBound, OverCall } from "../aggregate-call.ts";
import type { JoinType, OverTerms, RankTerms, RelationalRel } from "../logical/relational.ts";
import type { AggregateTerms, JoinTerms, MiniBatch, PhysicalRelationalRel } from "../physical/relational.ts";
import type { BinaryRel, SingleRel } from "../rel-node.ts";
import { and, inputRef, isLiteral, predicate } from "../rex.ts";
import type { Collation } from "../traits.ts";
import { uniqueNames } from "../../../runtime/types/unique-names.ts";
import { spellAggregate, spellAliased, spellCollation, spellFields, spellRex } from "./spell.ts";
import type { Describers, Terms } from "./terms.ts";

const JOIN_NAMES: Readonly<Record<JoinType, string>> = {
  inner: "InnerJoin",
  left: "LeftOuterJoin",
  right: "RightOuterJoin",
  full: "FullOuterJoin",
  semi: "LeftSemiJoin",
  anti: "LeftAntiJoin",
};

export const RELATIONAL_DESCRIBERS: Describers<(RelationalRel | PhysicalRelationalRel)["kind"]> = {
  Filter: ({ input, condition }) => ({ condition: spellRex(condition, input.fields) }),
  Project: ({ input, fields, expressions }) => ({
    select: spellAliased(
      expressions.map((rex) => spellRex(rex, input.fields)),
      fields,
    ),
  }),
  Join: ({ left, right, joinType, condition }) => ({
    condition: spellRex(condition, uniqueNames([...left.fields, ...right.fields])),
    joinType,
  }),
  Correlate: ({ correlation, joinType }) => ({ correlation: `$cor${correlation}`, joinType }),
  Aggregate: aggregateTerms,
  SetOperation: ({ operator, all }) => ({ operator, all: String(all) }),
  Sort: sortTerms,
  Over: overTerms,
  Rank: rankTerms,

  Exchange: ({ input, distribution }) => ({
    distribution:
      distribution.kind === "hash"
        ? `hash[${spellFields(distribution.keys, input.fields).join(", ")}]`
        : distribution.kind,
  }),
  Limit: sortTerms,
  LocalAggregate: ({ input, keys, calls }) => ({
    groupBy: spellFields(keys, input.fields),
    fold: calls.map((call) => spellAggregate(call, input.fields)),
  }),
  GroupAggregate: (rel) => ({ ...aggregateTerms(rel), ...miniBatchTerms(rel.miniBatch) }),
  StreamJoin: (rel) => ({
    ...joinTerms(rel),
    leftUpsertKey: spellFields(rel.leftUpsertKey ?? [], rel.left.fields),
    rightUpsertKey: spellFields(rel.rightUpsertKey ?? [], rel.right.fields),
  }),
  TopN: (rel) => ({ ...rankTerms(rel), ...miniBatchTerms(rel.miniBatch) }),
  Deduplicate: (rel) => ({ keep: rel.keep, ...keyTerms(rel), ...miniBatchTerms(rel.miniBatch) }),
  UpdatingOver: overTerms,
  ChangelogNormalize: keyTerms,
  UpsertMaterialize: keyTerms,
  DropUpdateBefore: () => ({}),

  HashAggregate: aggregateTerms,
  SortAggregate: aggregateTerms,
  HashJoin: (rel) => ({ ...joinTerms(rel), build: rel.build }),
  SortMergeJoin: joinTerms,
  NestedLoopJoin: (rel) => ({ ...joinTerms(rel), build: rel.build }),
  FullSort: sortTerms,
  SortLimit: sortTerms,
  LocalSortLimit: sortTerms,
  LocalTopN: rankTerms,
  SortedOver: overTerms,
  SortedRank: rankTerms,
};

export function aggregateTerms({ input, fields, groupKeys, calls }: SingleRel & AggregateTerms): Terms {
  const groupBy = spellFields(groupKeys, input.fields);
  return {
    groupBy,
    select: spellAliased([...groupBy, ...calls.map((call) => spellAggregate(call, input.fields))], fields),
  };
}

export function joinTerms({ left, right, joinType, keys, residual }: BinaryRel & JoinTerms): Terms {
  const both = uniqueNames([...left.fields, ...right.fields]);
  const equalities = keys.map((key) =>
    predicate(
      key.nullsMatch ? "IS NOT DISTINCT FROM" : "=",
      inputRef(both, key.left),
      inputRef(both, left.fields.length + key.right),
    ),
  );
  const condition = and([...equalities, residual]);
  return { joinType: JOIN_NAMES[joinType], where: isLiteral(condition, true) ? "true" : spellRex(condition, both) };
}

export function overTerms({ input, fields, partitionKeys, collation, calls }: SingleRel & OverTerms): Terms {
  const spell = (call: OverCall, index: number): string => {
    const { unit, start, end } = call.frame;
    const frame = `${unit} BETWEEN ${spellBound(start, "PRECEDING")} AND ${spellBound(end, "FOLLOWING")}`;
    return `${spellAggregate(call, input.fields)} ${frame} AS ${at(fields, input.fields.length + index).name}`;
  };
  return {
    partitionBy: spellFields(partitionKeys, input.fields),
    orderBy: spellCollation(collation, input.fields),
    calls: calls.map(spell),
  };
}

function spellBound(bound: FrameBound, unboundedSide: string): string {
  if (bound === "unbounded") return `UNBOUNDED ${unboundedSide}`;
  if (bound === 0) return "CURRENT ROW";
  return bound < 0 ? `${-bound} PRECEDING` : `${bound} FOLLOWING`;
}

export function rankTerms({
  input,
  fields,
  rankFunction,
  first,
  last,
  partitionKeys,
  collation,
}: SingleRel & RankTerms): Terms {
  return {
    rankType: rankFunction,
    rankRange: `rankStart=${first}, rankEnd=${last}`,
    partitionBy: spellFields(partitionKeys, input.fields),
    orderBy: spellCollation(collation, input.fields),
    select: fields.map(({ name }) => name),
  };
}

function sortTerms(rel: SingleRel & { collation?: Collation; offset?: number; fetch?: number | undefined }): Terms {
  return {
    orderBy: spellCollation(rel.collation ?? [], rel.input.fields),
    offset: rel.offset !== 0 && rel.offset,
    fetch: rel.fetch,
  };
}

function keyTerms({ input, keys }: SingleRel & { readonly keys: readonly number[] }): Terms {
  return { key: spellFields(keys, input.fields) };
}

function miniBatchTerms(miniBatch: MiniBatch | undefined): Terms {
  return { miniBatch: miniBatch?.size };
}
