import { at } from "../../../runtime/types/at.ts";
import { notNull, sql } from "../../../runtime/types/data-type.ts";
import { isDeterministic } from "../../functions/properties.ts";
import { resolveCall } from "../../functions/resolve.ts";
import type { AggregateCall } from "../../plan/aggregate-call.ts";
import { aggregate } from "../../plan/aggregates.ts";
import { project } from "../../plan/builders.ts";
import { rexDigest } from "../../plan/digest.ts";
import type { RelNode } from "../../plan/rel-node.ts";
import type { RexNode } from "../../plan/rex-node.ts";
import { and, inputRef, inputRefs, predicate, rexLiteral } from "../../plan/rex.ts";
import { windowAmong } from "../../plan/time/window-columns.ts";
import { isApproximate, isInteger, isText } from "../../types/families.ts";
import { rule } from "../rule.ts";

/** For each function that can be split, the one that combines its buckets' results. */
const COMBINERS: Readonly<Record<string, string>> = {
  COUNT: "$SUM0",
  $SUM0: "$SUM0",
  SUM: "SUM",
  MIN: "MIN",
  MAX: "MAX",
};

/**
 * Equal values fall into one bucket, so the buckets' distinct counts add up to the group's, and a hot key's values can
 * be held by many threads. Where several expressions are made distinct, a row is copied for each, and a call takes only
 * the copies that were put into buckets by its own.
 */
export const splitDistinct = rule("Aggregate", (rel, { distinctBuckets }) => {
  const { input, groupKeys, calls, span, stateTtl } = rel;
  if (distinctBuckets === undefined || !calls.every(canSplit) || windowAmong(input, groupKeys)) return undefined;
  const values = new Map(
    calls.filter(needsBuckets).map(({ operands }) => [rexDigest(at(operands, 0)), at(operands, 0)]),
  );
  if (values.size === 0) return undefined;
  const bucketed = withBuckets(input, [...values.values()], distinctBuckets);
  const bucket = input.fields.length;
  const partialCalls = calls.map((call) => {
    // A copy more makes no difference to MIN or MAX, and a bucket without rows for them could not be NOT NULL.
    if (values.size === 1 || isExtreme(call)) return call;
    const copy = needsBuckets(call) ? [...values.keys()].indexOf(rexDigest(at(call.operands, 0))) : 0;
    const isOwnCopy = predicate("=", inputRef(bucketed.fields, bucket + 1), rexLiteral(copy, sql.INT));
    return { ...call, filter: and([isOwnCopy, ...(call.filter ? [call.filter] : [])]) };
  });
  const names = rel.fields.slice(groupKeys.length).map(({ name }) => name);
  const partial = { ...aggregate(bucketed, [...groupKeys, bucket], partialCalls, span, names), stateTtl };
  const finalCalls = calls.map(({ name, type }, index) => {
    const operands = [inputRef(partial.fields, groupKeys.length + 1 + index)];
    return { name: COMBINERS[name] ?? name, type, operands, distinct: false };
  });
  return { ...rel, input: partial, groupKeys: [...groupKeys.keys()], calls: finalCalls };
});

/** A sum of floating-point results would drift as they are retracted. */
function canSplit(call: AggregateCall): boolean {
  if (call.user !== undefined || !Object.hasOwn(COMBINERS, call.name)) return false;
  if (isApproximate(call.type) && !isExtreme(call)) return false;
  if (!needsBuckets(call)) return true;
  const [value] = call.operands;
  return call.operands.length === 1 && value !== undefined && isDeterministic(value) && hasHashCode(value);
}

function hasHashCode({ type }: RexNode): boolean {
  return isText(type) || isInteger(type);
}

function isExtreme({ name }: AggregateCall): boolean {
  return name === "MIN" || name === "MAX";
}

function needsBuckets(call: AggregateCall): boolean {
  return call.distinct && !isExtreme(call);
}

/** Adds a field for the bucket and, if there are several values, one for the number of the copy. */
function withBuckets(input: RelNode, values: readonly RexNode[], buckets: number): RelNode {
  const kept = inputRefs(input.fields);
  const bucketOf = (value: RexNode): RexNode =>
    resolveCall("MOD", [resolveCall("HASH_CODE", [value]), rexLiteral(buckets, sql.INT)]);
  if (values.length === 1)
    return project(input, [...kept, ...values.map(bucketOf)], [...input.fields.map(({ name }) => name), "bucket"]);
  const projections = values.map((value, copy) => [...kept, bucketOf(value), rexLiteral(copy, sql.INT)]);
  const fields = [...input.fields, { name: "bucket", type: sql.INT }, { name: "copy", type: notNull(sql.INT) }];
  return { kind: "Expand", input, fields, projections };
}
