import type { OperatorContext } from "../../job/operator.ts";
import type { Timing } from "../progress.ts";
import { groupTimeline, type GroupTimelineSpec } from "./group-timeline.ts";
import { openWindows } from "./open-windows.ts";

export interface WindowGroupsSpec<Key, Group> extends Timing, GroupTimelineSpec<Key, Group> {
  emit(key: Key, group: Group, end: number): void;
}

/**
 * Groups of rows that already carry their windows' bounds. Each is emitted once, when its window closes. The returned
 * function finds a key's group in the window with an end, or `undefined` if that has closed.
 */
export function windowGroups<Key, Group extends object>(
  context: OperatorContext,
  spec: WindowGroupsSpec<Key, Group>,
): (end: number, key: Key) => Group | undefined {
  const windows = groupTimeline(context, spec);
  const isOpen = openWindows(context, spec, {
    firstEnd: () => windows.first,
    close: (end) => windows.take(end)?.emitAll(context, (key, group) => spec.emit(key, group, end)),
  });
  return (end, key) => (isOpen(end) ? windows.open(end).of(key) : undefined);
}
