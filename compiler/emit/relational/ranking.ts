// The nodes that choose among their input's rows, or put them in order.
import { firstOfKey } from "../../../templates/aggregates/group-aggregate.ts";
import { code, type Code } from "../../../templates/code/index.ts";
import { rowComparator } from "../../../templates/keys/comparator.ts";
import { rowKey } from "../../../templates/keys/key.ts";
import { sameFields } from "../../../templates/keys/row-identity.ts";
import { localTopN } from "../../../templates/ranking/local-top-n.ts";
import {
  bestRow,
  changelogNormalize,
  dropUpdateBefore,
  upsertMaterialize,
  type KeyedRowsSpec,
} from "../../../templates/ranking/one-row-per-key.ts";
import { rankedRow, type RankSpec } from "../../../templates/ranking/ranked-row.ts";
import {
  fullSort,
  limit,
  localSortLimit,
  sortedRank,
  sortLimit,
  type SortSpec,
} from "../../../templates/ranking/sorts.ts";
import { topN } from "../../../templates/ranking/top-n.ts";
import { pickedType } from "../../../templates/rows/row-shape.ts";
import type { RelOf } from "../../plan/rel-node.ts";
import type { EmitEnvironment, Emitters } from "../emitter.ts";
import { changing, emitted } from "./specs.ts";

type KeyedKind = "Deduplicate" | "ChangelogNormalize" | "UpsertMaterialize";
type RankKind = "TopN" | "LocalTopN" | "SortedRank";
type SortKind = "FullSort" | "SortLimit" | "LocalSortLimit";

export const RANKING_EMITTERS: Emitters<KeyedKind | RankKind | SortKind | "Limit" | "DropUpdateBefore"> = {
  TopN(rel, environment) {
    const spec = { ...changing(rel, rankSpec(rel, environment)), miniBatch: rel.miniBatch };
    if (rel.rankFunction !== "ROW_NUMBER" || rel.last !== 1 || spec.input.updating) return emitted(spec, topN);
    const stays = (held: Code, row: Code): Code => code`${spec.compare}(${held}, ${row}) <= 0`;
    return emitted({ ...spec, stays, outputOf: (row: Code) => rankedRow(spec, row, code`1`) }, bestRow);
  },
  LocalTopN: (rel, environment) => emitted(rankSpec(rel, environment, "prerank"), localTopN),
  Deduplicate(rel, environment) {
    const spec = keyedSpec(rel, environment, "deduplicate");
    if (rel.keep === "first") return emitted(spec, () => firstOfKey(spec, spec.input, spec.key, (_, row) => row));
    const stays = (held: Code, row: Code): Code => sameFields(spec.input.row, rel.compared, held, row);
    return emitted({ ...spec, stays, miniBatch: rel.miniBatch, outputOf: (row: Code) => row }, bestRow);
  },
  ChangelogNormalize: (rel, environment) => emitted(keyedSpec(rel, environment, "normalize"), changelogNormalize),
  UpsertMaterialize: (rel, environment) => emitted(keyedSpec(rel, environment, "materialize"), upsertMaterialize),
  DropUpdateBefore(_, environment) {
    const input = environment.input(0);
    return emitted(environment.spec("upsert", input.row), (spec) => dropUpdateBefore(spec, input));
  },
  SortedRank: (rel, environment) => emitted(rankSpec(rel, environment), sortedRank),
  FullSort: (rel, environment) => emitted(sortSpec(rel, environment), fullSort),
  SortLimit: (rel, environment) =>
    emitted(sortSpec(rel, environment), (spec) => sortLimit(spec, rel.offset, rel.fetch)),
  LocalSortLimit: (rel, environment) =>
    emitted(sortSpec(rel, environment, "presort"), (spec) => localSortLimit(spec, rel.fetch)),
  Limit(rel, environment) {
    const input = environment.input(0);
    return emitted(environment.spec("limit", input.row), (spec) => limit(spec, input, rel.offset, rel.fetch));
  },
};

function keyedSpec(rel: RelOf<KeyedKind>, environment: EmitEnvironment, verb: string): KeyedRowsSpec {
  const input = environment.input(0);
  return { ...changing(rel, environment.spec(verb, input.row)), input, key: rowKey(input.row, rel.keys) };
}

function rankSpec(rel: RelOf<RankKind>, environment: EmitEnvironment, verb = "rank"): RankSpec {
  const { rankFunction, first, last, outputsRank } = rel;
  const input = environment.input(0);
  const compared = [...new Set(rel.collation.map(({ index }) => index))];
  return {
    ...environment.spec(verb, outputsRank ? undefined : input.row),
    input,
    key: rowKey(input.row, rel.partitionKeys),
    compare: rowComparator({ ...input.row, type: pickedType(input.row, compared) }, rel.collation),
    compared,
    rankFunction,
    first,
    last,
    outputsRank,
  };
}

function sortSpec(rel: RelOf<SortKind>, environment: EmitEnvironment, verb = "sort"): SortSpec {
  const input = environment.input(0);
  return { ...environment.spec(verb, input.row), input, compare: rowComparator(input.row, rel.collation) };
}
