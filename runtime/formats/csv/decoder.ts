import type { FileDecoder, MessageDecoder } from "../format.ts";
import { messageReader } from "../text/messages.ts";
import { linePlace, TextReader } from "../text/text-reader.ts";
import type { CsvFields } from "./csv-fields.ts";
import { CsvParser } from "./csv-parser.ts";
import type { CsvColumns, CsvOptions } from "./dialect.ts";

/** Reads each record as a row. `decode` finds the value of each of `columns` in the slot with its position. */
export function csvDecoder<Row>(
  columns: CsvColumns,
  decode: (fields: CsvFields) => Row,
  options: CsvOptions,
): FileDecoder<Row> & MessageDecoder<Row> {
  return {
    openFile: (file, next, report, from) =>
      new TextReader(file, new CsvParser(columns, options, decode, next, report, linePlace(file)), from),
    openMessages(next, report, place) {
      const parser = new CsvParser(columns, options, decode, next, report, place);
      return messageReader(parser, () => {
        while (parser.next());
      });
    },
  };
}
