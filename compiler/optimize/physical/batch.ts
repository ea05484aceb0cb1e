import { at } from "../../../runtime/types/at.ts";
import type { Settings } from "../../catalog/settings.ts";
import { unboundedSourceInBatch, updatingSourceInBatch } from "../../diagnostics/catalogue/optimize.ts";
import { unsupported } from "../../diagnostics/diagnostic.ts";
import { isUpdating } from "../../plan/changelog-mode.ts";
import type { Aggregate, Over, Rank } from "../../plan/logical/relational.ts";
import { isSubset } from "../../plan/metadata/keys.ts";
import { estimatedBytes } from "../../plan/metadata/rows.ts";
import type { PhysicalRel } from "../../plan/rel-node.ts";
import { inputRefs, TRUE } from "../../plan/rex.ts";
import {
  ANY_TRAITS,
  ascending,
  BROADCAST,
  partitionedBy,
  renumberTraits,
  SINGLE,
  type Collation,
  type Traits,
} from "../../plan/traits.ts";
import { isOrdered } from "../../types/families.ts";
import { implementation, type Candidate, type Implementations } from "../volcano/implementation.ts";
import { joinedTraits, shuffledSides, splitCondition, type KeyedJoin } from "./joins.ts";

type Side = "left" | "right";

/** Where costs are equal, the side written last is the one that is held. */
const SIDES: readonly Side[] = ["right", "left"];

/** Each key that is tried alone is another set of traits for every node below to be planned with. */
const MOST_KEYS_TRIED_ALONE = 6;

const boundedScan = implementation("TableScan", (rel) => {
  const name = at(rel.table.path, 2);
  if (!rel.abilities.bounded) throw unboundedSourceInBatch(rel.span, name);
  if (isUpdating(rel.abilities.changes)) throw updatingSourceInBatch(rel.span, name);
  return [{ rel }];
});

const join = implementation("Join", (rel, { required, settings }) => {
  const keyed = splitCondition(rel);
  const hinted = SIDES.filter((side) => side === rel.broadcast && broadcastSides(keyed, side));
  if (keyed.keys.length === 0) return (hinted.length > 0 ? hinted : SIDES).map((build) => nestedLoopJoin(keyed, build));
  if (hinted.length > 0) return hinted.flatMap((build) => broadcastHashJoin(keyed, build));
  const small = SIDES.filter((side) => estimatedBytes(rel[side]) <= settings.broadcastBytes);
  const sortable = keyed.keys.every(({ left }) => isOrdered(at(rel.left.fields, left).type));
  return enabled(settings, [
    { names: ["HashJoin", "ShuffleHashJoin"], offers: SIDES.map((build) => shuffledHashJoin(keyed, build, required)) },
    { names: ["HashJoin", "BroadcastHashJoin"], offers: small.flatMap((build) => broadcastHashJoin(keyed, build)) },
    { names: ["SortMergeJoin"], offers: sortable ? [sortMergeJoin(keyed, required)] : [] },
  ]);
});

function shuffledHashJoin(keyed: KeyedJoin, build: Side, required: Traits): Candidate {
  const rel: PhysicalRel = { ...keyed, kind: "HashJoin", build };
  return { rel, requires: shuffledSides(keyed), delivers: joinedTraits(keyed, required) };
}

function broadcastHashJoin(keyed: KeyedJoin, build: Side): Candidate[] {
  const requires = broadcastSides(keyed, build);
  return requires ? [{ rel: { ...keyed, kind: "HashJoin", build }, requires }] : [];
}

function sortMergeJoin(keyed: KeyedJoin, required: Traits): Candidate {
  const rel: PhysicalRel = { ...keyed, kind: "SortMergeJoin" };
  return { rel, requires: shuffledSides(keyed, true), delivers: joinedTraits(keyed, required, true) };
}

function nestedLoopJoin(keyed: KeyedJoin, build: Side): Candidate {
  const rel: PhysicalRel = { ...keyed, kind: "NestedLoopJoin", build };
  const requires = broadcastSides(keyed, build);
  return requires ? { rel, requires } : { rel, requires: [SINGLE, SINGLE], delivers: SINGLE };
}

/** A side can be copied to every thread only if none of its rows is ever emitted for itself, as a padded row is. */
function broadcastSides({ joinType }: KeyedJoin, build: Side): Traits[] | undefined {
  if (build === "left") return joinType === "inner" || joinType === "right" ? [BROADCAST, ANY_TRAITS] : undefined;
  return joinType === "right" || joinType === "full" ? undefined : [ANY_TRAITS, BROADCAST];
}

