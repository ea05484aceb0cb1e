// The optimizer's phases, in order. `docs/optimizer.md` says why each is where it is.
import type { Settings } from "../catalog/settings.ts";
import { INSERT_ONLY } from "../plan/changelog-mode.ts";
import { joinTerms } from "../plan/join-terms.ts";
import type { RelNode } from "../plan/rel-node.ts";
import { blockRoots } from "./blocks.ts";
import { inferChangelogModes } from "./changelog/infer.ts";
import { fullChanges } from "./changelog/modes.ts";
import { normalizeChangelogs } from "./changelog/normalize.ts";
import { EXTENSIONS, extended } from "./extensions.ts";
import { hep, once } from "./hep.ts";
import { pushJoinBelowCrossJoin } from "./joins/cross-joins.ts";
import { splitJoinOnOr } from "./joins/disjunctions.ts";
import { enumerateJoinOrders } from "./joins/enumerate.ts";
import { projectJoinKeys } from "./joins/keys.ts";
import { orderJoins } from "./joins/order.ts";
import type { Pass, Phase } from "./phase.ts";
import { BATCH_IMPLEMENTATIONS } from "./physical/batch.ts";
import { COMMON_IMPLEMENTATIONS } from "./physical/common.ts";
import { aggregateLocally, rankLocally, sortLimitLocally } from "./physical/local-phases.ts";
import { STREAM_IMPLEMENTATIONS } from "./physical/stream.ts";
import { pruneColumns } from "./pruning/prune.ts";
import { optional, type RuleSet } from "./rule.ts";
import { removeAggregateOnKey } from "./rules/aggregates.ts";
import {
  filterToCalc,
  mergeCalcs,
  nameComputedKeys,
  projectToCalc,
  pushNamesIntoInput,
  removeIdentityCalc,
} from "./rules/calcs.ts";
import { reduceCondition, reduceProjection, reduceValues } from "./rules/constants.ts";
import { emptyFilter, emptyInput, emptyLimit, emptyUnionInput, joinWithoutMatches } from "./rules/empty.ts";
import {
  mergeFilters,
  pushFilterIntoUnion,
  pushFilterPastAggregate,
  pushFilterPastCorrelate,
  pushFilterPastPartitions,
  pushFilterPastProject,
  pushFilterPastUnnest,
} from "./rules/filters.ts";
import { inferFromDisjunctions, inferFromEqualities } from "./rules/inference.ts";
import {
  mergeFilterIntoJoin,
  pushFilterPastJoin,
  pushJoinCondition,
  simplifyOuterJoin,
  simplifyOuterJoinBelowJoin,
} from "./rules/join-filters.ts";
import { rankFunctionOf, recogniseTopN } from "./rules/ranking.ts";
import { expandMultisetOperation, expandSetOperation, flattenUnions } from "./rules/set-operations.ts";
import { mergeLimitIntoSort, pushLimitPastProject } from "./rules/sorts.ts";
import { splitDistinct } from "./rules/split-distinct.ts";
import { removeWatermark } from "./rules/watermarks.ts";
import { hintScans } from "./scan-hints.ts";
import { shareSubgraphs } from "./share.ts";
import { filterSharedBlocks } from "./shared-filters.ts";
import { decorrelate } from "./subqueries/decorrelate.ts";
import { aggregateWindowsLocally } from "./time/local-windows.ts";
import { volcano } from "./volcano/search.ts";

/** The rules that are not optional bring conditions to the joins and rankings that are recognised by them. */
const PREDICATE_RULES: RuleSet = {
  reduceCondition,
  ...optional({ emptyFilter, emptyLimit, emptyInput, emptyUnionInput, joinWithoutMatches }),
  ...optional({ reduceProjection, reduceValues, simplifyOuterJoin, simplifyOuterJoinBelowJoin }),
  mergeFilters,
  pushFilterPastProject,
  mergeFilterIntoJoin,
  pushFilterPastJoin,
  pushJoinCondition,
  mergeLimitIntoSort,
  pushLimitPastProject,
  ...optional({ pushFilterIntoUnion, pushFilterPastAggregate, pushFilterPastPartitions }),
  ...optional({ pushFilterPastUnnest, flattenUnions }),
};

