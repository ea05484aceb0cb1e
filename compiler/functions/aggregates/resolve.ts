// Finds aggregate and window functions by name, and fits calls to them.
import { at } from "../../../runtime/types/at.ts";
import { nullable, type DataType } from "../../../runtime/types/data-type.ts";
import type { UserFunction } from "../../../templates/extensions/user-function.ts";
import { aggregateArguments, distinctWindowFunction } from "../../diagnostics/catalogue/aggregates.ts";
import type { Span } from "../../diagnostics/span.ts";
import type { AggregateCall } from "../../plan/aggregate-call.ts";
import type { RexNode } from "../../plan/rex-node.ts";
import { bareName } from "../../types/families.ts";
import { castTo } from "../coerce.ts";
import { fitSignature, parameterLabels } from "../signature.ts";
import { aggregateEntry } from "../user-functions.ts";
import { COLLECTING_AGGREGATES } from "./collecting.ts";
import type { AggregateFunction } from "./definition.ts";
import { NUMERIC_AGGREGATES } from "./numeric.ts";
import { WINDOW_FUNCTIONS } from "./window.ts";

export const AGGREGATE_FUNCTIONS: readonly AggregateFunction[] = [
  ...NUMERIC_AGGREGATES,
  ...COLLECTING_AGGREGATES,
  ...WINDOW_FUNCTIONS,
];

const BY_NAME = new Map(
  AGGREGATE_FUNCTIONS.flatMap((entry) => [entry.name, ...(entry.aliases ?? [])].map((name) => [name, entry] as const)),
);

export function aggregateNames(): string[] {
  return [...BY_NAME.keys()];
}

export function isAggregateFunction(name: string): boolean {
  return BY_NAME.get(name.toUpperCase())?.kind === "aggregate";
}

/** Whether only OVER can call it. */
export function isWindowFunction(name: string): boolean {
  return BY_NAME.get(name.toUpperCase())?.kind === "window";
}

/** The entry of a call that is known to have one. */
export function aggregateFunction({ name, user }: Pick<AggregateCall, "name" | "user">): AggregateFunction {
  if (user) return aggregateEntry(user);
  const entry = BY_NAME.get(name.toUpperCase());
  if (entry === undefined) throw new Error(`there is no aggregate function ${name}`);
  return entry;
}

/** Whether the order of the rows changes nothing but rounding. Of a user's function that is not known. */
export function takesAnyOrder(call: AggregateCall): boolean {
  const entry = aggregateFunction(call);
  return call.user === undefined && entry.kind === "aggregate" && entry.ordered === undefined;
}

export interface AggregateUse {
  readonly distinct?: boolean;
  readonly span?: Span | undefined;
  /** Whether every group has a row that reaches the call, so that a NOT NULL operand gives a NOT NULL result. */
  readonly neverEmpty?: boolean;
  readonly user?: UserFunction | undefined;
}

export function resolveAggregate(
  name: string,
  given: readonly RexNode[],
  { distinct = false, span, neverEmpty = false, user }: AggregateUse = {},
): Pick<AggregateCall, "name" | "user" | "operands" | "type"> {
  const entry = aggregateFunction({ name, user });
  if (distinct && entry.kind === "window") throw distinctWindowFunction(span, entry.name);
  const parameters = fittingParameters(entry, given, span);
  const cast = given.map((operand, index) => castTo(operand, at(parameters, index), span));
  const operands = entry.prepare?.(cast) ?? cast;
  const type = "kind" in entry.returns ? entry.returns : entry.returns(...operands.map((operand) => operand.type));
  const mayLackRows = entry.kind === "aggregate" && entry.total === undefined && !neverEmpty;
  return { name: entry.name, ...(user && { user }), operands, type: mayLackRows ? nullable(type) : type };
}

function fittingParameters(
  entry: AggregateFunction,
  operands: readonly RexNode[],
  span: Span | undefined,
): readonly DataType[] {
  for (const signature of entry.signatures) {
    const types = fitSignature(signature, operands);
    if (types !== undefined) return types;
  }
  const given = operands.map(({ type }) => bareName(type));
  const forms = entry.signatures.map((signature) => `(${parameterLabels(signature).join(", ")})`);
  throw aggregateArguments(span, entry.name, given, forms);
}
