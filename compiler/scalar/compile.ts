// From RexNodes to the code that computes them.
import { block, NOTHING, type Code } from "../../templates/code/index.ts";
import type { Computation } from "../../templates/operators/computation.ts";
import type { TypedCode } from "../../templates/rows/row-shape.ts";
import { ALWAYS, NEVER, orNull } from "../functions/scope.ts";
import type { RexNode } from "../plan/rex-node.ts";
import { TRUE } from "../plan/rex.ts";
import { inTwoPasses, type ScalarOptions } from "./compilation.ts";
import { Place } from "./place.ts";

export type { ScalarOptions };

/** The value may be `null`. */
export function compileValue(rex: RexNode, inputs: readonly TypedCode[], options: ScalarOptions): Computation {
  return compileBlock([rex], inputs, options, (place) => orNull(place.value(rex)));
}

/** A plain boolean: whether the condition is TRUE. */
export function compileCondition(
  condition: RexNode,
  inputs: readonly TypedCode[],
  options: ScalarOptions,
): Computation {
  return compileBlock([condition], inputs, options, (place) => place.test(condition, true).code);
}

/** Statements that, if the condition holds, compute the expressions and run `then`. `names` are their columns'. */
export function compileCalc(
  condition: RexNode | undefined,
  expressions: readonly RexNode[],
  inputs: readonly TypedCode[],
  options: ScalarOptions,
  then: (values: Code[]) => Code,
  names: readonly string[] = [],
): Code {
  const { setup, value } = compileBlock(condition ? [condition] : [], inputs, options, (place) => {
    const { code, holds } = place.test(condition ?? TRUE, true);
    return code === NEVER ? undefined : { test: code, ...holds.block(expressions, names) };
  });
  if (value === undefined) return NOTHING;
  const body = block`${[value.setup, then(value.values)]}`;
  return block`${[setup, value.test === ALWAYS ? body : block`if (${value.test}) {\n${body}\n}`]}`;
}

function compileBlock<Output>(
  expressions: readonly RexNode[],
  inputs: readonly TypedCode[],
  options: ScalarOptions,
  build: (place: Place) => Output,
): { readonly setup: Code; readonly value: Output } {
  return inTwoPasses(inputs, options, (compilation) => {
    const place = new Place(compilation).asBlock(expressions);
    const value = build(place);
    return { setup: block`${[compilation.declarations, place.statements]}`, value };
  });
}
