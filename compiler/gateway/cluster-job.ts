import { randomBytes } from "node:crypto";
import { JobError } from "../../runtime/job/job-error.ts";
import { backOff } from "./back-off.ts";
import { FlinkFailure } from "./flink-failure.ts";
import type { Configuration, GatewaySession } from "./session.ts";

const ENDED = ["FINISHED", "FAILED", "CANCELED"];
/** Planning takes a while, and each look costs the gateway a new connection to the cluster, so the pauses start long. */
const PLANNING_MISSES = 15;

/** A job on the cluster. Its id is chosen before it is submitted, so it can be found even if the submission never answers. */
export class ClusterJob {
  readonly id = randomBytes(16).toString("hex");
  /** Whether the cluster has been seen to have it. */
  started = false;
  readonly #control: GatewaySession;
  readonly #settings: Configuration;

  /** `control` is a session that no job keeps busy. The script's `settings` may say which cluster is meant. */
  constructor(control: GatewaySession, settings: Configuration) {
    this.#control = control;
    this.#settings = settings;
  }

  /** What the statement that submits it must be run with. */
  get configuration(): Configuration {
    return { "$internal.pipeline.job-id": this.id };
  }

  /** Settles once the cluster has the job, or when the signal says that its statement has ended. */
  async arrival(signal: AbortSignal): Promise<void> {
    for (let misses = PLANNING_MISSES; !this.started; misses++) {
      await backOff(misses, signal);
      if (signal.aborted) return;
      await this.#isRunning();
    }
  }

  /** Settles once the job has ended, if there is one. If it cannot make sure of that, it gives the words that say so. */
  async cancel(): Promise<string | undefined> {
    try {
      if (await this.#isRunning()) await this.#stop();
      return undefined;
    } catch (failure) {
      if (!(failure instanceof JobError || failure instanceof FlinkFailure)) throw failure;
      return `job ${this.id} may still be running: ${failure.message}`;
    }
  }

  /** Gives the savepoint's place, which is a new folder in `folder`. */
  async stopWithSavepoint(folder: string): Promise<string> {
    for (let misses = 0; ["INITIALIZING", "CREATED"].includes(await this.#state()); misses++) await backOff(misses);
    const [row] = await this.#control.execute(`STOP JOB '${this.id}' WITH SAVEPOINT`, {
      "client.timeout": "10 min",
      ...this.#settings,
      "execution.checkpointing.savepoint-dir": folder,
    });
    return typeof row?.[0] === "string" ? row[0] : folder;
  }

  async #stop(): Promise<void> {
    try {
      await this.#control.execute(`STOP JOB '${this.id}'`, this.#settings);
    } catch (failure) {
      // It may just have ended by itself.
      if (await this.#isRunning()) throw failure;
    }
    for (let misses = 0; await this.#isRunning(); misses++) await backOff(misses);
  }

  async #isRunning(): Promise<boolean> {
    return !["UNKNOWN", ...ENDED].includes(await this.#state());
  }

  /** DESCRIBE JOB would fail for a job that has yet to arrive. */
  async #state(): Promise<string> {
    const [, , state] = (await this.#control.execute("SHOW JOBS", this.#settings)).find(([id]) => id === this.id) ?? [];
    this.started ||= state !== undefined;
    return typeof state === "string" ? state : "UNKNOWN";
  }
}
