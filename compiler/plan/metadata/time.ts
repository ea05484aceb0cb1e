import type { WindowAggregate } from "../logical/time.ts";
import type { GroupWindowAggregate } from "../physical/time.ts";
import type { Key, KeyProviders } from "./provider.ts";

/** These serve both as unique keys and as upsert keys. */
export const TIME_KEYS: KeyProviders = {
  WindowAggregate: ofWindowGroups,
  GroupWindowAggregate: ofWindowGroups,
  PerWindowAggregate: ({ groupKeys }) => [[...groupKeys.keys()]],
  PeakFilter: ({ input }, keysOf) => keysOf(input),
  TimeDeduplicate: ({ keys }) => [keys],
  TimeOver: ({ input }, keysOf) => keysOf(input),
  TimeSort: ({ input }, keysOf) => keysOf(input),
  VersionedJoin: ({ left }, keysOf) => keysOf(left),
};

/** No two of one key's windows have the same end. */
function ofWindowGroups({ groupKeys, calls }: WindowAggregate | GroupWindowAggregate): Key[] {
  return [[...groupKeys.keys(), groupKeys.length + calls.length + 1]];
}
