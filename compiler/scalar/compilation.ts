import type { Code } from "../../templates/code/index.ts";
import type { TypedCode } from "../../templates/rows/row-shape.ts";
import type { Value } from "../functions/scope.ts";
import type { RexNode } from "../plan/rex-node.ts";
import { expressionNumbering } from "./numbering.ts";
import type { Place } from "./place.ts";

export interface ScalarOptions {
  /** `undefined` is the zone of the machine that runs the job. */
  readonly timeZone: string | undefined;
  /** The column being compiled. Variables are named after it, so that adding one renames no other's. */
  readonly column?: string | undefined;
}

/** What all the places in one piece of generated code share. */
export interface Compilation extends ScalarOptions {
  readonly inputs: readonly TypedCode[];
  readonly numberOf: (rex: RexNode) => number;
  /** Where each expression has been computed so far, by its number. */
  readonly results: Map<number, Result[]>;
  /** The `let` statements of variables that are assigned inside expressions. */
  readonly declarations: Code[];
  /** The results that are used more than once, by `Result.id`. */
  readonly reused: Set<string>;
  /** It moves on as a projection is compiled. */
  column?: string | undefined;
}

export interface Result {
  /** Says which computation of which expression it is, in a way that lasts from one pass to the next. */
  readonly id: string;
  readonly place: Place;
  readonly value: Value;
}

/**
 * Only a result that is used again deserves a variable, and that is known only afterwards. So code in which something
 * turns out to be reused is built a second time.
 */
export function inTwoPasses<Output>(
  inputs: readonly TypedCode[],
  { timeZone, column }: ScalarOptions,
  build: (compilation: Compilation) => Output,
): Output {
  const shared = { inputs, timeZone, column, numberOf: expressionNumbering(), reused: new Set<string>() };
  const pass = (): Output => build({ ...shared, results: new Map(), declarations: [] });
  const first = pass();
  return shared.reused.size === 0 ? first : pass();
}
