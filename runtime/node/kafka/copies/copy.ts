import { expandVariables } from "../../../connectors/variables.ts";
import type { Host } from "../../../job/host.ts";
import { JobError } from "../../../job/job-error.ts";
import type { OperatorContext } from "../../../job/operator.ts";
import type { SharedGroup } from "../../../job/shared-group.ts";
import type { Source } from "../../../job/source.ts";
import { at } from "../../../types/at.ts";
import type { Cluster } from "../client/cluster.ts";
import type { Transactional } from "../sink/producer.ts";
import type { TransactionSpec } from "../sink/transactions.ts";
import type { ReadingSpec, TableReader } from "../source/table-reader.ts";
import { CopyTransactions } from "./copy-transactions.ts";
import type { GroupTable } from "./group-tables.ts";
import { Member } from "./member.ts";
import type { MembershipSpec } from "./membership.ts";

/** How long a transaction may last beyond the time between two commits. */
const SPARE_MILLIS = 60_000;

const copies = /* @__PURE__ */ new WeakMap<SharedGroup, Copy>();

export function copyIn(group: SharedGroup, host: Host): Copy {
  const copy = copies.get(group) ?? new Copy(group, host);
  copies.set(group, copy);
  return copy;
}

/** Gathers a job's Kafka tables, and makes one member of the group of them once they are all open. */
class Copy {
  readonly #group: SharedGroup;
  readonly #host: Host;
  readonly #sources: MembershipSpec[] = [];
  readonly #sinks: { readonly cluster: Cluster; readonly spec: Partial<TransactionSpec> }[] = [];
  readonly #opened: GroupTable[] = [];
  #member: Member | undefined;

  constructor(group: SharedGroup, host: Host) {
    this.#group = group;
    this.#host = host;
  }

  read(context: OperatorContext, spec: ReadingSpec & MembershipSpec, reader: TableReader): Source {
    const bounded = spec.stop !== undefined;
    if (!bounded) this.#group.admit(context);
    this.#sources.push(spec);
    return {
      bounded,
      open: async (add, fail) => {
        this.#opened.push({ reader, start: spec.start, outlet: { add, fail } });
        if (this.#opened.length === this.#sources.length) await this.#start();
      },
      close: () => this.#member?.stop(),
    };
  }

  write(context: OperatorContext, cluster: Cluster, spec: Partial<TransactionSpec> = {}): Transactional {
    this.#group.admit(context);
    this.#sinks.push({ cluster, spec });
    context.on({ commit: () => this.#member?.commit(), close: () => this.#closeSink() });
    return { write: async (partitions, send) => this.#member?.write(partitions, send) };
  }

  /** The first sink to close ends the transaction, which may need its connections. */
  async #closeSink(): Promise<void> {
    const member = this.#member;
    this.#member = undefined;
    await member?.leave();
  }

  async #start(): Promise<void> {
    const clusters = [
      ...this.#opened.map(({ reader }) => reader.cluster),
      ...this.#sinks.map(({ cluster }) => cluster),
    ];
    if (new Set(await Promise.all(clusters.map((cluster) => cluster.id()))).size > 1) {
      throw new JobError("the job's tables are on different Kafka clusters, and one transaction cannot span them", {
        hint: "run one process with --checkpoint-dir, or use 'sqlc run --target flink'",
      });
    }
    const parts = { spec: at(this.#sources, 0), tables: this.#opened, transactions: this.#transactions() };
    this.#member = new Member(this.#group, this.#host, parts);
  }

  #transactions(): CopyTransactions {
    const { name, intervalMillis } = this.#group;
    const { cluster, spec } = this.#sinks.find((sink) => sink.spec.prefix !== undefined) ?? at(this.#sinks, 0);
    const { prefix, timeoutMillis = intervalMillis + SPARE_MILLIS } = spec;
    if (timeoutMillis <= intervalMillis) {
      throw new JobError("every transaction would time out before it was committed", {
        hint: "raise 'properties.transaction.timeout.ms', or lower --checkpoint-interval",
      });
    }
    const stem = prefix === undefined ? `${name}-` : `${expandVariables(prefix, this.#host)}-${name}-`;
    return new CopyTransactions(cluster, stem, timeoutMillis);
  }
}
