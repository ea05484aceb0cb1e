import type { PlannerExtension } from "../extension.ts";
import { optional } from "../rule.ts";
import { TIME_BEHAVIOURS } from "./changelog.ts";
import { fuseWindowIntoAggregate } from "./fuse-windows.ts";
import { dependsOnTime, timeJoin } from "./joins.ts";
import { timeDeduplicate, timeSort } from "./ordering.ts";
import { splitOverByFrame, timeOver } from "./over.ts";
import { filterByPeaks } from "./peaks.ts";
import { TIME_PRUNERS } from "./pruners.ts";
import {
  pushFilterIntoTemporalJoin,
  pushFilterIntoWindowAggregate,
  pushFilterIntoWindowTable,
} from "./push-filters.ts";
import { liftFilterFromVersions, projectTemporalJoinKey } from "./temporal-join-rules.ts";
import { temporalJoin } from "./temporal-joins.ts";
import { assignWindows, groupWindowAggregate, perWindowAggregate, windowRank } from "./windows.ts";

export const TIME_PLANNER: PlannerExtension = {
  expansions: { fuseWindowIntoAggregate },
  rules: { pushFilterIntoTemporalJoin, ...optional({ pushFilterIntoWindowTable, pushFilterIntoWindowAggregate }) },
  recognitions: {
    fuseWindowIntoAggregate,
    splitOverByFrame,
    liftFilterFromVersions,
    projectTemporalJoinKey,
  },
  pruners: TIME_PRUNERS,
  pinsJoin: dependsOnTime,
  stream: {
    assignWindows,
    groupWindowAggregate,
    perWindowAggregate,
    windowRank,
    timeJoin,
    temporalJoin,
    timeOver,
    timeDeduplicate,
    timeSort,
  },
  batch: { assignWindows, groupWindowAggregate, temporalJoin },
  filters: { filterByPeaks },
  changelog: TIME_BEHAVIOURS,
};
