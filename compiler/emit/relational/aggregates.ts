import type { Aggregation } from "../../../templates/accumulators/aggregation.ts";
import { globalAggregate, hashAggregate, sortAggregate } from "../../../templates/aggregates/batch-aggregate.ts";
import type { BatchAggregateSpec } from "../../../templates/aggregates/batch-aggregate.ts";
import { firstOfKey, groupAggregate } from "../../../templates/aggregates/group-aggregate.ts";
import { localAggregate } from "../../../templates/aggregates/local-aggregate.ts";
import type { Code } from "../../../templates/code/index.ts";
import { rowKey, spreadByPart } from "../../../templates/keys/key.ts";
import type { Slot } from "../../../templates/keys/stored.ts";
import { buildRow } from "../../../templates/rows/row-shape.ts";
import type { RelOf } from "../../plan/rel-node.ts";
import type { EmitEnvironment, EmittedOperator, Emitters } from "../emitter.ts";
import { compileAggregation } from "./aggregation.ts";
import { changing, emitted } from "./specs.ts";

type AggregateKind = "GroupAggregate" | "HashAggregate" | "SortAggregate";

/** A row waits in both phases, so the local one takes only this small part of the allowed latency: a tenth. */
const LOCAL_WAITS = 10;

export const AGGREGATE_EMITTERS: Emitters<AggregateKind | "LocalAggregate"> = {
  GroupAggregate(rel, environment) {
    const input = environment.input(0);
    const key = { ...rowKey(input.row, rel.groupKeys), spread: spreadByPart(input.row, rel.groupKeys, rel.spreadKeys) };
    const spec = changing(rel, environment.spec("group"));
    if (rel.calls.length === 0 && !input.updating) {
      return emitted(spec, () => firstOfKey(spec, input, key, (value) => buildRow(spec.output.row, key.read(value))));
    }
    const aggregation = (extra: readonly Slot[]): Aggregation => callsOf(rel, environment, extra);
    const repeatable = rel.calls.every(({ user }) => user === undefined);
    return emitted(
      { ...spec, input, key, repeatable, miniBatch: rel.miniBatch, merges: isGlobalPhase(rel), aggregation },
      groupAggregate,
    );
  },
  LocalAggregate(rel, environment) {
    const { keys, miniBatch } = rel;
    const input = environment.input(0);
    const calls = compileAggregation(rel.calls, environment, {
      name: partialName(environment),
      retracts: false,
      columns: rel.results.map(({ name }) => name),
    });
    const limits = miniBatch && { ...miniBatch, latencyMillis: Math.ceil(miniBatch.latencyMillis / LOCAL_WAITS) };
    // Things are still named after the input, so both phases share the declarations of their key and their group.
    const spec = environment.spec("fold", { ...environment.shape("folded row", rel.fields), name: input.row.name });
    return emitted({ ...spec, input, key: rowKey(input.row, keys), calls, limits }, localAggregate);
  },
  HashAggregate: (rel, environment) => batchAggregate(rel, environment, hashAggregate),
  SortAggregate: (rel, environment) => batchAggregate(rel, environment, sortAggregate),
};

function batchAggregate(
  rel: RelOf<AggregateKind>,
  environment: EmitEnvironment,
  template: (spec: BatchAggregateSpec) => Code,
): EmittedOperator {
  const input = environment.input(0);
  const spec = { ...environment.spec("group"), input, key: rowKey(input.row, rel.groupKeys) };
  return emitted(
    { ...spec, merges: isGlobalPhase(rel), calls: callsOf(rel, environment, []) },
    rel.groupKeys.length === 0 ? globalAggregate : template,
  );
}

function partialName(environment: EmitEnvironment): string {
  return `${environment.input(0).row.name} partial group`;
}

function isGlobalPhase(rel: RelOf<AggregateKind>): boolean {
  return rel.kind !== "SortAggregate" && rel.merges === true;
}

function callsOf(rel: RelOf<AggregateKind>, environment: EmitEnvironment, extra: readonly Slot[]): Aggregation {
  return compileAggregation(rel.calls, environment, {
    name: environment.shape("group", []).name,
    partialName: partialName(environment),
    retracts: environment.input(0).updating,
    columns: rel.fields.slice(rel.groupKeys.length).map(({ name }) => name),
    extra,
  });
}
