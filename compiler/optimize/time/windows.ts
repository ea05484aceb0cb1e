// Implementations of windows, and of the nodes that work within one window at a time.
import { isUpdating } from "../../plan/changelog-mode.ts";
import type { RelNode } from "../../plan/rel-node.ts";
import { windowAmong, windowColumns } from "../../plan/time/window-columns.ts";
import { partitionedBy } from "../../plan/traits.ts";
import { implementation } from "../volcano/implementation.ts";
import { deduplicationOrder } from "./ordering.ts";

export const assignWindows = implementation("WindowTable", ({ window, partitionKeys, ...rest }) => {
  if (window.kind !== "SESSION") return [{ rel: { ...rest, kind: "WindowAssigner", window } }];
  const traits = partitionedBy(partitionKeys);
  return [{ rel: { ...rest, kind: "SessionAssigner", window, partitionKeys }, requires: [traits], delivers: traits }];
});

export const groupWindowAggregate = implementation("WindowAggregate", (rel) => {
  // Each copy reads the clock for itself, so at a checkpoint one may have closed a window that another has not. If
  // windows share slices, a copy that took over keys of both could not tell which had been emitted.
  const isSingle = rel.time === "processing" && (rel.window.kind === "HOP" || rel.window.kind === "CUMULATE");
  const keys = isSingle ? [] : rel.groupKeys;
  return [
    {
      rel: { ...rel, kind: "GroupWindowAggregate" },
      requires: [partitionedBy(keys)],
      delivers: partitionedBy(keys.map((_, index) => index)),
    },
  ];
});

export const perWindowAggregate = implementation("Aggregate", (rel) => {
  const bounds = windowAmong(rel.input, rel.groupKeys);
  if (bounds === undefined) return [];
  const spreadKeys = besideWindow(rel.input, rel.groupKeys);
  return [
    {
      rel: { ...rel, kind: "PerWindowAggregate", bounds, spreadKeys },
      requires: [partitionedBy(spreadKeys)],
      delivers: partitionedBy(spreadKeys.map((key) => rel.groupKeys.indexOf(key))),
    },
  ];
});

export const windowRank = implementation("Rank", (rel, { changesOf }) => {
  const bounds = windowAmong(rel.input, rel.partitionKeys);
  if (bounds === undefined || isUpdating(changesOf(rel.input))) return [];
  const latestWins = deduplicationOrder(rel)?.descending === true;
  const spreadKeys = besideWindow(rel.input, rel.partitionKeys);
  const traits = partitionedBy(spreadKeys);
  return [
    { rel: { ...rel, kind: "WindowRank", bounds, spreadKeys, latestWins }, requires: [traits], delivers: traits },
  ];
});

/** Only a window or two is open at a time, so spreading rows by the window would not share the work out. */
function besideWindow(input: RelNode, keys: readonly number[]): number[] {
  return keys.filter((key) => windowColumns(input)[key] === undefined);
}
