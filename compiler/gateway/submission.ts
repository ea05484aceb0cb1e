import type { Host } from "../../runtime/job/host.ts";
import { JobError } from "../../runtime/job/job-error.ts";
import { isEndless, isJobStatement, type FlinkStatement, type JobStatement } from "../unparse/statement.ts";
import { submittedText } from "../unparse/submission.ts";
import { checkJobs } from "./check-jobs.ts";
import { ClusterJob } from "./cluster-job.ts";
import { blamed, FlinkFailure } from "./flink-failure.ts";
import { Gateway, type Limits } from "./gateway.ts";
import { openOutput } from "./query-output.ts";
import { Secrets } from "./secrets.ts";
import { GatewaySession, type Configuration, type ResultRow } from "./session.ts";
import { startJob } from "./start-job.ts";

export interface SubmissionOptions {
  readonly address: URL;
  /** Settings that win over the script's. */
  readonly overrides?: Configuration;
  /** Leaves running the jobs that nothing has to wait for: the endless ones, and the last. */
  readonly detach?: boolean | undefined;
  readonly limits?: Limits;
}

export interface SubmissionHost extends Pick<Host, "env" | "folder" | "warn" | "results"> {
  /** Hears of each job once the cluster has it. */
  started(job: ClusterJob, name: string): void;
}

/**
 * A script's run on a cluster, in the order of a local one: a job that ends finishes before the next starts, and one
 * that cannot end is started and left running. The first failure cancels them all, as a signal does.
 */
export class Submission {
  /** Whether cancelling now would end a run that has no other end, and not interrupt it. */
  stopsCleanly = false;
  readonly #statements: readonly FlinkStatement[];
  readonly #options: SubmissionOptions;
  readonly #host: SubmissionHost;
  readonly #secrets: Secrets;
  readonly #gateway: Gateway;
  readonly #sessions: GatewaySession[] = [];
  readonly #jobs: ClusterJob[] = [];
  readonly #detached: ClusterJob[] = [];
  readonly #endless: Promise<void>[] = [];
  readonly #stopper = new AbortController();
  readonly #failures: unknown[] = [];

  /** It throws `CompileError` for a script that cannot be run in this way. */
  constructor(statements: readonly FlinkStatement[], options: SubmissionOptions, host: SubmissionHost) {
    checkJobs(statements.filter(isJobStatement), options.detach ?? false, options.overrides ?? {});
    this.#statements = statements.slice(0, statements.findLastIndex(isJobStatement) + 1);
    this.#options = options;
    this.#host = host;
    this.#secrets = new Secrets(host.env);
    this.#gateway = new Gateway(options.address, this.#secrets, (message) => host.warn(message), options.limits);
  }

  get hasStartedJobs(): boolean {
    return this.#jobs.some(({ started }) => started);
  }

  /** Gives the jobs that it has left running. What Flink says of a statement is thrown as a `CompileError` there. */
  async run(signal: AbortSignal | undefined): Promise<readonly ClusterJob[]> {
    const stop = (): void => this.#stopper.abort();
    signal?.addEventListener("abort", stop);
    if (signal?.aborted) stop();
    await this.#submitEach().catch((failure: unknown) => this.#fail(failure));
    await Promise.all(this.#endless);
    signal?.removeEventListener("abort", stop);
    for (const job of this.#stopper.signal.aborted ? this.#detached.splice(0) : []) {
      const problem = await job.cancel();
      if (problem) this.#host.warn(problem);
    }
    await Promise.all(this.#sessions.map((session) => session.close()));
    if (this.#failures.length > 0) throw this.#failures[0];
    return this.#detached;
  }

  async #submitEach(): Promise<void> {
    const context = { env: this.#secrets.env, folder: this.#host.folder };
    const statements = this.#statements.map((statement) => ({ ...statement, text: submittedText(statement, context) }));
    const declarations: FlinkStatement[] = [];
    let session: GatewaySession | undefined;
    let control: GatewaySession | undefined;
    for (const statement of statements) {
      if (this.#stopper.signal.aborted) return;
      session ??= await this.#open(declarations);
      if (!isJobStatement(statement)) {
        await this.#execute(session, statement);
        declarations.push(statement);
        continue;
      }
      control ??= await this.#open([]);
      const job = new ClusterJob(control, settingsOf(declarations));
      await this.#submit(job, statement, session, statement === statements.at(-1));
      // An insert keeps its session busy for as long as its job runs.
      if (this.stopsCleanly) session = undefined;
    }
  }

  async #submit(job: ClusterJob, statement: JobStatement, session: GatewaySession, isLast: boolean): Promise<void> {
    const { signal } = this.#stopper;
    const detach = this.#options.detach === true && (isLast || isEndless(statement));
    const configuration = {
      "table.local-time-zone": statement.job.settings.timeZone ?? machineTimeZone(),
      ...this.#options.overrides,
      // The gateway tells why an insert's job has failed only to a statement that waits for it.
      "table.dml-sync": String(!detach),
    };
    const execute = (text: string): Promise<ResultRow["fields"][]> =>
      this.#execute(session, { ...statement, text }, configuration);
    const output =
      statement.kind === "query" ? await openOutput(statement, this.#host, this.#secrets, execute) : undefined;
    if (signal.aborted) return;

    this.#jobs.push(job);
    this.stopsCleanly = isEndless(statement) && !detach;
    const warn = (message: string): void => this.#host.warn(message);
    const { ended } = await startJob(job, { statement, session, configuration, output, signal, warn });
    if (job.started) this.#host.started(job, statement.job.name);
    if (this.stopsCleanly) this.#endless.push(ended.catch((failure: unknown) => this.#fail(failure)));
    else await ended;
    if (detach) this.#detached.push(job);
  }

  async #open(declarations: readonly FlinkStatement[]): Promise<GatewaySession> {
    const session = await GatewaySession.open(this.#gateway).catch((failure: unknown) => {
      if (!(failure instanceof FlinkFailure)) throw failure;
      throw new JobError(`${this.#gateway.label} would not open a session: ${failure.message}`);
    });
    this.#sessions.push(session);
    for (const statement of declarations) if (!this.#stopper.signal.aborted) await this.#execute(session, statement);
    return session;
  }

  async #execute(
    session: GatewaySession,
    { text, span }: FlinkStatement,
    configuration: Configuration = {},
  ): Promise<ResultRow["fields"][]> {
    try {
      return await session.execute(text, configuration, this.#stopper.signal);
    } catch (failure) {
      throw blamed(failure, span);
    }
  }

  #fail(failure: unknown): void {
    this.#failures.push(failure);
    this.#stopper.abort();
  }
}

function settingsOf(declarations: readonly FlinkStatement[]): Configuration {
  const settings = new Map<string, string>();
  for (const { key, value } of declarations.filter((statement) => statement.kind === "setting")) {
    if (value === undefined) settings.delete(key);
    else settings.set(key, value);
  }
  return Object.fromEntries(settings);
}

/** A script that names no zone means this machine's, as it does in a local run, and not the gateway's. */
function machineTimeZone(): string {
  const zone: string | undefined = new Intl.DateTimeFormat().resolvedOptions().timeZone;
  return zone === undefined || zone === "Etc/Unknown" ? "UTC" : zone;
}
