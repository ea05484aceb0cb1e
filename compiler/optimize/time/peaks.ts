// "The rows that have their window's greatest value" is often written as a join of the rows with that value.
import { at } from "../../../runtime/types/at.ts";
import type {
  GroupWindowAggregate,
  IntervalJoin,
  PeakFilter,
  PerWindowAggregate,
  WindowJoin,
} from "../../plan/physical/time.ts";
import type { RelNode } from "../../plan/rel-node.ts";
import { conjuncts, isCall, isLiteral } from "../../plan/rex.ts";
import { slicingOf } from "../../plan/time/slicing.ts";
import { isDatetime, isExactNumeric } from "../../types/families.ts";
import { rule } from "../rule.ts";
import { originsIn, passageOf, windowOrigin, type Origins } from "./origins.ts";

type TimeJoin = WindowJoin | IntervalJoin;
type Side = "left" | "right";

/** The comparisons of a value with a peak that a beaten value fails. */
const REACHES = { MAX: ["=", ">="], MIN: ["=", "<="] } as const;
const MIRRORED: Readonly<Record<string, string>> = { "=": "=", ">=": "<=", "<=": ">=" };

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
  const peaks = join[side === "left" ? "right" : "left"];
  const aggregate = passageOf(peaks).at(-1);
  if (aggregate?.kind !== "GroupWindowAggregate" && aggregate?.kind !== "PerWindowAggregate") return undefined;
  const slicing = slicingOf(aggregate);
  const toCounted = passageOf(aggregate.input);
  const source = toCounted.find((rel) => passageOf(rows).includes(rel));
  if (source === undefined || slicing === undefined || slicing.time === "processing") return undefined;
  if (toCounted.slice(0, toCounted.indexOf(source)).some(dropsRows)) return undefined;

  const [ours, counted] = [originsIn(source, rows), originsIn(source, aggregate.input)];
  const outputs = outputOrigins(aggregate, counted);
  const theirs = originsIn(aggregate, peaks, outputs);
  const terms = comparisons(join, side);
  /** Our field that has an origin, if the join compares it so with their field that has another. */
  const compared = (origin: string | undefined, operators: readonly string[] = ["="], other = origin) =>
    terms.find(
      (term) =>
        origin && ours[term.ours] === origin && theirs[term.theirs] === other && operators.includes(term.operator),
    )?.ours;

  const keys = slicing.keys.map((key) => compared(counted[key]));
  const end = aggregate.kind === "PerWindowAggregate" ? counted[aggregate.bounds.end] : outputs.at(-2);
  const timing =
    join.kind === "WindowJoin"
      ? { slices: undefined, time: compared(end), meets: undefined }
      : { slices: slicing.slices, ...meeting(join, side, [ours, counted[slicing.time]], [theirs, end]) };
  const { time } = timing;
  if (time === undefined || !keys.every((key) => key !== undefined)) return undefined;
  if (join.kind === "IntervalJoin" && (slicing.slices === undefined || slicing.local)) return undefined;

  for (const [index, { name: peak, operands, filter, user }] of aggregate.calls.entries()) {
    const [operand] = operands;
    if ((peak !== "MAX" && peak !== "MIN") || filter || user || operand?.kind !== "InputRef") continue;
    const value = compared(counted[operand.index], REACHES[peak], at(outputs, aggregate.groupKeys.length + index));
    if (value === undefined || !(isExactNumeric(operand.type) || isDatetime(operand.type))) continue;
    const { fields, label } = rows;
    return { kind: "PeakFilter", input: rows, fields, label, ...timing, time, local: slicing.local, keys, peak, value };
  }
  return undefined;
}

function dropsRows(rel: RelNode): boolean {
  if (rel.kind === "WindowAssigner") return rel.window.kind === "HOP" && rel.window.slide > rel.window.size;
  return rel.kind === "Calc" && !isLiteral(rel.condition, true);
}

function outputOrigins(aggregate: GroupWindowAggregate | PerWindowAggregate, counted: Origins): Origins {
  const own = [
    ...aggregate.groupKeys.map((key) => counted[key]),
    ...aggregate.calls.map((_, index) => `call ${index}`),
  ];
  return aggregate.kind === "PerWindowAggregate" ? own : [...own, ...windowOrigin(aggregate, counted)];
}

/** The join's interval as bounds on a row's time less a window's end, if its two fields have just those origins. */
function meeting(
  { interval }: IntervalJoin,
  side: Side,
  [ours, time]: readonly [Origins, string | undefined],
  [theirs, end]: readonly [Origins, string | undefined],
): { time: number | undefined; meets: PeakFilter["meets"] } {
  const { leftTime, rightTime, lower, upper } = interval;
  const [our, their] = side === "left" ? [leftTime, rightTime] : [rightTime, leftTime];
  const fits = time !== undefined && ours[our] === time && theirs[their] === end && Number.isFinite(upper - lower);
  return {
    time: fits ? our : undefined,
    meets: side === "left" ? { lower, upper } : { lower: 0 - upper, upper: 0 - lower },
  };
}

interface Comparison {
  readonly ours: number;
  readonly operator: string;
  readonly theirs: number;
}

/** What the join requires of a field of one side and a field of the other, each counted within its side. */
function comparisons(join: TimeJoin, side: Side): Comparison[] {
  const width = join.left.fields.length;
  const bounds = join.kind === "WindowJoin" ? (["start", "end"] as const) : [];
  const equal = [
    ...join.keys,
    ...bounds.flatMap((bound) =>
      join.kind === "WindowJoin" ? { left: join.leftBounds[bound], right: join.rightBounds[bound] } : [],
    ),
  ];
  const others = conjuncts(join.residual).flatMap((term): Comparison[] => {
    const [a, b] = isCall(term, "=", ">=", "<=") ? term.operands : [];
    if (term.kind !== "Call" || a?.kind !== "InputRef" || b?.kind !== "InputRef" || a.index < width === b.index < width)
      return [];
    const written = { ours: a.index, operator: term.operator, theirs: b.index };
    const { ours, operator, theirs } = a.index < width ? written : mirrored(written);
    return [{ ours, operator, theirs: theirs - width }];
  });
  const all = [...equal.map(({ left, right }) => ({ ours: left, operator: "=", theirs: right })), ...others];
  return side === "left" ? all : all.map(mirrored);
}

function mirrored({ ours, operator, theirs }: Comparison): Comparison {
  return { ours: theirs, operator: MIRRORED[operator] ?? operator, theirs: ours };
}
