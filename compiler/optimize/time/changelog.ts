import { at } from "../../../runtime/types/at.ts";
import { INSERT_ONLY, type ChangelogMode } from "../../plan/changelog-mode.ts";
import type { RelNode } from "../../plan/rel-node.ts";
import type { ChangelogBehaviour, ChangelogBehaviours } from "../changelog/behaviour.ts";

/** What waits for time to pass emits each result once, whatever it was sent. */
const FINAL: ChangelogBehaviour<RelNode> = { emits: () => INSERT_ONLY };

const AS_FIRST_INPUT: ChangelogBehaviour<RelNode> = { emits: (_, inputs) => at(inputs, 0) };

const UPDATES: ChangelogMode = { updates: "retract", deletes: false };

export const TIME_BEHAVIOURS: ChangelogBehaviours = {
  WindowAssigner: AS_FIRST_INPUT,
  SessionAssigner: AS_FIRST_INPUT,
  GroupWindowAggregate: FINAL,
  PerWindowAggregate: FINAL,
  LocalWindowAggregate: AS_FIRST_INPUT,
  PeakFilter: AS_FIRST_INPUT,
  WindowRank: FINAL,
  WindowJoin: FINAL,
  IntervalJoin: FINAL,
  VersionedJoin: { ...AS_FIRST_INPUT, takesUpserts: (_, input) => input === 1 },
  LookupJoin: AS_FIRST_INPUT,
  TimeOver: FINAL,
  TimeSort: FINAL,
  TimeDeduplicate: {
    emits: ({ keep }) => (keep === "first" ? INSERT_ONLY : UPDATES),
    makesUpdates: true,
    clause: () => "keeping the last row of each key",
  },
};
