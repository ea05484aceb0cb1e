// Two-phase commit. A transaction is prepared once all its messages are stored; the checkpoint that names it decides it.
import { ProtocolError, type Connection } from "@platformatic/kafka";
import { sharedState } from "../../../checkpoint/operator-state.ts";
import { expandVariables } from "../../../connectors/variables.ts";
import { JobError } from "../../../job/job-error.ts";
import type { OperatorContext } from "../../../job/operator.ts";
import { quoted } from "../../../job/printable.ts";
import type { Cluster } from "../client/cluster.ts";
import { isRefusal } from "../client/failures.ts";
import { fetchRecords } from "../client/log-requests.ts";
import type { MessagePlace, TopicPartition } from "../client/partitions.ts";
import {
  isSuperseded,
  TransactionRequests,
  type OpenTransaction,
  type TransactionIdentity,
} from "../client/transaction-requests.ts";
import { visibleBatches } from "../records/batches.ts";
import type { Send, Transactional } from "./producer.ts";

export interface TransactionSpec {
  readonly prefix: string;
  readonly timeoutMillis?: number;
  /** Whether the job goes on when a prepared transaction turns out to have timed out. */
  readonly acceptLoss?: boolean;
}

interface Prepared extends TransactionIdentity {
  /** Where one of its batches is. */
  readonly sample: MessagePlace | null;
}

interface State {
  prepared: Prepared | null;
}

/** The most that a broker allows unless it is told otherwise. */
const TIMEOUT_MILLIS = 15 * 60_000;

/**
 * Each thread's transactions take turns with two ids, which end in 0 and 1 on the first, 2 and 3 on the second, and so
 * on. So an id that the last checkpoint names is left alone until there is a later checkpoint, and committing it again,
 * after any number of crashes, changes nothing.
 */
export class Transactions implements Transactional {
  readonly #context: OperatorContext;
  readonly #cluster: Cluster;
  readonly #requests: TransactionRequests;
  readonly #spec: TransactionSpec;
  /** How every thread's ids start. */
  readonly #stem: string;
  readonly #state: State;
  /** What each thread of the last run had prepared. */
  #restored: readonly (Prepared | null)[] = [];
  #open: OpenTransaction | undefined;
  #sample: MessagePlace | null = null;
  #uncommitted: Prepared | undefined;

  constructor(context: OperatorContext, cluster: Cluster, spec: TransactionSpec) {
    this.#context = context;
    this.#cluster = cluster;
    this.#requests = new TransactionRequests(cluster, spec.timeoutMillis ?? TIMEOUT_MILLIS);
    this.#spec = spec;
    // Only the operator's part of the instance's id, so that a job started afresh aborts what a killed one left open.
    this.#stem = `${expandVariables(spec.prefix, context.host)}-${context.instanceId.replace(/^.*-/, "")}-`;
    this.#state = sharedState<State>(context, "transaction", (stored) => {
      this.#restored = stored.map(({ prepared }) => prepared);
      return { prepared: this.#restored[context.share.index] ?? null };
    });
    context.on({
      open: () => context.share.agree("transactions", () => this.#recover()),
      prepare: () => this.#prepare(),
      commit: () => this.#commit(),
      finish: () => this.#awaitVisible(),
      close: () => this.#abandon(),
    });
  }

  async write(partitions: readonly TopicPartition[], send: Send): Promise<void> {
    const [first, second] = this.#idsOf(this.#context.share.index);
    this.#open ??= await this.#requests.begin(this.#state.prepared?.transactionalId === first ? second : first);
    await this.#requests.enlist(this.#open, partitions);
    this.#sample = await send(this.#open);
  }

