import type { InputFile, RandomAccess } from "../../../formats/format.ts";
import { BadRecord } from "../../../formats/input-report.ts";
import { ByteReader } from "../../binary/byte-reader.ts";
import { checkSize, LARGEST_PIECE } from "../../binary/compression.ts";
import { FOOTER, MAGIC, type RowGroup } from "../metadata.ts";
import { schemaTree, type SchemaNode } from "../schema.ts";

export type Storage = Pick<RandomAccess, "size" | "crowded" | "readAt">;

export interface ParquetFile {
  readonly storage: Storage;
  readonly schema: SchemaNode;
  readonly groups: readonly RowGroup[];
}

/** The footer's length, then the magic. */
const TAIL_LENGTH = 8;

export async function readFooter(file: InputFile): Promise<ParquetFile> {
  const storage = file.random ?? (await holdWhole(file));
  const size = await footerSize(storage);
  const bytes = await storage.readAt(storage.size - TAIL_LENGTH - size, size);
  const { schema = [], groups = [], rows } = FOOTER.read(new ByteReader(bytes), FOOTER.tag);
  const counts = groups.map((group) => group.rows ?? -1);
  if (counts.some((count) => count < 0) || counts.reduce((sum, count) => sum + count, 0) !== rows)
    throw new BadRecord("its footer's counts of rows do not add up");
  return { storage, schema: schemaTree(schema), groups };
}

async function footerSize(storage: Storage): Promise<number> {
  const head = Buffer.from(await storage.readAt(0, MAGIC.length)).toString();
  if (head === "PARE") throw new BadRecord("it is encrypted", "encrypted Parquet files are not supported");
  if (!MAGIC.startsWith(head)) throw new BadRecord("it is not a Parquet file", "check the table's 'format'");
  const room = storage.size - MAGIC.length - TAIL_LENGTH;
  const tail = new ByteReader(await storage.readAt(Math.max(0, storage.size - TAIL_LENGTH), TAIL_LENGTH));
  const size = room < 0 ? undefined : tail.int32();
  if (size === undefined || tail.text(MAGIC.length) !== MAGIC)
    throw new BadRecord("it has no footer", "the file is cut short, or is still being written");
  return checkSize("its footer", size, Math.min(room, LARGEST_PIECE));
}

/** A Parquet file is read from its end, which a pipe has to be drained to reach. */
async function holdWhole(file: InputFile): Promise<Storage> {
  const parts: Uint8Array[] = [];
  let size = 0;
  for (let part = await file.read(); part !== undefined; part = await file.read()) {
    parts.push(new Uint8Array(part));
    size += part.length;
    if (size > LARGEST_PIECE)
      throw new BadRecord("Parquet from a pipe or a gzip file can be at most 256 MB", "save it as a plain file");
  }
  const whole = Buffer.concat(parts);
  return { size, crowded: false, readAt: async (position, length) => whole.subarray(position, position + length) };
}
