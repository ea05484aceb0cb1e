import type { Checkpointing } from "../../checkpoint/checkpoint.ts";
import { JobError } from "../../job/job-error.ts";
import type { Job } from "../../job/job.ts";
import type { OperatorContext } from "../../job/operator.ts";
import type { Pipeline } from "../../job/pipeline.ts";
import { printable } from "../../job/printable.ts";
import { operatorName } from "../../job/report.ts";
import type { SharedGroup } from "../../job/shared-group.ts";

export interface SharedGroupSettings {
  readonly name: string;
  readonly intervalMillis: number | undefined;
}

const COMMIT_MILLIS = 100;

/** This process's side of `--shared-group`. It throws if the pipeline cannot run as copies. */
export class CopyInGroup implements SharedGroup {
  readonly name: string;
  readonly intervalMillis: number;
  /** The job commits as it would at checkpoints. Kafka holds all that there is to keep, so none is stored. */
  readonly checkpointing: Checkpointing;
  readonly #admitted = new Set<OperatorContext>();
  #job: Job | undefined;

  constructor({ jobs }: Pipeline, { name, intervalMillis = COMMIT_MILLIS }: SharedGroupSettings) {
    const [stateful] = jobs.flatMap(({ state = {} }) => Object.values(state));
    if (stateful !== undefined) throw refusal(`${printable(stateful.name)} holds state, which copies cannot share`);
    if (jobs.length > 1) {
      throw new JobError(`--shared-group is for one job, and the script has ${jobs.length}`, {
        hint: "put its inserts in one statement set, or give each a script and a group of its own",
      });
    }
    this.name = name;
    this.intervalMillis = intervalMillis;
    const store = { load: async () => [], wantsWhole: true, async save() {} };
    this.checkpointing = { intervalMillis, allowLostState: false, stores: async () => [], store: () => store };
  }

  admit(context: OperatorContext): void {
    this.#admitted.add(context);
  }

  /** Once the job's steps are made, and before it starts. */
  adopt(job: Job): void {
    const source = job.feeds.find(({ task }) => !this.#admitted.has(task));
    if (source !== undefined)
      throw refusal(
        `the ${printable(operatorName(job.definition, source.task.id))} is not a Kafka table without an end`,
      );
    const sink = job.tasks.find((task) => task.consumers.length === 0 && !this.#admitted.has(task));
    if (sink !== undefined)
      throw refusal(`the ${printable(operatorName(job.definition, sink.id))} is not a Kafka table`);
    this.#job = job;
  }

  async commit(): Promise<void> {
    await this.#job?.checkpointSoon();
  }
}

function refusal(reason: string): JobError {
  return new JobError(`--shared-group is for a stateless job from Kafka to Kafka, but ${reason}`, {
    hint: "one process can use all of a machine's cores; past that, 'sqlc run --target flink' runs the job on a cluster",
  });
}
