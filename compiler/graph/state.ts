import type { StateDescription } from "../../runtime/job/pipeline.ts";
import { at } from "../../runtime/types/at.ts";
import { typeName } from "../../runtime/types/type-name.ts";
import { isDeterministic } from "../functions/properties.ts";
import { INSERT_ONLY, isUpdating } from "../plan/changelog-mode.ts";
import type { Calc } from "../plan/logical/common.ts";
import type { RelKind } from "../plan/rel-node.ts";
import type { ExecGraph, ExecNode } from "./exec-node.ts";
import { inputTtls } from "./expiry.ts";
import { filtersHash, hash } from "./lineage.ts";

const STATELESS: ReadonlySet<RelKind> = new Set<RelKind>([
  "TableScan",
  "Values",
  "Union",
  "Expand",
  "Unnest",
  "WatermarkAssigner",
  "WindowAssigner",
  "LookupJoin",
  "Sink",
  "Collect",
  "DropUpdateBefore",
  "LocalAggregate",
  "LocalTopN",
  "LocalWindowAggregate",
  "PeakFilter",
]);

export function holdsState({ rel }: ExecNode): boolean {
  return rel.kind === "Calc" ? remembersResults(rel) : !STATELESS.has(rel.kind);
}

/** A Calc could not compute a retraction if that needs the clock or chance, so it keeps what it emitted. */
export function remembersResults({ input, condition, expressions }: Calc): boolean {
  const { updates, deletes } = input.changes ?? INSERT_ONLY;
  const retracts = updates === "retract" || (updates === "none" && deletes);
  return retracts && ![condition, ...expressions].every(isDeterministic);
}

/** What each stateful operator's state depends on, by its id. */
export function describeState({ nodes }: ExecGraph, defaultTtl: number | undefined): Map<string, StateDescription> {
  return new Map(
    nodes.filter(holdsState).map((node) => [node.id, { ...describe(node), ttlMillis: ttlOf(node, defaultTtl) }]),
  );
}

/** A join names its states `left` and `right`. */
function ttlOf(node: ExecNode, defaultTtl: number | undefined): StateDescription["ttlMillis"] {
  const ttls = inputTtls(node, defaultTtl);
  const [left, right] = ttls;
  return ttls.length === 2 && left !== right ? { left, right } : left;
}

function describe(node: ExecNode): StateDescription {
  const { rel, inputs, subject } = node;
  const keys = new Set(passiveKeys(node).map((key) => at(at(inputs, 0).from.lineage.fields, key)));
  const passed = inputs.length === 1 ? at(inputs, 0).from.lineage.filters : node.lineage.filters;
  const keyFilters = passed.filter(({ fields }) => keys.size > 0 && fields.every((field) => keys.has(field)));
  const filters = passed.filter((filter) => !keyFilters.includes(filter));
  return {
    name: `${rel.kind} of ${subject}`,
    columns: hash(heldColumns(node)),
    filters: filters.length === 0 ? undefined : filtersHash(filters),
    keyFilters: keyFilters.length === 0 ? undefined : keyFilters.map((filter) => filter.hash),
  };
}

/** An aggregate holds its results, whose expressions are in its id. Other operators hold their inputs' rows. */
function heldColumns({ rel, inputs }: ExecNode): string[] {
  const changes = inputs.map(({ from }) => String(isUpdating(from.rel.changes ?? INSERT_ONLY)));
  if ("groupKeys" in rel) return [...changes, ...rel.fields.map(({ type }) => typeName(type))];
  return [
    ...changes,
    ...inputs.flatMap(({ from }) =>
      from.rel.fields.map(({ type }, index) => `${from.lineage.fields[index]} ${typeName(type)}`),
    ),
  ];
}

/** The keys of an operator that emits for a key only when a row of that key arrives. */
function passiveKeys({ rel }: ExecNode): readonly number[] {
  if (rel.kind === "GroupAggregate") return rel.groupKeys;
  if (rel.kind === "TopN") return rel.partitionKeys;
  return rel.kind === "Deduplicate" ? rel.keys : [];
}