const aggregate = implementation("Aggregate", (rel, { required, settings }) => {
  const keys = rel.groupKeys.map((_, index) => index);
  const sortable = keys.length > 0 && keys.every((key) => isOrdered(at(rel.fields, key).type));
  const spreads = groupingSpreads(keys);
  const order = groupingOrder(keys, required.collation);
  return enabled(settings, [
    { names: ["HashAgg"], offers: spreads.map((by) => grouping(rel, "HashAggregate", partitionedBy(by))) },
    {
      names: ["SortAgg"],
      offers: sortable ? [...spreads, []].map((by) => grouping(rel, "SortAggregate", partitionedBy(by, order))) : [],
    },
  ]);
});

function grouping(rel: Aggregate, kind: "HashAggregate" | "SortAggregate", delivers: Traits): Candidate {
  return { rel: { ...rel, kind }, requires: [renumberTraits(delivers, (key) => at(rel.groupKeys, key))], delivers };
}

/** Any one key brings a group's rows together too, and the input may be spread by it already. */
function groupingSpreads(keys: readonly number[]): (readonly number[])[] {
  return keys.length > 1 && keys.length <= MOST_KEYS_TRIED_ALONE ? [keys, ...keys.map((key) => [key])] : [keys];
}

/** Any order of all the keys keeps a group's rows adjacent, so it starts with the one that the consumer wants. */
function groupingOrder(keys: readonly number[], wanted: Collation): Collation {
  const first = wanted.map(({ index }) => index);
  if (!isSubset(first, keys)) return keys.map(ascending);
  return [...wanted, ...keys.filter((key) => !first.includes(key)).map(ascending)];
}

/** ORDER BY is only a requirement on its input. The sort itself is an enforcer, left out if the order already holds. */
const sort = implementation("Sort", ({ input, fields, span, label, collation, offset, fetch }) => {
  const common = { input, fields, span, label };
  const sorted = partitionedBy([], collation);
  const rel: PhysicalRel =
    fetch === undefined && offset === 0
      ? { kind: "Calc", ...common, condition: TRUE, expressions: inputRefs(input.fields) }
      : { kind: "Limit", ...common, offset, fetch };
  const ofSortedInput: Candidate = { rel, requires: [sorted], delivers: sorted };
  if (fetch === undefined || collation.length === 0) return [ofSortedInput];
  const heap: PhysicalRel = { kind: "SortLimit", ...common, collation, offset, fetch };
  return [{ rel: heap, requires: [SINGLE], delivers: sorted }, ofSortedInput];
});

const sortedPartitions = implementation(["Over", "Rank"], (logical) => {
  const { partitionKeys, collation } = logical;
  if (!partitionKeys.every((key) => isOrdered(at(logical.fields, key).type))) return [hashedPartitions(logical)];
  const order = [...partitionKeys.map(ascending), ...collation];
  const rel: PhysicalRel =
    logical.kind === "Over" ? { ...logical, kind: "SortedOver" } : { ...logical, kind: "SortedRank" };
  return [partitionKeys, []].map((by) => ({
    rel,
    requires: [partitionedBy(by, order)],
    delivers: partitionedBy(by, order),
  }));
});

/** Maps cannot be sorted. A stream's TopN hashes them instead, and only inserts if it merely numbers the rows. */
function hashedPartitions(rel: Over | Rank): Candidate {
  if (rel.kind === "Over" || rel.rankFunction !== "ROW_NUMBER" || rel.collation.length > 0)
    throw unsupported(rel.span, "PARTITION BY a MAP or MULTISET in batch mode");
  return { rel: { ...rel, kind: "TopN", miniBatch: undefined }, requires: [partitionedBy(rel.partitionKeys)] };
}

/** The candidates of one algorithm, and the names by which `table.exec.disabled-operators` knows it. */
interface Algorithm {
  readonly names: readonly string[];
  readonly offers: readonly Candidate[];
}

function enabled({ disabledOperators }: Settings, algorithms: readonly Algorithm[]): Candidate[] {
  const allowed = algorithms.filter(({ names }) => !names.some((name) => disabledOperators.includes(name)));
  const offers = allowed.flatMap((algorithm) => algorithm.offers);
  return offers.length > 0 ? offers : algorithms.flatMap((algorithm) => algorithm.offers);
}

export const BATCH_IMPLEMENTATIONS: Implementations = { boundedScan, join, aggregate, sort, sortedPartitions };
