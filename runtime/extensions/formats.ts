// Users' formats. A record is a line of a file, or a whole message.
import type { FileDecoder, FileEncoder, MessageDecoder, MessageEncoder } from "../formats/format.ts";
import { BadRecord } from "../formats/input-report.ts";
import { lineEncoder } from "../formats/line-encoder.ts";
import { rawDecoder, type RawOptions, type RawValue } from "../formats/raw/decoder.ts";
import { INSERT, type Changes } from "../job/changes.ts";
import { JobError } from "../job/job-error.ts";
import { blame, reasonOf, shown } from "./blame.ts";
import type { FormatContext } from "./public.ts";
import { describedColumns, rowReader, rowWriter, type UserTable } from "./table-rows.ts";

interface DecodingFormat {
  decoder(context: FormatContext<never>): (record: never) => unknown;
}

interface EncodingFormat {
  encoder(context: FormatContext<never>): (row: never) => string | Uint8Array;
}

/** A record for which the decoder throws, or gives a row that does not fit, is a bad record like any other. */
export function userDecoder<Row>(
  format: DecodingFormat,
  table: UserTable & RawOptions,
): FileDecoder<Row> & MessageDecoder<Row> {
  const read = rowReader(table);
  const records = (): FileDecoder<Row[]> & MessageDecoder<Row[]> => {
    const decode = opened(table, (context) => format.decoder(context));
    return rawDecoder(
      (raw: RawValue) => {
        const record = table.binary ? raw.bytes() : raw.string();
        try {
          return [decode(record as never) ?? []].flat().map(read);
        } catch (thrown) {
          throw new BadRecord(`${table.owner} failed: ${reasonOf(thrown)}`);
        }
      },
      { ...table, sequential: true },
    );
  };
  const each = (next: Changes<Row>) => (rows: Row[]) => rows.forEach((row) => next(row, INSERT));
  return {
    openFile: (file, next, report, from) => records().openFile(file, each(next), report, from),
    openMessages: (next, report, place) => records().openMessages(each(next), report, place),
  };
}

/** `lines` is for files, where a line break within a record would make two of it. */
export function userEncoder<Row extends object>(
  format: EncodingFormat,
  table: UserTable & { readonly lines?: boolean },
): FileEncoder<Row> & MessageEncoder<Row> {
  const convert = rowWriter(table);
  return lineEncoder((output) => {
    const encode = opened(table, (context) => format.encoder(context));
    return (row) => {
      try {
        const record = encode(convert(row));
        const isText = typeof record === "string";
        if (!isText && !(record instanceof Uint8Array)) throw new JobError("a record must be a string or a Uint8Array");
        if (table.lines && (isText ? record.includes("\n") : record.includes(0x0a)))
          throw new JobError("a record in a file is one line, and this one holds a line break");
        if (isText) output.text(record);
        else output.bytes(record);
      } catch (thrown) {
        throw blame(`${table.owner} failed on the row ${shown(convert(row))}`, thrown);
      }
    };
  });
}

function opened<Coder>(table: UserTable, open: (context: FormatContext<never>) => Coder): Coder {
  try {
    return open({ options: table.options as never, columns: describedColumns(table) });
  } catch (thrown) {
    throw blame(`${table.owner} failed to open`, thrown);
  }
}
