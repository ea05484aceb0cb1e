import type { Field } from "../../runtime/types/data-type.ts";
import type { Span } from "../diagnostics/span.ts";
import type { ChangelogMode } from "./changelog-mode.ts";
import type { CommonRel } from "./logical/common.ts";
import type { Match } from "./logical/match.ts";
import type { RelationalRel } from "./logical/relational.ts";
import type { LogicalTimeRel } from "./logical/time.ts";
import type { PhysicalRelationalRel } from "./physical/relational.ts";
import type { PhysicalTimeRel } from "./physical/time.ts";

/** A relational operator. Its inputs are `input`, or `left` and `right`, or `inputs`. */
export type RelNode = LogicalRel | PhysicalRel;

/** What a query means. */
export type LogicalRel = CommonRel | RelationalRel | LogicalTimeRel | Match;

/** How it is computed. A `CommonRel` is both, because it has one implementation. */
export type PhysicalRel = CommonRel | PhysicalRelationalRel | PhysicalTimeRel | Match;

export type RelKind = RelNode["kind"];
export type RelOf<Kind extends RelKind> = Extract<RelNode, { readonly kind: Kind }>;

export interface RelBase {
  /** The output row. Plans address fields by position, so names may repeat; they only make plans and code readable. */
  readonly fields: readonly Field[];
  /** The clause that the node came from, for messages and comments. */
  readonly span?: Span | undefined;
  /** The view, CTE or alias that named these rows, for generated code to name them after. */
  readonly label?: string | undefined;
  /** From a STATE_TTL hint on a join or an aggregate: for each input, the milliseconds that its state lasts. 0 is for ever. */
  readonly stateTtl?: readonly (number | undefined)[] | undefined;
  /** What a physical node of a stream emits, once that has been inferred. Missing means inserts alone. */
  readonly changes?: ChangelogMode | undefined;
}

export interface SingleRel extends RelBase {
  readonly input: RelNode;
}

export interface BinaryRel extends RelBase {
  readonly left: RelNode;
  readonly right: RelNode;
}

export function inputsOf(rel: RelNode): readonly RelNode[] {
  if ("input" in rel) return [rel.input];
  if ("left" in rel) return [rel.left, rel.right];
  return "inputs" in rel ? rel.inputs : [];
}

/** The same node over rewritten inputs. If no input changes, it keeps its identity. */
export function mapInputs<Rel extends RelNode>(rel: Rel, rewrite: (input: RelNode, index: number) => RelNode): Rel {
  const before = inputsOf(rel);
  const inputs = before.map(rewrite);
  if (inputs.every((input, index) => input === before[index])) return rel;
  if ("input" in rel) return { ...rel, input: inputs[0] };
  return "left" in rel ? { ...rel, left: inputs[0], right: inputs[1] } : { ...rel, inputs };
}
