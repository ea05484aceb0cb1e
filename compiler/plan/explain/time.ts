import { spellDuration } from "../../../runtime/time/duration.ts";
import type { Window } from "../../../runtime/time/window.ts";
import { at } from "../../../runtime/types/at.ts";
import type { Field } from "../../../runtime/types/data-type.ts";
import { uniqueNames } from "../../../runtime/types/unique-names.ts";
import type { LogicalTimeRel, RowTime } from "../logical/time.ts";
import type { AggregateTerms } from "../physical/relational.ts";
import type { IntervalJoin, PhysicalTimeRel, Slicing, WindowBounds } from "../physical/time.ts";
import type { RelNode, SingleRel } from "../rel-node.ts";
import { aggregateTerms, joinTerms, overTerms, rankTerms } from "./relational.ts";
import { spellAggregate, spellCollation, spellFields, spellRex } from "./spell.ts";
import type { Describers, Terms } from "./terms.ts";

export const TIME_DESCRIBERS: Describers<(LogicalTimeRel | PhysicalTimeRel)["kind"]> = {
  WindowTable: assignerTerms,
  WindowAggregate: groupWindowTerms,
  TemporalJoin: ({ left, right, joinType, condition, time }) => ({
    joinType,
    asOf: spellTime(time, left.fields),
    where: spellRex(condition, uniqueNames([...left.fields, ...right.fields])),
  }),

  WindowAssigner: assignerTerms,
  SessionAssigner: assignerTerms,
  GroupWindowAggregate: groupWindowTerms,
  PerWindowAggregate: (rel) => ({ window: spellBounds(rel.bounds, rel.input), ...aggregateTerms(rel) }),
  LocalWindowAggregate: (rel) => ({
    ...slicingTerms(rel),
    fold: rel.calls.map((call) => spellAggregate(call, rel.input.fields)),
  }),
  PeakFilter: (rel) => ({ ...slicingTerms(rel), keep: `${rel.peak}(${at(rel.input.fields, rel.value).name})` }),
  WindowRank: (rel) => ({ window: spellBounds(rel.bounds, rel.input), ...rankTerms(rel) }),
  WindowJoin: (rel) => ({
    leftWindow: spellBounds(rel.leftBounds, rel.left),
    rightWindow: spellBounds(rel.rightBounds, rel.right),
    ...joinTerms(rel),
  }),
  IntervalJoin: (rel) => ({
    ...joinTerms(rel),
    interval: spellInterval(rel),
    closedWindows: rel.punctual?.map((input) => (input === 0 ? "left" : "right")),
  }),
  VersionedJoin: (rel) => ({
    ...joinTerms(rel),
    asOf: spellTime(rel.leftTime, rel.left.fields),
    versionTime: spellTime(rel.rightTime, rel.right.fields),
  }),
  LookupJoin: (rel) => ({
    table: rel.scan.table.path.join("."),
    ...joinTerms({ ...rel, left: rel.input, right: rel.scan }),
    select: rel.fields.map(({ name }) => name),
  }),
  TimeOver: overTerms,
  TimeDeduplicate: ({ input, keep, keys, time }) => ({
    keep,
    key: spellFields(keys, input.fields),
    orderBy: spellTime(time, input.fields),
  }),
  TimeSort: ({ input, collation }) => ({ orderBy: spellCollation(collation, input.fields) }),
};

type Windowed = SingleRel & { readonly window: Window; readonly time: RowTime };

function assignerTerms(rel: Windowed & { readonly partitionKeys?: readonly number[] }): Terms {
  const { input, window, time, partitionKeys = [] } = rel;
  return {
    window: spellWindow(window, `time_col=[${spellTime(time, input.fields)}]`),
    partitionBy: spellFields(partitionKeys, input.fields),
  };
}

function groupWindowTerms(rel: Windowed & AggregateTerms): Terms {
  return { ...assignerTerms(rel), ...aggregateTerms(rel) };
}

function slicingTerms({ input, slices, time, keys }: SingleRel & Slicing): Terms {
  const column = spellTime(time, input.fields);
  return {
    window: slices === undefined ? `win_end=[${column}]` : spellWindow(slices, `time_col=[${column}]`),
    groupBy: spellFields(keys, input.fields),
  };
}

function spellBounds({ window, end }: WindowBounds, input: RelNode): string {
  return spellWindow(window, `win_end=[${at(input.fields, end).name}]`);
}

function spellInterval({ left, right, interval: { leftTime, rightTime, lower, upper } }: IntervalJoin): string {
  const both = uniqueNames([...left.fields, ...right.fields]);
  const difference = spellFields([leftTime, left.fields.length + rightTime], both).join(" - ");
  const below = Number.isFinite(lower) ? `${spellDuration(lower)} <= ` : "";
  return `${below}${difference}${Number.isFinite(upper) ? ` <= ${spellDuration(upper)}` : ""}`;
}

function spellTime(time: RowTime, fields: readonly Field[]): string {
  return time === "processing" ? "PROCTIME()" : at(fields, time).name;
}

/** `HOP(time_col=[ts], slide=[2 s], size=[10 s])`. */
function spellWindow(window: Window, column: string): string {
  const lengths = Object.entries(window).flatMap(([name, length]) =>
    typeof length === "number" && length !== 0 ? [`${name}=[${spellDuration(length)}]`] : [],
  );
  return `${window.kind}(${column}, ${lengths.join(", ")})`;
}
