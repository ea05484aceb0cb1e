import { at } from "../../../runtime/types/at.ts";
import {
  aggregation,
  type Aggregation,
  type AggregationOptions,
  type CallSpec,
} from "../../../templates/accumulators/aggregation.ts";
import type { Operand } from "../../../templates/accumulators/feed.ts";
import { distinctOrderedByOther } from "../../diagnostics/catalogue/aggregates.ts";
import { unsupported } from "../../diagnostics/diagnostic.ts";
import type { Aggregate, Running, WindowFunction } from "../../functions/aggregates/definition.ts";
import { aggregateFunction, takesAnyOrder } from "../../functions/aggregates/resolve.ts";
import type { AggregateCall } from "../../plan/aggregate-call.ts";
import { rexDigest } from "../../plan/digest.ts";
import type { RexNode } from "../../plan/rex-node.ts";
import { inputRef } from "../../plan/rex.ts";
import type { Collation } from "../../plan/traits.ts";
import { foldConstants } from "../../scalar/fold.ts";
import type { EmitEnvironment } from "../emitter.ts";

export interface CompileOptions extends AggregationOptions {
  /** What to name each call's state after: usually its column. */
  readonly columns?: readonly string[];
  /** The window's order, for ranks that are computed as the rows come. */
  readonly collation?: Collation;
  /** Whether the operator will ask for `merge`. */
  readonly merges?: boolean;
}

/** The code of aggregate calls over the node's first input. */
export function compileAggregation(
  calls: readonly AggregateCall[],
  environment: EmitEnvironment,
  options: CompileOptions,
): Aggregation {
  const conditionOf = interning((rexes) => environment.condition(at(rexes, 0)));
  const operandsOf = interning((rexes) => rexes.map((rex) => operandOf(rex, environment)));
  const specs = calls.map(withConstantsFolded).map((call, index): CallSpec => {
    const entry = aggregateFunction(call);
    const { values, accumulator } =
      entry.kind === "window"
        ? running(entry, call, keysOf(options.collation ?? [], environment))
        : accumulated(entry, call, environment, options);
    const column = options.columns?.[index];
    return {
      name: column === undefined || /^(EXPR)?\$/.test(column) ? call.name : column,
      accumulator,
      operands: operandsOf(values),
      filter: call.filter && conditionOf([call.filter]),
      distinct: call.distinct || (entry.kind === "aggregate" && entry.distinct === true),
      takesAnyOrder: takesAnyOrder(call),
    };
  });
  return aggregation(specs, options);
}

/** Functions read their constant operands as literals, whether or not the optimizer has folded them. */
export function withConstantsFolded<Call extends AggregateCall>(call: Call): Call {
  return { ...call, operands: foldConstants(call.operands) };
}

function accumulated(
  entry: Aggregate,
  call: AggregateCall,
  environment: EmitEnvironment,
  { retracts, merges = false }: CompileOptions,
): Running {
  const values = entry.values?.(call.operands) ?? call.operands;
  const collation = entry.ordered ? (call.order ?? []) : [];
  const isValue = (index: number): boolean => values.some((rex) => rex.kind === "InputRef" && rex.index === index);
  if (call.distinct && !collation.every(({ index }) => isValue(index)))
    throw distinctOrderedByOther(call.span, call.name);
  const keys = keysOf(collation, environment);
  const order = collation.map((key, index) => ({ ...key, type: at(keys, index).type }));
  return { values: [...values, ...keys], accumulator: entry.accumulator({ ...call, retracts, merges, order }) };
}

function running(entry: WindowFunction, call: AggregateCall, keys: readonly RexNode[]): Running {
  const computed = entry.running?.(call, keys);
  if (computed !== undefined) return computed;
  throw unsupported(
    call.span,
    `this use of ${call.name} in the order of time`,
    "it would need rows that have yet to come",
  );
}

function keysOf(collation: Collation, environment: EmitEnvironment): RexNode[] {
  return collation.map(({ index }) => inputRef(environment.input(0).row.fields, index));
}

function operandOf(rex: RexNode, environment: EmitEnvironment): Operand {
  const plain = rex.kind === "InputRef" || (rex.kind === "Literal" && typeof rex.value !== "object");
  return { formula: environment.value(rex), type: rex.type, plain };
}

/** Gives equal expressions the very same result, which is how templates know that they may share its code. */
function interning<Result>(compile: (rexes: readonly RexNode[]) => Result): (rexes: readonly RexNode[]) => Result {
  const known = new Map<string, Result>();
  return (rexes) => {
    const digest = rexes.map(rexDigest).join();
    const result = known.get(digest) ?? compile(rexes);
    known.set(digest, result);
    return result;
  };
}
