import { join } from "node:path";
import type { CheckpointStorage, RowSource, Run } from "../../../runtime/embedding/api.ts";
import { definePipeline } from "../../../runtime/embedding/define-pipeline.ts";
import { describe } from "../../../runtime/embedding/from-edge.ts";
import type { ResultDescription } from "../../../runtime/job/host.ts";
import { JobError } from "../../../runtime/job/job-error.ts";
import { quoted } from "../../../runtime/job/printable.ts";
import { checkpointFolder } from "../../../runtime/node/checkpoints/storage.ts";
import { at } from "../../../runtime/types/at.ts";
import { notNull, sql } from "../../../runtime/types/data-type.ts";
import type { JobOperation, Operation } from "../../analyze/operation.ts";
import { isHostTable } from "../../connectors/host-table.ts";
import { savepointWithoutFolder, unboundTable, wrongArgument } from "../../diagnostics/catalogue/table-api.ts";
import { optimize } from "../../optimize/optimize.ts";
import { INSERT_ONLY, isUpdating } from "../../plan/changelog-mode.ts";
import { parentsFirst } from "../../plan/dag.ts";
import { inputsOf, type RelNode } from "../../plan/rel-node.ts";
import { compileOperations } from "../../script/compile-script.ts";
import { explainJob } from "../../script/explain-job.ts";
import { loadPipeline } from "../../script/load-pipeline.ts";
import type { ExplainDetail } from "../options.ts";
import type { Program } from "../program.ts";
import { PROGRAM_FILE } from "../source.ts";
import { clusterProgram, ClusterRun, type ClusterProgram } from "./cluster-run.ts";

type Inputs = Record<string, unknown>;
type Outputs = { results: object };
export type ProgramRun = Run<Inputs, Outputs>;

/** The iterators and streams that a job has taken. A second job would find them empty, and give a wrong answer. */
const taken = new WeakSet<object>();

/** Operations that have been compiled, and can be started any number of times. */
export class PreparedJob {
  readonly name: string;
  /** Set if the last operation is a query. */
  readonly result: ResultDescription | undefined;
  readonly #program: Program;
  readonly #checkpoints: CheckpointStorage | undefined;
  /** A module's code, or what is to be sent to a cluster. */
  readonly #compiled: string | ClusterProgram;
  readonly #streams = new Map<string, RowSource<unknown>>();

  constructor(program: Program, operations: readonly Operation[]) {
    const jobs = operations.filter((operation) => operation.kind === "Job");
    const last = at(operations, operations.length - 1);
    this.#program = program;
    for (const rel of parentsFirst(jobs.flatMap(({ roots }) => roots))) this.#bind(rel);
    const [{ gateway }, { warn }] = [program.options, program.session];
    this.#compiled =
      gateway === undefined
        ? compileOperations(operations, { file: { name: PROGRAM_FILE, text: "" }, warn })
        : clusterProgram(gateway, operations, warn);
    this.name = jobs.map(({ name }) => name).join(", ") || "explain";
    this.result = isQuery(last) ? this.#describe(last) : undefined;
    this.#checkpoints =
      last.kind === "Job" && !isQuery(last) && gateway === undefined ? this.#storage(last) : undefined;
  }

  /** A cluster keeps its jobs' state by itself. */
  get takesSavepoints(): boolean {
    return this.#checkpoints !== undefined || typeof this.#compiled !== "string";
  }

  async start(): Promise<ProgramRun> {
    const { mode: _, configuration: __, gateway: ___, ...options } = this.#program.options;
    if (typeof this.#compiled !== "string") return new ClusterRun(this.#compiled, options);
    const pipeline = await loadPipeline(this.#compiled);
    // The optimizer may have found that a stream need not be read.
    const inputs = [...this.#streams].filter(([name]) => Object.hasOwn(pipeline.inputs ?? {}, name));
    for (const [name, rows] of inputs) take(name, rows);
    // `#storage` has dealt with the checkpoint settings.
    return definePipeline<Inputs, Outputs>({ ...pipeline, checkpoints: undefined }).start({
      ...options,
      inputs: Object.fromEntries(inputs),
      checkpoints: this.#checkpoints,
    });
  }

  #bind(rel: RelNode): void {
    if ((rel.kind !== "TableScan" && rel.kind !== "Sink") || !isHostTable(rel.table)) return;
    const [rows, name] = [this.#program.rowsOf(rel.table), rel.table.path[2]];
    if (rows === undefined) throw unboundTable(rel.table.span, name);
    this.#streams.set(name, rows);
  }

  #describe(query: Operation): ResultDescription {
    if (query.kind === "Explain")
      return { columns: [{ name: "result", type: notNull(sql.STRING) }], prose: true, bounded: true };
    const { roots, settings } = query;
    const ends = (rel: RelNode): boolean =>
      rel.kind !== "TableScan" || rel.abilities.bounded || Array.isArray(this.#program.rowsOf(rel.table));
    const changes = optimize(roots, settings).flatMap(inputsOf)[0]?.changes ?? INSERT_ONLY;
    return {
      columns: at(roots, 0).fields,
      timeZone: settings.timeZone,
      updating: isUpdating(changes),
      bounded: parentsFirst(roots).every(ends),
    };
  }

  /** Jobs start and end apart, and a folder has one owner at a time, so each job gets its own. */
  #storage({ settings, span }: JobOperation): CheckpointStorage | undefined {
    const { folder, ...others } = settings.checkpoints;
    if (folder === undefined && others.savepoint !== undefined) throw savepointWithoutFolder(span);
    if (folder === undefined) return undefined;
    return checkpointFolder(join(folder, encodeURIComponent(this.name)), others);
  }
}

export function isQuery(operation: Operation): boolean {
  return operation.kind === "Explain" || operation.roots.some(({ kind }) => kind === "Collect");
}

const DETAILS: readonly ExplainDetail[] = ["ESTIMATED_COST", "CHANGELOG_MODE", "JSON_EXECUTION_PLAN"];

export function explained(job: JobOperation, details: readonly ExplainDetail[]): string {
  for (const detail of details)
    if (!DETAILS.includes(detail)) throw wrongArgument(undefined, `one of ${DETAILS.join(", ")}`, describe(detail));
  return explainJob(job, { details });
}

function take(name: string, rows: RowSource<unknown>): void {
  if (!["next", "getReader", "pipe"].some((method) => method in rows)) return;
  if (taken.has(rows)) {
    throw new JobError(`the stream ${quoted(name)} can be read only once, and another job has read it`, {
      hint: "give an array, or put the inserts that read it in one statement set",
    });
  }
  taken.add(rows);
}
