export { addCopies, onlyValue, requiredResult } from "./aggregate-values.ts";
export { addJsonMember, joinJsonElements, joinJsonMembers, removeJsonMember } from "./json-aggregates.ts";
export {
  decimalDeviation,
  decimalMean,
  decimalVariance,
  floatingVariance,
  integerDeviation,
  integerMean,
  integerVariance,
  percentile,
  percentiles,
} from "./statistics.ts";
export { partitionPoint, stepperAmong, tileOf } from "./places.ts";
export { FirstRows, rowBuffer, whenInputEnds } from "./batch.ts";
export { BorrowedRows } from "./borrowed-rows.ts";
export { HotGroups, unfold } from "./hot-groups.ts";
export { HotRanks } from "./hot-ranks.ts";
export { MiniBatch } from "./mini-batch.ts";
export { nthOf, withOneMore, type OneOrMany } from "./one-or-many.ts";
export { rowAt, rowsBetween, rowsMissingFrom } from "./ranked-rows.ts";
export { SlidingFold } from "./sliding-fold.ts";
export { TiedRanks } from "./tied-ranks.ts";
