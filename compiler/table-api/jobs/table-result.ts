import type { Change, JobClient } from "../../../runtime/embedding/api.ts";
import { JobError } from "../../../runtime/job/job-error.ts";
import { notNull, sql, type Field } from "../../../runtime/types/data-type.ts";
import { typeName } from "../../../runtime/types/type-name.ts";
import type { Operation } from "../../analyze/operation.ts";
import type { Program } from "../program.ts";
import type { UnknownRow } from "../row-types.ts";
import { PreparedJob, type ProgramRun } from "./prepared-job.ts";
import { printTable } from "./print.ts";

export interface ResolvedColumn {
  readonly name: string;
  /** As SQL spells it: `DECIMAL(10, 2) NOT NULL`. */
  readonly type: string;
}

/** What anything but a query gives, once it is done. */
const OK = { columns: [{ name: "result", type: notNull(sql.STRING) }], prose: true, bounded: true };

/** The outcome of a statement. A query's rows can be read once: by `collect`, `toArray` or `print`. */
export class TableResult<out Row = UnknownRow> {
  readonly #job: PreparedJob | undefined;
  #run: Promise<ProgramRun> | undefined;

  /**
   * An insert starts at once. A query waits until it is asked for, since until then nobody could hear of its failure.
   * @internal
   */
  constructor(program: Program, operations: readonly Operation[]) {
    const job = operations.length === 0 ? undefined : new PreparedJob(program, operations);
    this.#job = job;
    if (job && (job.result === undefined || operations.length > 1)) this.#run = job.start();
  }

  /** `undefined` for a statement that has no job, such as CREATE TABLE. */
  getJobClient(): JobClient | undefined {
    const job = this.#job;
    if (job === undefined) return undefined;
    return {
      name: job.name,
      status: async () => (await this.#started(job)).status(),
      await: async () => (await this.#started(job)).await(),
      cancel: async () => (await this.#started(job)).cancel(),
      savepoint: async (path) => (await this.#saving(job)).savepoint(path),
      stopWithSavepoint: async (path) => (await this.#saving(job)).stopWithSavepoint(path),
    };
  }

  /** Settles when the job has finished or been cancelled, and rejects if it failed. */
  async await(): Promise<void> {
    await this.getJobClient()?.await();
  }

  getResolvedSchema(): ResolvedColumn[] {
    return columnsOf((this.#job?.result ?? OK).columns);
  }

  /** Each change as it comes. Leaving the loop early cancels the job. */
  collect(): AsyncIterable<Change<Row>> {
    return this.#changes() as AsyncIterable<Change<Row>>;
  }

  /** The final table, once the job has ended. */
  async toArray(): Promise<Row[]> {
    const rows: object[] = [];
    if (this.#job?.result) for await (const row of (await this.#started(this.#job)).rows()) rows.push(row);
    else for await (const { row } of this.#changes()) rows.push(row);
    return rows as Row[];
  }

  print(): Promise<void> {
    return printTable(this.#changes(), this.#job?.result ?? OK);
  }

  async *#changes(): AsyncGenerator<Change<object>> {
    if (this.#job?.result) return yield* (await this.#started(this.#job)).changes();
    await this.await();
    yield { kind: "+I", row: { result: "OK" } };
  }

  #saving(job: PreparedJob): Promise<ProgramRun> {
    if (job.takesSavepoints) return this.#started(job);
    throw new JobError("a savepoint needs an insert that was started with 'execution.checkpointing.dir' set");
  }

  #started(job: PreparedJob): Promise<ProgramRun> {
    return (this.#run ??= job.start());
  }
}

/** @internal */
export function columnsOf(fields: readonly Field[]): ResolvedColumn[] {
  return fields.map(({ name, type }) => ({ name, type: typeName(type) }));
}
