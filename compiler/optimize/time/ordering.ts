// Implementations of the nodes that order rows by time.
import { isUpdating } from "../../plan/changelog-mode.ts";
import type { Rank } from "../../plan/logical/relational.ts";
import { clockOf, leadingTime } from "../../plan/time/time-attributes.ts";
import { windowAmong } from "../../plan/time/window-columns.ts";
import { partitionedBy, SINGLE, type SortKey } from "../../plan/traits.ts";
import { implementation } from "../volcano/implementation.ts";

/** The watermark says when no earlier row can come. With a LIMIT it is a Top-N, for which no row is late. */
export const timeSort = implementation("Sort", (sort, { changesOf }) => {
  const { input, fields, span, label, collation } = sort;
  const time = leadingTime(input, collation);
  if (time === undefined || sort.fetch !== undefined || sort.offset > 0 || isUpdating(changesOf(input))) return [];
  return [
    { rel: { kind: "TimeSort", input, fields, span, label, collation, time }, requires: [SINGLE], delivers: SINGLE },
  ];
});

export const timeDeduplicate = implementation("Rank", (rank, { changesOf, settings }) => {
  const { input, fields, span, label, partitionKeys: keys } = rank;
  const order = deduplicationOrder(rank);
  if (order === undefined || windowAmong(input, keys) || isUpdating(changesOf(input))) return [];
  const keep = order.descending ? "last" : "first";
  const traits = partitionedBy(keys);
  return [
    {
      rel: {
        kind: "TimeDeduplicate",
        input,
        fields,
        span,
        label,
        keys,
        time: order.index,
        keep,
        foldable: settings.miniBatch !== undefined,
      },
      requires: [traits],
      delivers: traits,
    },
  ];
});

/** The one key of a ranking's order, if that is event time and only the top row is kept. */
export function deduplicationOrder({ input, rankFunction, collation, first, last }: Rank): SortKey | undefined {
  const [key, ...others] = collation;
  if (key === undefined || others.length > 0 || rankFunction !== "ROW_NUMBER" || first !== 1 || last !== 1)
    return undefined;
  return clockOf(input, key.index) === "event" ? key : undefined;
}
