import type { Cluster } from "../client/cluster.ts";
import type { MessagePlace, TopicPartition } from "../client/partitions.ts";
import { TransactionRequests, type Generation, type OpenTransaction } from "../client/transaction-requests.ts";
import type { Send } from "../sink/producer.ts";

const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/;

/** One copy's transactions. Each holds what all its sinks wrote, and the offsets of the messages that this came from. */
export class CopyTransactions {
  readonly id: string;
  readonly #stem: string;
  readonly #requests: TransactionRequests;
  #open: OpenTransaction | undefined;
  /** The sinks take turns, since two may write to one partition. */
  #writing = Promise.resolve();

  /** `stem` starts the id of every copy. */
  constructor(cluster: Cluster, stem: string, timeoutMillis: number) {
    this.id = stem + crypto.randomUUID();
    this.#stem = stem;
    this.#requests = new TransactionRequests(cluster, timeoutMillis);
  }

  async write(partitions: readonly TopicPartition[], send: Send): Promise<void> {
    const write = async (): Promise<void> => {
      const open = await this.#begun();
      await this.#requests.enlist(open, partitions);
      await send(open);
    };
    const written = this.#writing.then(write);
    this.#writing = written.catch(() => {});
    await written;
  }

  async commit(generation: Generation, offsets: readonly MessagePlace[]): Promise<void> {
    const { identity } = await this.#begun();
    await this.#requests.addOffsets(identity, generation, offsets);
    await this.#requests.commit(identity);
    this.#open = undefined;
  }

  /** Aborts the open transaction, whatever has become of it. */
  async discard(): Promise<void> {
    if (this.#open !== undefined) await this.#requests.begin(this.id);
    this.#open = undefined;
  }

  /** Aborts what the copies that are gone left open, which would hold up readers and their heirs until it timed out. */
  async fenceAllBut(ids: readonly string[]): Promise<void> {
    const isCopy = (id: string): boolean => id.startsWith(this.#stem) && UUID.test(id.slice(this.#stem.length));
    const gone = (await this.#requests.ongoing()).filter((id) => isCopy(id) && !ids.includes(id));
    await Promise.all(gone.map((id) => this.#requests.begin(id)));
  }

  async abandon(): Promise<void> {
    await this.#writing;
    if (this.#open !== undefined) await this.#requests.abandon(this.#open.identity);
  }

  async #begun(): Promise<OpenTransaction> {
    return (this.#open ??= await this.#requests.begin(this.id));
  }
}
