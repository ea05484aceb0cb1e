import type { EndlessJob } from "../../runtime/job/pipeline.ts";
import type { JobSpec } from "../../templates/pipeline.ts";
import type { JobOperation } from "../analyze/operation.ts";
import { textOf } from "../diagnostics/span.ts";
import { fingerprintOf } from "../graph/build-graph.ts";
import { readsSmallestFirst } from "../graph/event-time.ts";
import { upstreamOf, type ExecGraph } from "../graph/exec-node.ts";
import { describeState } from "../graph/state.ts";
import { wireJob } from "./job-wiring.ts";
import { waitsForEventTime } from "./operators.ts";

export function emitJob({ name, span, settings }: JobOperation, graph: ExecGraph, output = "results"): JobSpec {
  const subject = graph.sinks.map(({ rel }) => (rel.kind === "Sink" ? rel.table.path[2] : "query")).join(" ");
  const batch = settings.mode === "batch";
  const isEndless = graph.nodes.some(({ rel }) => rel.kind === "TableScan" && !rel.abilities.bounded);
  const endless: EndlessJob = {
    eventTimeTables: eventTimeTables(graph),
    idleTimeoutMillis: settings.idleTimeoutMillis,
  };
  return {
    name,
    fingerprint: fingerprintOf(graph),
    subject,
    sql: textOf(span),
    endless: isEndless ? endless : undefined,
    batch,
    parallelism: settings.parallelism,
    smallestFirst: readsSmallestFirst(graph, settings.stateTtlMillis),
    state: batch ? new Map() : describeState(graph, settings.stateTtlMillis),
    wiring: wireJob(graph, settings, output),
  };
}

/** The tables whose watermarks reach an operator that waits for them. */
function eventTimeTables({ nodes }: ExecGraph): string[] | undefined {
  const awaited = upstreamOf(nodes.filter(waitsForEventTime));
  const timed = upstreamOf(awaited.filter(({ rel }) => rel.kind === "WatermarkAssigner"));
  const tables = timed.filter(({ rel }) => rel.kind === "TableScan").map(({ subject }) => subject);
  return tables.length === 0 ? undefined : [...new Set(tables)];
}
