import { systemClock, type Host } from "../job/host.ts";
import { JobError } from "../job/job-error.ts";
import type { Job } from "../job/job.ts";
import type { Pipeline } from "../job/pipeline.ts";
import { quoted } from "../job/printable.ts";
import { runPipeline } from "../job/run-pipeline.ts";
import type { Change, CheckpointStorage, JobStatus, LiveTable, Run, StartOptions } from "./api.ts";
import { Input } from "./input.ts";
import { Output } from "./output.ts";

type Rows = Record<string, object>;

/** One run of a pipeline inside a program. */
export class PipelineRun implements Run<Rows, Rows> {
  readonly name: string;
  readonly inputs: Readonly<Record<string, Input>>;
  readonly #pipeline: Pipeline;
  readonly #options: StartOptions<Rows>;
  readonly #outputs = new Map<string, Output>();
  readonly #jobs: Job[] = [];
  readonly #stopper = new AbortController();
  readonly #ended: Promise<void>;
  readonly #warn: (message: string) => void;
  #status: JobStatus = "running";
  #failure: { readonly cause: unknown } | undefined;
  /** Whether the program waits for something, which an output that it has not claimed must then not block. */
  #waiting = false;
  /** Whether the program is where it will hear of a failure. */
  #awaited = false;
  #announceStart = (): void => {};
  /** Settles once there is a job to take a checkpoint of, or never will be. */
  readonly #started = new Promise<void>((started) => (this.#announceStart = started));

  /** `execute` may run the jobs somewhere else. */
  constructor(pipeline: Pipeline, options: StartOptions<Rows>, execute = runPipeline) {
    const [declared, given] = [Object.entries(pipeline.inputs ?? {}), new Map(Object.entries(options.inputs ?? {}))];
    const stray = [...given.keys()].find((name) => !declared.some(([table]) => table === name));
    if (stray !== undefined) throw new JobError(`the pipeline has no input named ${quoted(stray)}`);
    this.name = pipeline.jobs.map(({ name }) => name).join(", ");
    this.inputs = Object.fromEntries(
      declared.map(([table, description]) => [
        table,
        new Input(table, description, given.get(table), () => this.#stopBlocking()),
      ]),
    );
    this.#pipeline = pipeline;
    this.#options = options;
    this.#warn = options.onWarning ?? ((message) => console.warn(`warning: ${message}`));
    if (pipeline.checkpoints?.folder !== undefined && options.checkpoints === undefined)
      this.#warn("the script's checkpoint folder is not used: give start() the option `checkpoints`");
    this.#ended = this.#run(execute);
    // A failure that nobody is there to hear is left unhandled, as any other would be.
    void this.#ended.catch((failure: unknown) =>
      this.#awaited || this.#status === "cancelled" ? undefined : Promise.reject(failure),
    );
  }

  async status(): Promise<JobStatus> {
    return this.#status;
  }

  await(): Promise<void> {
    this.#awaited = true;
    this.#stopBlocking();
    return this.#ended;
  }

  async cancel(): Promise<void> {
    this.#stop();
    await this.await().catch(() => {});
  }

  async savepoint(path: string): Promise<void> {
    const checkpoints = await this.#checkpoints();
    await checkpoints.savepoint(path, this.#warn);
  }

  async stopWithSavepoint(path: string): Promise<string> {
    const checkpoints = await this.#checkpoints();
    this.#stop();
    await this.await();
    await checkpoints.savepoint(path, this.#warn);
    return path;
  }

  rows(output = "results"): AsyncIterable<object> {
    return this.#claim(output).rows();
  }

  changes(output = "results"): AsyncIterable<Change<object>> {
    return this.#claim(output).changes();
  }

  table(output = "results"): LiveTable<object> {
    return this.#output(output)
      .claim()
      .table((cause) => this.#fail(cause));
  }

  async #checkpoints(): Promise<CheckpointStorage> {
    const { checkpoints } = this.#options;
    if (checkpoints === undefined) throw new JobError("a savepoint needs a run that was started with `checkpoints`");
    this.#stopBlocking();
    await this.#started;
    return checkpoints;
  }

  #claim(name: string): Output {
    const output = this.#output(name).claim();
    this.#awaited = true;
    this.#stopBlocking();
    return output;
  }

  #stopBlocking(): void {
    this.#waiting = true;
    for (const output of this.#outputs.values()) output.stopBlocking();
  }

  #output(name: string): Output {
    const known = this.#outputs.get(name);
    if (known) return known;
    if (this.#pipeline.outputs?.includes(name) === false)
      throw new JobError(`the pipeline has no output named ${quoted(name)}`);
    const output = new Output(name, {
      edgeTypes: this.#pipeline.edgeTypes ?? {},
      ended: () => this.#ended,
      stopping: () => this.#stopper.signal.aborted || this.#jobs.some(({ status }) => status === "failed"),
      cancelled: () => this.#status === "cancelled",
      abandoned: async () => ([...this.#outputs.values()].some(({ reading }) => reading) ? undefined : this.cancel()),
    });
    if (this.#waiting) output.stopBlocking();
    if (this.#status !== "running") output.close();
    this.#outputs.set(name, output);
    return output;
  }

  #fail(cause: unknown): void {
    this.#failure ??= { cause };
    this.#stop();
  }

  /** A job that is waiting for a slow reader must get to the end of its drain to see that it has been stopped. */
  #stop(): void {
    this.#stopper.abort();
    for (const output of this.#outputs.values()) output.release();
  }

  async #run(execute: typeof runPipeline): Promise<void> {
    const { signal, checkpoints } = this.#options;
    const abort = (): void => this.#fail(signal?.reason);
    signal?.addEventListener("abort", abort);
    if (signal?.aborted) abort();
    let checkpointing;
    try {
      checkpointing = await checkpoints?.open(this.#warn, async () => {
        await Promise.all(this.#jobs.map((job) => job.checkpointSoon()));
      });
      await execute(this.#pipeline, this.#host(), {
        signal: this.#stopper.signal,
        checkpointing,
        observe: (job) => {
          this.#jobs.push(job);
          this.#announceStart();
        },
      });
    } catch (cause) {
      this.#failure ??= { cause };
    }
    this.#announceStart();
    await checkpointing?.close();
    signal?.removeEventListener("abort", abort);
    const failed = this.#failure !== undefined && !(signal?.aborted && this.#failure.cause === signal.reason);
    this.#status = failed ? "failed" : this.#stopper.signal.aborted ? "cancelled" : "finished";
    for (const input of Object.values(this.inputs)) input.runEnded(this.#failure);
    for (const output of this.#outputs.values()) output.close();
    if (this.#failure) throw this.#failure.cause;
  }

  /** The process is used if there is one, but nothing of Node is imported. */
  #host(): Host {
    const { folder, env, clock, onLateRow } = this.#options;
    const node: Partial<typeof process> = globalThis.process ?? {};
    const write = (data: string | Uint8Array): Promise<void> =>
      new Promise((written) => {
        if (node.stdout) node.stdout.write(data, () => written());
        else
          written(console.log((typeof data === "string" ? data : new TextDecoder().decode(data)).replace(/\n$/, "")));
      });
    return {
      folder: folder ?? node.cwd?.() ?? "/",
      env: env ?? node.env ?? {},
      clock: clock ?? systemClock,
      input: () => node.stdin ?? (async function* () {})(),
      write,
      warn: this.#warn,
      late: onLateRow,
      table: (name) => this.inputs[name]?.open(),
      results: async (description) => this.#output(description.output ?? "results").writer(description),
    };
  }
}
