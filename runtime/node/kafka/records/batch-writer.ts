import { compressionsAlgorithms } from "@platformatic/kafka";
import { ByteWriter } from "../../../formats/byte-writer.ts";
import { checksumOf, CODEC_BITS, CODECS, HEADER, MAGIC, TRANSACTIONAL, type Codec } from "./batches.ts";

/** Its key and value are good only until the next message is encoded. */
export interface OutgoingMessage {
  readonly topic: string;
  readonly key: Uint8Array | null;
  readonly value: Uint8Array | null;
  readonly headers: readonly (readonly [name: Uint8Array, value: Uint8Array | null])[];
  readonly timestamp: number;
}

/** Who writes a batch. With its sequence number, this lets a broker drop a batch that it is sent twice. */
export interface ProducerIdentity {
  readonly producerId: bigint;
  readonly epoch: number;
  readonly transactionalId: string | null;
}

/** The most that a message adds to a batch. */
export function sizeOf({ key, value, headers }: OutgoingMessage): number {
  let size = 32 + (key?.length ?? 0) + (value?.length ?? 0);
  for (const [name, bytes] of headers) size += 10 + name.length + (bytes?.length ?? 0);
  return size;
}

export function copyOf(message: OutgoingMessage): OutgoingMessage {
  const { key, value } = message;
  return { ...message, key: key && Buffer.from(key), value: value && Buffer.from(value) };
}

export interface BatchSpec {
  readonly compression?: Codec;
  readonly batchBytes?: number;
}

const BATCH_BYTES = 256 * 1024;
const BLANK_HEADER = /* @__PURE__ */ new Uint8Array(HEADER.records);

/** Packs one partition's messages into batches. */
export class BatchWriter {
  readonly #codec: Codec;
  readonly #batchBytes: number;
  readonly #full: Buffer[] = [];
  readonly #output = new ByteWriter();
  #count = 0;
  #baseTimestamp = 0;
  #maxTimestamp = 0;

  constructor({ compression = "none", batchBytes = BATCH_BYTES }: BatchSpec) {
    this.#codec = compression;
    this.#batchBytes = batchBytes;
  }

  append(message: OutgoingMessage, size = sizeOf(message)): void {
    const { key, value, headers, timestamp } = message;
    const output = this.#output;
    if (output.length + size > this.#batchBytes) this.#seal();
    if (this.#count === 0) {
      output.bytes(BLANK_HEADER);
      this.#baseTimestamp = this.#maxTimestamp = timestamp;
    }
    if (timestamp > this.#maxTimestamp) this.#maxTimestamp = timestamp;
    const sinceBase = timestamp - this.#baseTimestamp;
    const index = this.#count++;
    let length = 1 + widthOf(sinceBase) + widthOf(index) + spaceFor(key) + spaceFor(value) + widthOf(headers.length);
    for (const [name, bytes] of headers) length += spaceFor(name) + spaceFor(bytes);

    writeInteger(output, length);
    output.byte(0);
    writeInteger(output, sinceBase);
    writeInteger(output, index);
    writeBytes(output, key);
    writeBytes(output, value);
    writeInteger(output, headers.length);
    for (const [name, bytes] of headers) {
      writeBytes(output, name);
      writeBytes(output, bytes);
    }
  }

  /** Empties it. The batches have yet to be stamped. */
  take(): Buffer[] {
    this.#seal();
    return this.#full.splice(0);
  }

  #seal(): void {
    if (this.#count === 0) return;
    const { buffer, byteOffset, length } = this.#output.take();
    this.#output.release();
    const batch = compress(Buffer.from(buffer, byteOffset, length), this.#codec);
    batch.writeInt32BE(batch.length - HEADER.leaderEpoch, HEADER.length);
    batch.writeInt32BE(-1, HEADER.leaderEpoch);
    batch.writeInt8(MAGIC, HEADER.magic);
    batch.writeInt16BE(CODECS.indexOf(this.#codec), HEADER.attributes);
    batch.writeInt32BE(this.#count - 1, HEADER.lastOffsetDelta);
    batch.writeBigInt64BE(BigInt(this.#baseTimestamp), HEADER.baseTimestamp);
    batch.writeBigInt64BE(BigInt(this.#maxTimestamp), HEADER.maxTimestamp);
    batch.writeInt32BE(this.#count, HEADER.count);
    this.#full.push(batch);
    this.#count = 0;
  }
}

function compress(batch: Buffer, codec: Codec): Buffer {
  if (codec === "none") return batch;
  return Buffer.concat([BLANK_HEADER, compressionsAlgorithms[codec].compressSync(batch.subarray(HEADER.records))]);
}

/** Completes a batch, in place. It may be stamped again. */
export function stamp(batch: Buffer, identity: ProducerIdentity | undefined, sequence: number): Buffer {
  const codec = batch.readInt16BE(HEADER.attributes) & CODEC_BITS;
  batch.writeInt16BE(identity?.transactionalId ? codec | TRANSACTIONAL : codec, HEADER.attributes);
  batch.writeBigInt64BE(identity?.producerId ?? -1n, HEADER.producerId);
  batch.writeInt16BE(identity?.epoch ?? -1, HEADER.producerEpoch);
  batch.writeInt32BE(identity === undefined ? -1 : sequence, HEADER.baseSequence);
  batch.writeUInt32BE(checksumOf(batch), HEADER.checksum);
  return batch;
}

function spaceFor(bytes: Uint8Array | null): number {
  return bytes === null ? 1 : widthOf(bytes.length) + bytes.length;
}

function writeBytes(output: ByteWriter, bytes: Uint8Array | null): void {
  writeInteger(output, bytes?.length ?? -1);
  if (bytes !== null) output.bytes(bytes);
}

/** Integers are zigzag varints, which may be wider than JavaScript's bit operators. */
function zigzag(value: number): number {
  return value < 0 ? -2 * value - 1 : 2 * value;
}

function widthOf(value: number): number {
  let width = 1;
  for (let bound = 128, rest = zigzag(value); rest >= bound; bound *= 128) width++;
  return width;
}

function writeInteger(output: ByteWriter, value: number): void {
  let rest = zigzag(value);
  for (; rest >= 128; rest = Math.floor(rest / 128)) output.byte((rest & 0x7f) | 0x80);
  output.byte(rest);
}
