// "The rows that have their window's greatest value" is often written as a join of the rows with that value.
import { at } from "../../../runtime/types/at.ts";
import type {
  GroupWindowAggregate,
  Interval,
  IntervalJoin,
  PeakFilter,
  PerWindowAggregate,
  Slicing,
  WindowJoin,
} from "../../plan/physical/time.ts";
import type { RelNode } from "../../plan/rel-node.ts";
import { isLiteral } from "../../plan/rex.ts";
import { slicingOf } from "../../plan/time/slicing.ts";
import { isDatetime, isExactNumeric } from "../../types/families.ts";
import { rule } from "../rule.ts";
import { comparisonsOf, type Comparison } from "./comparisons.ts";
import { originsIn, passageOf, windowOrigin, type Origins } from "./origins.ts";

type TimeJoin = WindowJoin | IntervalJoin;
type Side = "left" | "right";

/** The comparisons of a value with a peak that a beaten value fails. */
const REACHES = { MAX: ["=", ">="], MIN: ["=", "<="] } as const;

/** A join of some rows with a window aggregate that counts every one of them. All origins are in the same terms. */
interface Pairing {
  readonly aggregate: GroupWindowAggregate | PerWindowAggregate;
  readonly slicing: Slicing;
  /** Of the aggregate's input and output, and of the join's two inputs: the rows are ours, and the peaks theirs. */
  readonly counted: Origins;
  readonly results: Origins;
  readonly ours: Origins;
  readonly theirs: Origins;
  readonly comparisons: readonly Comparison[];
}

/**
 * A row that must equal its group's MAX cannot, once a greater one of that group has gone by. So it need be neither
 * shipped nor held. That is sound only if the aggregate counts every row that the join is given, and the join pairs a
 * row with no group but its own: `b.price = m.price` alone would let it match another window's maximum.
 */
export const filterByPeaks = rule(["WindowJoin", "IntervalJoin"], (join) => {
  if (join.joinType !== "inner") return undefined;
  for (const side of ["left", "right"] as const) {
    const input = join[side];
    const filter = peakFilter(join, side, input.kind === "Exchange" ? input.input : input);
    if (filter) return { ...join, [side]: input.kind === "Exchange" ? { ...input, input: filter } : filter };
  }
  return undefined;
});

function peakFilter(join: TimeJoin, side: Side, rows: RelNode): PeakFilter | undefined {
  const pairing = pairingOf(join, side, rows);
  if (pairing === undefined) return undefined;
  const { slicing, counted } = pairing;
  const keys = slicing.keys.map((key) => comparedField(pairing, counted[key]));
  const timing = join.kind === "WindowJoin" ? byWindowEnd(pairing) : byInterval(pairing, join.interval, side);
  const peak = comparedPeak(pairing);
  if (timing === undefined || peak === undefined || !keys.every((key) => key !== undefined)) return undefined;
  const { fields, label } = rows;
  return { kind: "PeakFilter", input: rows, fields, label, local: slicing.local, keys, ...timing, ...peak };
}

function pairingOf(join: TimeJoin, side: Side, rows: RelNode): Pairing | undefined {
  const peaks = join[side === "left" ? "right" : "left"];
  const aggregate = passageOf(peaks).at(-1);
  if (aggregate?.kind !== "GroupWindowAggregate" && aggregate?.kind !== "PerWindowAggregate") return undefined;
  const slicing = slicingOf(aggregate);
  const passage = passageOf(aggregate.input);
  const source = passage.find((rel) => passageOf(rows).includes(rel));
  if (source === undefined || slicing === undefined || slicing.time === "processing") return undefined;
  if (passage.slice(0, passage.indexOf(source)).some(dropsRows)) return undefined;
  const counted = originsIn(source, aggregate.input);
  const results = [
    ...aggregate.groupKeys.map((key) => counted[key]),
    ...aggregate.calls.map((_, index) => `call ${index}`),
    ...(aggregate.kind === "GroupWindowAggregate" ? windowOrigin(aggregate, counted) : []),
  ];
  const [ours, theirs] = [originsIn(source, rows), originsIn(aggregate, peaks, results)];
  return { aggregate, slicing, counted, results, ours, theirs, comparisons: comparisonsOf(join, side) };
}

function dropsRows(rel: RelNode): boolean {
  if (rel.kind === "WindowAssigner") return rel.window.kind === "HOP" && rel.window.slide > rel.window.size;
  return rel.kind === "Calc" && !isLiteral(rel.condition, true);
}

/** Our field that has an origin, if the join compares it so with their field that has the same, or `other`. */
function comparedField(
  { ours, theirs, comparisons }: Pairing,
  origin: string | undefined,
  operators: readonly string[] = ["="],
  other = origin,
): number | undefined {
  if (origin === undefined) return undefined;
  const fits = (term: Comparison): boolean => ours[term.ours] === origin && theirs[term.theirs] === other;
  return comparisons.find((term) => fits(term) && operators.includes(term.operator))?.ours;
}

function comparedPeak(pairing: Pairing): Pick<PeakFilter, "peak" | "value"> | undefined {
  const { aggregate, counted, results } = pairing;
  for (const [index, { name: peak, operands, filter, user }] of aggregate.calls.entries()) {
    const [operand] = operands;
    if ((peak !== "MAX" && peak !== "MIN") || filter || user || operand?.kind !== "InputRef") continue;
    if (!isExactNumeric(operand.type) && !isDatetime(operand.type)) continue;
    const result = at(results, aggregate.groupKeys.length + index);
    const value = comparedField(pairing, counted[operand.index], REACHES[peak], result);
    if (value !== undefined) return { peak, value };
  }
  return undefined;
}

type Timing = Pick<PeakFilter, "slices" | "time" | "meets">;

function windowEnd({ aggregate, counted, results }: Pairing): string | undefined {
  return aggregate.kind === "PerWindowAggregate" ? counted[aggregate.bounds.end] : results.at(-2);
}

/** The rows must carry the very windows that the aggregate has. */
function byWindowEnd(pairing: Pairing): Timing | undefined {
  const time = comparedField(pairing, windowEnd(pairing));
  return time === undefined ? undefined : { slices: undefined, time, meets: undefined };
}

/** The interval must be between the time by which the aggregate finds a row's windows, and a window's end. */
function byInterval(pairing: Pairing, { leftTime, rightTime, lower, upper }: Interval, side: Side): Timing | undefined {
  const { slicing, counted, ours, theirs } = pairing;
  const { slices } = slicing;
  const [time, end] = side === "left" ? [leftTime, rightTime] : [rightTime, leftTime];
  const origin = slicing.time === "processing" ? undefined : counted[slicing.time];
  if (slices === undefined || slicing.local || origin === undefined || !Number.isFinite(upper - lower))
    return undefined;
  if (ours[time] !== origin || theirs[end] !== windowEnd(pairing)) return undefined;
  return { slices, time, meets: side === "left" ? { lower, upper } : { lower: 0 - upper, upper: 0 - lower } };
}
