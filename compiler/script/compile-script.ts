import { basename, dirname } from "node:path";
import { notNull, sql } from "../../runtime/types/data-type.ts";
import { pipelineModule } from "../../templates/pipeline.ts";
import type { ExplainOperation, JobOperation, Operation } from "../analyze/operation.ts";
import { noConnector } from "../diagnostics/catalogue/embedding.ts";
import { mapIndependently } from "../diagnostics/error-list.ts";
import { emitJob } from "../emit/emit-job.ts";
import { hostTableUses, portsOf, resultNames } from "../emit/ports.ts";
import { buildGraph } from "../graph/build-graph.ts";
import { warnOfUnboundedState } from "../graph/expiry.ts";
import { optimize } from "../optimize/optimize.ts";
import type { Values } from "../plan/logical/common.ts";
import type { PhysicalRel } from "../plan/rel-node.ts";
import { rexLiteral } from "../plan/rex.ts";
import { analyzeScript, type Script } from "./analyze-script.ts";
import { explainJob } from "./explain-job.ts";
import { specifierOf } from "./user-modules.ts";

/** A script's pipeline, as TypeScript that has yet to be formatted. It throws `CompileError`. */
export function compileScript(script: Script): string {
  return compileOperations(analyzeScript(script), script);
}

/** Gives a job's physical plan. A test has its own, which puts stand-ins in the place of tables. */
export type Planner = (job: JobOperation) => PhysicalRel[];

/** The pipeline for what has been analysed already, whether from a script or from a table program. */
export function compileOperations(
  operations: readonly Operation[],
  script: Script,
  plan: Planner = ({ roots, settings }) => optimize(roots, settings),
): string {
  const { file, folder = dirname(file.name), standalone, committed, warn } = script;
  const jobs = operations.map((operation) => (operation.kind === "Explain" ? explanationQuery(operation) : operation));
  const planned = mapIndependently(jobs, (job) => ({ job, graph: buildGraph(plan(job), job.settings.timeZone) }));
  const graphs = planned.map(({ graph }) => graph);
  const [hosted] = standalone ? hostTableUses(graphs) : [];
  if (hosted) throw noConnector(hosted.table.span, hosted.table.path[2]);
  for (const { job, graph } of planned) warnOfUnboundedState(graph, job.settings.stateTtlMillis, job.span, warn);

  const scriptName = basename(file.name);
  const outputs = resultNames(graphs);
  return pipelineModule({
    scriptName,
    committed,
    locate: (userFile) => specifierOf(userFile, folder),
    jobs: mapIndependently(planned, ({ job, graph }) => emitJob(job, graph, outputs.get(graph))),
    ports: portsOf(graphs, scriptName.replace(/\.sql$/i, ""), latest(jobs.map(({ settings }) => settings.edgeTypes))),
    checkpoints: latest(jobs.map(({ settings }) => settings.checkpoints)),
  });
}

/** Some settings are the whole pipeline's, so the last value that any job has for each stands for all. */
function latest<Group extends object>(groups: readonly Group[]): Partial<Group> {
  const given = groups.flatMap((group) => Object.entries(group)).filter(([, value]) => value !== undefined);
  return Object.fromEntries(given) as Partial<Group>;
}

/** As in Flink, EXPLAIN is a query whose one row holds the plans. */
function explanationQuery({ job, details }: ExplainOperation): JobOperation {
  const fields = [{ name: "result", type: notNull(sql.STRING) }];
  const input: Values = { kind: "Values", fields, rows: [[rexLiteral(explainJob(job, { details }), sql.STRING)]] };
  return { ...job, name: "explain", roots: [{ kind: "Collect", fields, input, prose: true }] };
}
