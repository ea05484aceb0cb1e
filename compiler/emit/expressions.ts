import type { Code } from "../../templates/code/index.ts";
import type { Formula } from "../../templates/operators/computation.ts";
import type { TypedCode } from "../../templates/rows/row-shape.ts";
import type { Settings } from "../catalog/settings.ts";
import type { RexNode } from "../plan/rex-node.ts";
import { compileCalc, compileCondition, compileValue } from "../scalar/compile.ts";

/** The scalar compiler, bound to a job's settings. */
export interface Expressions {
  readonly value: (rex: RexNode, column?: string) => Formula;
  readonly condition: (rex: RexNode) => Formula;
  readonly calc: (
    condition: RexNode,
    outputs: readonly RexNode[],
    inputs: readonly TypedCode[],
    then: (values: readonly Code[]) => Code,
    names?: readonly string[],
  ) => Code;
}

export function expressionsFor(settings: Settings): Expressions {
  return {
    value: (rex, column) => (inputs) => compileValue(rex, inputs, { timeZone: settings.timeZone, column }),
    condition: (rex) => (inputs) => compileCondition(rex, inputs, settings),
    calc: (condition, outputs, inputs, then, names) => compileCalc(condition, outputs, inputs, settings, then, names),
  };
}
