// Tells when fields on two branches of a physical plan hold the same value of the same row.
import type { Window } from "../../../runtime/time/window.ts";
import { isDeterministic } from "../../functions/properties.ts";
import type { RowTime } from "../../plan/logical/time.ts";
import type { RelNode } from "../../plan/rel-node.ts";

/** A name for each field's value. One that is computed on the way has none. */
export type Origins = readonly (string | undefined)[];

/** A node and those below it, down to the first that does more than pass rows on as they come. */
export function passageOf(rel: RelNode): RelNode[] {
  if (rel.kind !== "Exchange" && rel.kind !== "Calc" && rel.kind !== "WindowAssigner") return [rel];
  // An async function, which never counts as deterministic, holds rows and the watermark back.
  const mayWait = rel.kind === "Calc" && ![rel.condition, ...rel.expressions].every(isDeterministic);
  return mayWait ? [rel] : [rel, ...passageOf(rel.input)];
}

/** The origins of a node's fields, given those of a node in its passage. */
export function originsIn(
  source: RelNode,
  rel: RelNode,
  known: Origins = source.fields.map((_, index) => `$${index}`),
): Origins {
  if (rel === source || !("input" in rel)) return known;
  const input = originsIn(source, rel.input, known);
  if (rel.kind === "Calc")
    return rel.expressions.map((rex) => (rex.kind === "InputRef" ? input[rex.index] : undefined));
  return rel.kind === "WindowAssigner" ? [...input, ...windowOrigin(rel, input)] : input;
}

/** The origins of `window_start`, `window_end` and `window_time`. */
export function windowOrigin(
  { window, time }: { readonly window: Window; readonly time: RowTime },
  input: Origins,
): Origins {
  const of = time === "processing" ? undefined : input[time];
  return ["start", "end", "time"].map((role) => of && `${role} of ${JSON.stringify(window)} on ${of}`);
}
