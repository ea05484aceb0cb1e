import { JobError } from "../../../job/job-error.ts";
import type { Cursor } from "../../../job/source.ts";
import { systemReason } from "../../system-reason.ts";
import { partitionName, type TopicPartition } from "../client/partitions.ts";
import { MessageReader } from "../records/message-reader.ts";

export interface OffsetRange {
  /** The offset of the next message to read. */
  offset: number;
  /** The first offset that is not to be read. */
  stop: number;
}

/** What one fetch gave. */
interface Chunk {
  readonly batches: readonly Buffer[];
  readonly start: number;
  readonly end: number;
}

export interface Decoding {
  /** Before any message of these batches is decoded. */
  readonly prepare: (batches: readonly Buffer[]) => Promise<void>;
  readonly decode: (cursor: PartitionCursor) => void;
}

interface Reading extends Decoding {
  /** Some cursor has room for another chunk. */
  hungry(): void;
}

/** One partition: the chunk that is being read, and the next one, which is fetched meanwhile. */
export class PartitionCursor implements Cursor, TopicPartition {
  readonly name: string;
  readonly topic: string;
  readonly partition: number;
  readonly range: OffsetRange;
  readonly message = new MessageReader();
  /** Where the next fetch starts. */
  fetchOffset: number;

  readonly #reading: Reading;
  #current: Chunk | undefined;
  #nextBatch = 0;
  #ahead: Chunk | undefined;
  #wake: (() => void) | undefined;
  #closed = false;

  constructor({ topic, partition }: TopicPartition, range: OffsetRange, reading: Reading) {
    this.name = partitionName({ topic, partition });
    this.topic = topic;
    this.partition = partition;
    this.range = range;
    this.fetchOffset = range.offset;
    this.#reading = reading;
  }

  /** Whether any of it remains to be fetched. */
  get unfetched(): boolean {
    return this.fetchOffset < this.range.stop && !this.#closed;
  }

  get hasRoom(): boolean {
    return this.#ahead === undefined;
  }

  /** Takes the batches from `fetchOffset` to `end`. */
  receive(batches: readonly Buffer[], end: number): void {
    this.#ahead = { batches, start: this.fetchOffset, end };
    this.fetchOffset = end;
    this.#wake?.();
  }

  next(): boolean {
    if (this.#closed) return false;
    const { message, range } = this;
    // A batch comes whole, even if the fetch began in the middle of it.
    const start = this.#current?.start ?? 0;
    do {
      while (!message.advance()) if (!this.#openBatch()) return false;
    } while (message.offset < start);
    range.offset = Math.min(message.offset + 1, range.stop);
    if (message.offset >= range.stop) return false;
    this.#reading.decode(this);
    return true;
  }

  async refill(): Promise<boolean> {
    if (this.#closed || this.range.offset >= this.range.stop) return false;
    if (this.hasRoom) await new Promise<void>((wake) => (this.#wake = wake));
    [this.#current, this.#ahead, this.#nextBatch] = [this.#ahead, undefined, 0];
    this.#reading.hungry();
    await this.#reading.prepare(this.#current?.batches ?? []);
    return !this.#closed;
  }

  close(): void {
    this.#closed = true;
    this.#wake?.();
  }

  #openBatch(): boolean {
    if (this.#current === undefined) return false;
    const batch = this.#current.batches[this.#nextBatch++];
    if (batch === undefined) {
      this.range.offset = Math.min(this.#current.end, this.range.stop);
      return false;
    }
    try {
      this.message.open(batch);
      return true;
    } catch (cause) {
      throw new JobError(`${this.name}, offset ${this.range.offset}: cannot read a batch: ${systemReason(cause)}`, {
        cause,
      });
    }
  }
}