const CALC_RULES: RuleSet = {
  filterToCalc,
  projectToCalc,
  ...optional({ pushNamesIntoInput, nameComputedKeys }),
  removeIdentityCalc,
  ...optional({ mergeCalcs, reduceProjection }),
};

const WHOLE_PLAN = { blocks: (): Set<RelNode> => new Set() };

const pushPredicates = hep(
  extended(PREDICATE_RULES, ({ rules }) => rules),
  { blocks: (roots) => blockRoots(roots, needsItsFilter) },
);

/** A cross join or an unbounded ranking is too costly to share before each consumer's filter has reached it. */
function needsItsFilter(rel: RelNode): boolean {
  if (rel.kind === "Project") return needsItsFilter(rel.input);
  if (rel.kind === "Over") return rankFunctionOf(rel) !== undefined;
  return rel.kind === "Join" && rel.joinType === "inner" && joinTerms(rel).keys.length === 0;
}

/** From the plan as it was written to the one whose implementations are compared. */
function logicalPhases(expansions: RuleSet, splits: readonly Phase[] = []): Phase[] {
  const allExpansions = extended<RuleSet>({ expandSetOperation, expandMultisetOperation }, (each) => each.expansions);
  const recognitions = extended<RuleSet>({ recogniseTopN }, (each) => each.recognitions);
  return [
    { name: "filter outer rows", run: hep({ pushFilterPastCorrelate }), optional: true },
    { name: "decorrelate", run: (roots) => roots.map(decorrelate) },
    { name: "expand", run: hep({ ...allExpansions, ...expansions }, WHOLE_PLAN) },
    { name: "push predicates", run: pushPredicates },
    { name: "recognise", run: hep(recognitions, WHOLE_PLAN) },
    { name: "infer predicates", run: once({ inferFromDisjunctions, inferFromEqualities }), optional: true },
    { name: "filter shared blocks", run: filterSharedBlocks, optional: true },
    { name: "push predicates again", run: pushPredicates },
    ...splits,
    { name: "make calcs", run: hep({ ...CALC_RULES, ...optional({ removeAggregateOnKey, pushJoinBelowCrossJoin }) }) },
    { name: "order joins", run: orderJoins, optional: true },
    { name: "find join keys", run: hep({ ...optional({ splitJoinOnOr }), projectJoinKeys }) },
    { name: "share", run: shareSubgraphs },
    { name: "prune columns", run: pruneColumns, optional: true },
    { name: "merge calcs", run: hep(CALC_RULES) },
  ];
}

function physicalPhases(implement: Pass): Phase[] {
  const localPhases = { aggregateLocally, aggregateWindowsLocally, rankLocally, sortLimitLocally };
  return [
    { name: "implement", run: implement },
    { name: "tidy", run: hep({ removeIdentityCalc, ...optional({ mergeCalcs }) }) },
    { name: "share exchanges", run: shareSubgraphs },
    { name: "add running filters", run: once(extended<RuleSet>({}, (each) => each.filters)), optional: true },
    { name: "add local phases", run: hep(localPhases), optional: true },
    { name: "hint scans", run: hintScans, optional: true },
  ];
}

const implementStream = volcano({
  explorations: () => ({}),
  implementations: [...EXTENSIONS.map(({ stream = {} }) => stream), STREAM_IMPLEMENTATIONS, COMMON_IMPLEMENTATIONS],
  changesOf: fullChanges,
});

const implementBatch = volcano({
  explorations: (blocks, { settings }) => ({ enumerateJoinOrders: enumerateJoinOrders(blocks, settings) }),
  implementations: [...EXTENSIONS.map(({ batch = {} }) => batch), BATCH_IMPLEMENTATIONS, COMMON_IMPLEMENTATIONS],
  changesOf: () => INSERT_ONLY,
});

export const PROGRAMS: Readonly<Record<Settings["mode"], readonly Phase[]>> = {
  streaming: [
    { name: "normalize changelogs", run: normalizeChangelogs },
    ...logicalPhases({}, [{ name: "split distinct", run: once({ splitDistinct }), optional: true }]),
    ...physicalPhases(implementStream),
    { name: "infer changelog modes", run: inferChangelogModes },
  ],
  batch: [...logicalPhases({ removeWatermark }), ...physicalPhases(implementBatch)],
};
