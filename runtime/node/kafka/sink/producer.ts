import { initProducerIdV1, ProtocolError, type Connection } from "@platformatic/kafka";
import { at } from "../../../types/at.ts";
import type { Cluster } from "../client/cluster.ts";
import { isRefusal, isTransient } from "../client/failures.ts";
import { produceRecords } from "../client/log-requests.ts";
import { partitionName, type MessagePlace, type TopicPartition } from "../client/partitions.ts";
import type { OpenTransaction } from "../client/transaction-requests.ts";
import { stamp, type ProducerIdentity } from "../records/batch-writer.ts";
import { HEADER } from "../records/batches.ts";
import type { Delivery } from "./outbox.ts";

export interface ProducerSpec {
  /** Whether a leader answers before its replicas have a batch. */
  readonly leaderAck?: boolean;
  /** Whether to go without sequence numbers, so that a batch that is sent again may be stored twice. */
  readonly unsequenced?: boolean;
  readonly requestMillis?: number;
}

/** Writes some messages in a transaction, and says where one of their batches was stored. */
export type Send = (transaction: OpenTransaction) => Promise<MessagePlace | null>;

/** What a sink writes through if it writes in transactions. */
export interface Transactional {
  write(partitions: readonly TopicPartition[], send: Send): Promise<void>;
}

/** Who writes, and the next sequence number of each partition. */
interface Session {
  readonly identity: ProducerIdentity | undefined;
  readonly sequences: Map<string, number>;
}

/** A partition's batches. Only the first is ever in flight, so a retry cannot change their order. */
interface Queue extends TopicPartition {
  readonly name: string;
  readonly batches: Buffer[];
}

const SEQUENCES = 2 ** 31;

/** Writes messages to their partitions' leaders, each once and in order however often a request is repeated. */
export class Producer {
  readonly #cluster: Cluster;
  readonly #spec: ProducerSpec;
  /** For writing outside transactions. */
  #session: Session | undefined;
  #lastWritten: MessagePlace | null = null;

  constructor(cluster: Cluster, spec: ProducerSpec) {
    this.#cluster = cluster;
    this.#spec = spec;
  }

  /** `doing` completes "cannot". It says where the last batch was stored. */
  async send(
    deliveries: readonly Delivery[],
    doing: string,
    transaction?: OpenTransaction,
  ): Promise<MessagePlace | null> {
    const queues = deliveries.map((delivery) => ({
      ...delivery,
      name: partitionName(delivery),
      batches: [...delivery.batches],
    }));
    const unsent = (): Queue[] => queues.filter(({ batches }) => batches.length > 0);
    while (unsent().length > 0) await this.#cluster.persist(doing, () => this.#sendRound(unsent(), transaction));
    return this.#lastWritten;
  }

  async #sendRound(queues: readonly Queue[], transaction: OpenTransaction | undefined): Promise<void> {
    const session = transaction ?? (this.#session ??= await this.#startSession());
    try {
      await this.#cluster.askLeaders(queues, (connection, led) => this.#sendFirstBatches(connection, led, session));
    } catch (failure) {
      // A broker forgets a producer that has long been silent. Outside a transaction, a new identity loses nothing.
      if (transaction !== undefined || !isRefusal(failure, "UNKNOWN_PRODUCER_ID")) throw failure;
      this.#session = undefined;
    }
  }

  async #startSession(): Promise<Session> {
    if (this.#spec.unsequenced) return { identity: undefined, sequences: new Map() };
    const { producerId, producerEpoch } = await initProducerIdV1.api.async(await this.#cluster.anyBroker(), null, 0);
    return { identity: { producerId, epoch: producerEpoch, transactionalId: null }, sequences: new Map() };
  }

  async #sendFirstBatches(
    connection: Connection,
    queues: readonly Queue[],
    { identity, sequences }: Session,
  ): Promise<void> {
    const sequenceOf = ({ name }: Queue): number => sequences.get(name) ?? 0;
    const transactionalId = identity?.transactionalId ?? null;
    const answers = await produceRecords(connection, {
      transactionalId,
      acks: this.#spec.leaderAck && transactionalId === null ? 1 : -1,
      timeoutMillis: this.#spec.requestMillis ?? 30_000,
      batches: queues.map((queue) => ({
        ...queue,
        batch: stamp(at(queue.batches, 0), identity, sequenceOf(queue)),
      })),
    });
    const byName = new Map(queues.map((queue) => [queue.name, queue]));
    for (const { errorCode, ...place } of answers) {
      const queue = byName.get(partitionName(place));
      if (queue === undefined || errorCode !== 0) continue;
      const count = queue.batches.shift()?.readInt32BE(HEADER.count) ?? 0;
      sequences.set(queue.name, (sequenceOf(queue) + count) % SEQUENCES);
      this.#lastWritten = place;
    }
    const refusals = answers.flatMap(({ errorCode }) => (errorCode === 0 ? [] : new ProtocolError(errorCode)));
    if (refusals.length > 0) throw refusals.find((refusal) => !isTransient(refusal)) ?? at(refusals, 0);
  }
}
