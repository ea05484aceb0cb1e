// Calls into the runtime, and the patterns, formats and paths that are prepared before them.
import { at } from "../../../runtime/types/at.ts";
import { code, commas, constant, local, operatorConstant, runtime, type Code } from "../../../templates/code/index.ts";
import type { RexNode } from "../../plan/rex-node.ts";
import { literalText } from "../definition.ts";
import type { Write } from "../emitters.ts";

/** Passes the operands to a function of the runtime, and `extra` after them. */
export function calling(name: Parameters<typeof runtime>[0], ...extra: readonly Code[]): Write {
  return (...operands) => code`${runtime(name)}(${commas([...operands, ...extra])})`;
}

/**
 * What `prepare` makes of one or two text operands, whose code is `values`. For literals that happens once, as the
 * module loads. Otherwise each operator keeps a small cache.
 */
export function prepared(hint: string, operands: readonly RexNode[], values: readonly Code[], prepare: Write): Code {
  const varies = (_: Code, index: number): boolean => at(operands, index).kind !== "Literal";
  const sources = values.map((value, index) => (varies(value, index) ? local("source") : value));
  const parameters = sources.filter(varies);
  if (parameters.length === 0) return constant([hint, ...operands.map(literalText)].join(" "), prepare(...values));
  const cache = runtime(parameters.length === 1 ? "cached" : "cachedPair");
  const lookUp = operatorConstant(`${hint} for`, code`${cache}((${commas(parameters)}) => ${prepare(...sources)})`);
  return code`${lookUp}(${commas(values.filter(varies))})`;
}
