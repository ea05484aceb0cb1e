import type { JobStatus, StartOptions } from "../../../runtime/embedding/api.ts";
import type { EdgeTypes } from "../../../runtime/embedding/edge-types.ts";
import { PipelineRun } from "../../../runtime/embedding/pipeline-run.ts";
import { JobError } from "../../../runtime/job/job-error.ts";
import { RUNTIME_VERSION } from "../../../runtime/job/pipeline.ts";
import { printable } from "../../../runtime/job/printable.ts";
import { parseHttpUrl } from "../../../runtime/node/servers/http.ts";
import type { Operation } from "../../analyze/operation.ts";
import { wrongArgument } from "../../diagnostics/catalogue/table-api.ts";
import { CompileError, type Warn, type Wording } from "../../diagnostics/diagnostic.ts";
import { checkJobs } from "../../gateway/check-jobs.ts";
import type { ClusterJob } from "../../gateway/cluster-job.ts";
import { FlinkFailure } from "../../gateway/flink-failure.ts";
import { Submission } from "../../gateway/submission.ts";
import { clusterPath } from "../../unparse/cluster-path.ts";
import { unparseOperations } from "../../unparse/operations.ts";
import { isJobStatement, type FlinkStatement } from "../../unparse/statement.ts";

export interface ClusterProgram {
  readonly address: URL;
  readonly statements: readonly FlinkStatement[];
  readonly edgeTypes: EdgeTypes | undefined;
}

export function clusterProgram(gateway: string, operations: readonly Operation[], warn: Warn): ClusterProgram {
  const address = parseHttpUrl(gateway);
  if (address === undefined)
    throw wrongArgument(undefined, "a gateway's address that starts with http:// or https://", "another");
  const statements = unparseOperations(operations, warn);
  const jobs = statements.filter(isJobStatement);
  checkJobs(jobs, false, {});
  return { address, statements, edgeTypes: jobs.at(-1)?.job.settings.edgeTypes };
}

/** A run whose jobs are on a Flink cluster. Its results, its status and its end are as those of a local one. */
export class ClusterRun extends PipelineRun {
  readonly #folder: string;
  /** The job of the one insert. There is none if it could not be started. */
  readonly #insert: Promise<ClusterJob | undefined> | undefined;
  #stopped: Promise<unknown> | undefined;

  constructor({ address, statements, edgeTypes }: ClusterProgram, options: StartOptions<{}>) {
    let started = (_job?: ClusterJob): void => {};
    const first = new Promise<ClusterJob | undefined>((settle) => (started = settle));
    super({ runtime: RUNTIME_VERSION, jobs: [], edgeTypes }, options, async (_, host, { signal } = {}) => {
      try {
        await new Submission(statements, { address }, { ...host, started }).run(signal);
      } catch (failure) {
        throw failure instanceof CompileError ? jobError(failure.diagnostic) : failure;
      } finally {
        started();
      }
    });
    const [job, second] = statements.filter(isJobStatement);
    this.#folder = options.folder ?? ".";
    this.#insert = job?.kind === "insert" && second === undefined ? first : undefined;
  }

  /** To Flink, a job that was stopped with a savepoint has finished. */
  override async status(): Promise<JobStatus> {
    const status = await super.status();
    return status === "finished" && (await this.#stopped) ? "cancelled" : status;
  }

  override savepoint(): Promise<void> {
    const hint = "use stopWithSavepoint";
    return Promise.reject(new JobError("Flink's gateway takes a savepoint only as it stops a job", { hint }));
  }

  override async stopWithSavepoint(path: string): Promise<string> {
    if (this.#insert === undefined) throw new JobError("a savepoint needs a single insert or statement set");
    const ended = this.await();
    const job = await Promise.race([this.#insert, ended]);
    if (job === undefined || (await this.status()) !== "running") {
      await ended;
      throw new JobError("the job has ended, so there is nothing to take a savepoint of");
    }
    const saving = job.stopWithSavepoint(clusterPath(path, this.#folder));
    this.#stopped = saving.catch(() => undefined);
    try {
      const savepoint = await saving;
      await ended;
      return savepoint;
    } catch (failure) {
      if (!(failure instanceof FlinkFailure)) throw failure;
      throw jobError({ ...failure.wording, message: `Flink took no savepoint: ${failure.message}` });
    }
  }
}

/** A program is likely to print it. */
function jobError({ message, hint }: Wording): JobError {
  return new JobError(printable(message), { hint: hint?.split("\n").map(printable).join("\n") });
}