  #prepare(): void {
    this.#uncommitted = this.#open && { ...this.#open.identity, sample: this.#sample };
    this.#state.prepared = this.#uncommitted ?? null;
    this.#open = undefined;
  }

  async #commit(): Promise<void> {
    if (this.#uncommitted !== undefined) await this.#requests.commit(this.#uncommitted);
    this.#uncommitted = undefined;
  }

  /** A coordinator answers a commit before readers can see it, but answers a repeated one only afterwards. */
  async #awaitVisible(): Promise<void> {
    if (this.#state.prepared !== null) await this.#requests.commit(this.#state.prepared);
  }

  async #abandon(): Promise<void> {
    const doomed = this.#open?.identity ?? (this.#context.keepsPrepared ? undefined : this.#uncommitted);
    if (doomed !== undefined) await this.#requests.abandon(doomed);
  }

  /** For all threads, of this run and of earlier ones: commits what the checkpoint decided, and aborts everything else. */
  async #recover(): Promise<void> {
    const { bounded, checkpointed, share } = this.#context;
    if (!bounded && !checkpointed) {
      throw new JobError("'exactly-once' commits at checkpoints, and this job never ends and takes none", {
        hint: "run it with --checkpoint-dir, or SET 'execution.checkpointing.dir'",
      });
    }
    const threads = Math.max(share.count, this.#restored.length);
    // A run that left no checkpoint may have had more threads than either.
    const doomed = new Set([
      ...Array.from({ length: threads }, (_, thread) => this.#idsOf(thread)).flat(),
      ...(await this.#requests.ongoing()).filter((id) => this.#owns(id)),
    ]);
    const doubtful: Prepared[] = [];
    for (const prepared of this.#restored) {
      if (prepared === null) continue;
      if (await this.#commitAgain(prepared)) doomed.delete(prepared.transactionalId);
      else doubtful.push(prepared);
    }
    // This comes first, since an open transaction would hold the log's stable end before a sample.
    await Promise.all(Array.from(doomed, (id) => this.#requests.begin(id)));
    for (const prepared of doubtful) await this.#checkFate(prepared);
  }

  #idsOf(thread: number): [string, string] {
    return [`${this.#stem}${2 * thread}`, `${this.#stem}${2 * thread + 1}`];
  }

  #owns(id: string): boolean {
    return id.startsWith(this.#stem) && /^\d+$/.test(id.slice(this.#stem.length));
  }

  /** False if the coordinator has moved on, as it has when a savepoint is restored, and no longer knows the outcome. */
  async #commitAgain(prepared: Prepared): Promise<boolean> {
    try {
      await this.#requests.commit(prepared);
      return true;
    } catch (failure) {
      if (isSuperseded(failure)) return false;
      throw failure;
    }
  }

  async #checkFate({ transactionalId, sample }: Prepared): Promise<void> {
    if (sample === null || !(await isAborted(this.#cluster, sample))) return;
    const loss = `Kafka aborted the transaction ${quoted(transactionalId)} while the job was stopped, so the rows of its last checkpoint are lost`;
    if (this.#spec.acceptLoss) return this.#context.host.warn(loss);
    throw new JobError(loss, {
      hint: "'sink.accept-lost-transaction' = 'true' goes on without them; a longer 'properties.transaction.timeout.ms' allows a longer stop",
    });
  }
}

/** Asks the log itself. A batch that retention has removed is past caring about. */
async function isAborted(cluster: Cluster, sample: MessagePlace): Promise<boolean> {
  let aborted = false;
  const limits = { committedOnly: true, waitMillis: 5000, minBytes: 1, maxBytes: 1, partitionBytes: 1 };
  const look = async (connection: Connection): Promise<void> => {
    for (const fetched of await fetchRecords(connection, { ...limits, partitions: [sample] })) {
      const refusal = fetched.errorCode === 0 ? undefined : new ProtocolError(fetched.errorCode);
      if (isRefusal(refusal, "OFFSET_OUT_OF_RANGE")) return;
      const { batches, end } = visibleBatches(fetched.records, fetched.aborted);
      if (refusal !== undefined || end === undefined) throw refusal ?? new ProtocolError("OFFSET_NOT_AVAILABLE");
      aborted = batches.length === 0;
    }
  };
  await cluster.persist("learn the fate of a transaction", () => cluster.askLeaders([sample], look));
  return aborted;
}
