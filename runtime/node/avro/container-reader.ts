import type { FilePart, FilePosition, FileReader, InputFile } from "../../formats/format.ts";
import { BadRecord, type InputReport } from "../../formats/input-report.ts";
import type { Field } from "../../types/data-type.ts";
import type { SqlValue } from "../../types/sql-value.ts";
import { sameBytes } from "../../values/equality.ts";
import { ByteReader } from "../binary/byte-reader.ts";
import { checkSize, LARGEST_PIECE, type Decompress } from "../binary/compression.ts";
import { unreadable } from "../binary/file-failure.ts";
import { Fitting } from "../binary/fitting.ts";
import { MOST_EMPTY_ITEMS, readLength } from "./blocks.ts";
import { blockDecompressor } from "./codecs.ts";
import { FileBytes } from "./file-bytes.ts";
import { recordReader, type ReadRecord } from "./read-values.ts";
import { parseSchema } from "./schema.ts";

export const MAGIC = "Obj\x01";
export const SYNC_LENGTH = 16;

interface Header {
  readonly read: ReadRecord;
  readonly decompress: Decompress;
  readonly sync: Uint8Array;
}

interface Block {
  readonly offset: number;
  readonly count: number;
  readonly bytes: Uint8Array;
  readonly input: ByteReader;
  readonly read: ReadRecord;
  /** How many of its records have been read. */
  done: number;
}

/**
 * Reads an object container file, a block at a time. Its position is a block's offset and a count of records
 * in it. A part has the blocks that start within it.
 */
export class ContainerReader implements FileReader {
  readonly #name: string;
  readonly #bytes: FileBytes;
  readonly #columns: readonly Field[];
  readonly #emit: (values: readonly SqlValue[]) => void;
  readonly #report: InputReport;
  readonly #fitting: Fitting;
  readonly #from: FilePosition | undefined;
  readonly #part: FilePart | undefined;
  #header: Header | undefined;
  #block: Block | undefined;

  constructor(
    file: InputFile,
    columns: readonly Field[],
    emit: (values: readonly SqlValue[]) => void,
    report: InputReport,
    from: FilePosition | undefined,
  ) {
    this.#name = file.name;
    this.#bytes = new FileBytes(file);
    this.#columns = columns;
    this.#emit = emit;
    this.#report = report;
    this.#fitting = new Fitting(report, () => file.name);
    this.#from = from;
    this.#part = file.part;
  }

  get position(): FilePosition | undefined {
    return this.#block ? [this.#block.offset, this.#block.done] : this.#from;
  }

  get cutFrom(): number | undefined {
    return this.#block?.offset;
  }

  next(): boolean {
    const block = this.#block;
    if (block === undefined || block.done >= block.count) return false;
    const start = block.input.position;
    const values = this.#readRecord(block);
    const misfit = this.#fitting.take();
    if (misfit === undefined) this.#emit(values);
    else this.#report.reject(this.#place(block), misfit, block.bytes.subarray(start, block.input.position));
    return true;
  }

  async refill(): Promise<boolean> {
    if (this.#block !== undefined && this.#block.done < this.#block.count) return true;
    const [offset = 0, done = 0] = (this.#block === undefined && this.#from) || [];
    let place = this.#name;
    try {
      this.#header ??= await this.#readHeader();
      await this.#bytes.skipTo(offset);
      if (this.#part !== undefined) await this.#reach(this.#part);
      if (this.#bytes.offset >= (this.#part?.end ?? Infinity) || (await this.#bytes.atEnd())) return false;
      place = `${this.#name}, block at byte ${this.#bytes.offset}`;
      const block = await this.#readBlock(this.#header);
      while (block.done < done) this.#readRecord(block);
      this.#fitting.take();
      this.#block = block;
      return true;
    } catch (failure) {
      throw unreadable(place, failure);
    }
  }

  /** Goes from block to block by their lengths, since a value could hold the marker that lies between them. */
  async #reach({ start, earlier }: FilePart): Promise<void> {
    const bytes = this.#bytes;
    await bytes.skipTo(earlier.recordStart);
    while (bytes.offset < start && !(await bytes.atEnd())) {
      const { size } = await bytes.parse(parseBlockStart);
      await bytes.skipTo(bytes.offset + checkSize("the block", size) + SYNC_LENGTH);
    }
    earlier.recordStart = bytes.offset;
  }

  async #readHeader(): Promise<Header> {
    const { metadata, sync } = await this.#bytes.parse(parseHeader);
    const schema = parseSchema(metadata.get("avro.schema") ?? "");
    const decompress = blockDecompressor(metadata.get("avro.codec") ?? "null");
    return { read: recordReader(schema, this.#columns, this.#fitting), decompress, sync };
  }

  async #readBlock({ read, decompress, sync }: Header): Promise<Block> {
    const { offset } = this.#bytes;
    const { count, size } = await this.#bytes.parse(parseBlockStart);
    const stored = await this.#bytes.take(checkSize("the block", size) + SYNC_LENGTH);
    if (!sameBytes(stored.subarray(size), sync)) throw new BadRecord("the block does not end with the file's marker");
    const bytes = decompress(stored.subarray(0, size), LARGEST_PIECE);
    if (count < Math.min(1, bytes.length) || count > bytes.length + MOST_EMPTY_ITEMS)
      throw new BadRecord(`the block claims ${count} records, in ${bytes.length} bytes`);
    return { offset, count, bytes, input: new ByteReader(bytes), read, done: 0 };
  }

  #readRecord(block: Block): readonly SqlValue[] {
    block.done++;
    try {
      const values = block.read(block.input);
      if (block.done === block.count && block.input.remaining > 0)
        throw new BadRecord("the block goes on after its last record");
      return values;
    } catch (failure) {
      throw unreadable(this.#place(block), failure);
    }
  }

  #place({ offset, done }: Block): string {
    return `${this.#name}, record ${done} of the block at byte ${offset}`;
  }
}

function parseBlockStart(input: ByteReader): { count: number; size: number } {
  return { count: readLength(input), size: readLength(input) };
}

function parseHeader(input: ByteReader): { metadata: Map<string, string>; sync: Uint8Array } {
  if (input.text(MAGIC.length) !== MAGIC) throw new BadRecord("it is not an Avro file", "check the table's 'format'");
  const metadata = new Map<string, string>();
  for (let count = readLength(input); count !== 0; count = readLength(input)) {
    if (count < 0) input.zigzag();
    for (let left = Math.abs(count); left > 0; left--)
      metadata.set(input.text(readLength(input)), input.text(readLength(input)));
  }
  return { metadata, sync: input.copy(SYNC_LENGTH) };
}
