import { at } from "../../../runtime/types/at.ts";
import type { GroupWindowAggregate, PerWindowAggregate, Slicing } from "../physical/time.ts";

/** How a step before the aggregate can tell a row's group. It cannot for sessions, or for windows that a clock has dealt. */
export function slicingOf(rel: GroupWindowAggregate | PerWindowAggregate): Slicing | undefined {
  const { input, groupKeys } = rel;
  if (rel.kind === "PerWindowAggregate") {
    const { end, clock, local } = rel.bounds;
    const keys = groupKeys.filter((key) => key !== end);
    return clock === "event" ? { slices: undefined, time: end, local, keys } : undefined;
  }
  const { window, time } = rel;
  const local = time !== "processing" && at(input.fields, time).type.kind === "TIMESTAMP_LTZ";
  return window.kind === "SESSION" ? undefined : { slices: window, time, local, keys: groupKeys };
}
