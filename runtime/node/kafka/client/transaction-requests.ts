import {
  addOffsetsToTxnV1,
  addPartitionsToTxnV1,
  apiVersionsV1,
  endTxnV1,
  initProducerIdV1,
  listTransactionsV0,
  txnOffsetCommitV3,
  type Connection,
} from "@platformatic/kafka";
import { quoted } from "../../../job/printable.ts";
import type { Cluster } from "./cluster.ts";
import { isRefusal } from "./failures.ts";
import { byTopic, committedOffsets, partitionName, type MessagePlace, type TopicPartition } from "./partitions.ts";

export interface TransactionIdentity {
  readonly transactionalId: string;
  readonly producerId: bigint;
  readonly epoch: number;
}

export interface OpenTransaction {
  readonly identity: TransactionIdentity;
  /** The next sequence number of each partition that is enlisted, by its name. */
  readonly sequences: Map<string, number>;
}

/** One member of a consumer group, from one rebalance to the next. */
export interface Generation {
  readonly group: string;
  readonly memberId: string;
  readonly generationId: number;
}

/** Whether a transaction was refused because it has timed out, or because its id has been begun again. */
export function isSuperseded(failure: unknown): boolean {
  return isRefusal(
    failure,
    "PRODUCER_FENCED",
    "INVALID_PRODUCER_EPOCH",
    "INVALID_PRODUCER_ID_MAPPING",
    "INVALID_TXN_STATE",
  );
}

/** Each transaction has an epoch of its own, so a request that arrives late can never affect the next one. */
export class TransactionRequests {
  readonly #cluster: Cluster;
  readonly #timeoutMillis: number;

  constructor(cluster: Cluster, timeoutMillis: number) {
    this.#cluster = cluster;
    this.#timeoutMillis = timeoutMillis;
  }

  /** It also aborts the id's open transaction, and fences off any process that still writes with it. */
  async begin(transactionalId: string): Promise<OpenTransaction> {
    const { producerId, producerEpoch } = await this.#ask("begin", transactionalId, (connection) =>
      initProducerIdV1.api.async(connection, transactionalId, this.#timeoutMillis),
    );
    return { identity: { transactionalId, producerId, epoch: producerEpoch }, sequences: new Map() };
  }

  /** Before messages are sent to these partitions. */
  async enlist({ identity, sequences }: OpenTransaction, partitions: readonly TopicPartition[]): Promise<void> {
    const added = partitions.filter((partition) => !sequences.has(partitionName(partition)));
    if (added.length === 0) return;
    const { transactionalId, producerId, epoch } = identity;
    const topics = byTopic(added, ({ partition }) => partition);
    await this.#ask("extend", transactionalId, (connection) =>
      addPartitionsToTxnV1.api.async(connection, [
        { transactionalId, producerId, producerEpoch: epoch, verifyOnly: false, topics },
      ]),
    );
    for (const partition of added) sequences.set(partitionName(partition), 0);
  }

  /** Makes a group's offsets part of the transaction. Kafka refuses them unless the generation is the current one. */
  async addOffsets(
    identity: TransactionIdentity,
    generation: Generation,
    offsets: readonly MessagePlace[],
  ): Promise<void> {
    const { transactionalId: id, producerId, epoch } = identity;
    const { group, generationId, memberId } = generation;
    await this.#ask("extend", id, (connection) =>
      addOffsetsToTxnV1.api.async(connection, id, producerId, epoch, group),
    );
    const topics = committedOffsets(offsets);
    await this.#cluster.persist(`commit the offsets of the group ${quoted(group)}`, async () => {
      const connection = await this.#cluster.coordinator("group", group);
      await txnOffsetCommitV3.api.async(connection, id, group, producerId, epoch, generationId, memberId, null, topics);
    });
  }

  async commit(identity: TransactionIdentity): Promise<void> {
    await this.#end(identity, "commit");
  }

  /** Spares readers the wait for a timeout. If the broker is away, the timeout or the next run does the same. */
  async abandon(identity: TransactionIdentity): Promise<void> {
    await this.#end(identity, "abort", 1000).catch(() => {});
  }

  /** The ids that have a transaction open. Brokers before Kafka 3.0 cannot say, and give none. */
  ongoing(): Promise<string[]> {
    const list = async (connection: Connection): Promise<string[]> => {
      const { apiKeys } = await apiVersionsV1.api.async(connection, "", "");
      if (!apiKeys.some(({ apiKey }) => apiKey === listTransactionsV0.api.key)) return [];
      const { transactionStates } = await listTransactionsV0.api.async(connection, ["Ongoing"], [], -1n, null);
      return transactionStates.map(({ transactionalId }) => transactionalId);
    };
    return this.#cluster.persist("list the open transactions", async () => {
      const brokers = await this.#cluster.everyBroker();
      return (await Promise.all(brokers.map(list))).flat();
    });
  }

  async #end(identity: TransactionIdentity, outcome: "commit" | "abort", patienceMillis?: number): Promise<void> {
    const { transactionalId, producerId, epoch } = identity;
    const request = (connection: Connection): Promise<unknown> =>
      endTxnV1.api.async(connection, transactionalId, producerId, epoch, outcome === "commit");
    await this.#ask(outcome, transactionalId, request, patienceMillis);
  }

  #ask<Answer>(
    verb: string,
    id: string,
    request: (connection: Connection) => Promise<Answer>,
    patienceMillis?: number,
  ): Promise<Answer> {
    const attempt = async (): Promise<Answer> => request(await this.#cluster.coordinator("transaction", id));
    return this.#cluster.persist(`${verb} the transaction ${quoted(id)}`, attempt, patienceMillis);
  }
}
