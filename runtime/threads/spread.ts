import type { OperatorStep, Step } from "../job/stream.ts";

/** The steps that have a copy on every thread. Each of the others runs on the first thread alone. */
export function spreadSteps(steps: readonly Step[]): Set<Step> {
  const spread = new Set<Step>();
  const isSpreadBy = ({ inputs, shipping }: OperatorStep): boolean =>
    inputs.some((input, index) => (shipping[index] ? shipping[index].strategy === "hash" : spread.has(input)));
  for (const step of steps) if ("table" in step ? step.divided : isSpreadBy(step)) spread.add(step);
  return spread;
}

/**
 * The first step of each step's stage, or `undefined` for the stage that has all the sources. A step starts a stage unless
 * every input can call it directly, and then all its inputs come through channels. So stages never feed each other in a circle.
 */
export function stageHeads(steps: readonly Step[], spread: ReadonlySet<Step>): Map<Step, Step | undefined> {
  const heads = new Map<Step, Step | undefined>();
  for (const step of steps) {
    if ("table" in step) continue;
    const [head, ...others] = step.inputs.map((input) => heads.get(input));
    const ships = step.inputs.some((input, index) => step.shipping[index] && (spread.has(input) || spread.has(step)));
    heads.set(step, ships || others.some((other) => other !== head) ? step : head);
  }
  return heads;
}
