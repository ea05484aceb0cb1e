import { INSERT, type Changes } from "../../job/changes.ts";
import type { FileDecoder, MessageDecoder } from "../format.ts";
import { messageReader } from "../text/messages.ts";
import { linePlace, TextReader } from "../text/text-reader.ts";
import type { JsonFields, JsonKeys, JsonObject } from "./json-fields.ts";
import { JsonParser, type JsonOptions, type ObjectHandler } from "./json-parser.ts";

/** Reads each object as a row. `decode` finds the value of each of `keys` in its slot. */
export function jsonDecoder<Row>(
  keys: JsonKeys,
  decode: (fields: JsonFields) => Row,
  options: JsonOptions,
): FileDecoder<Row> & MessageDecoder<Row> {
  return objectDecoder(options, (next) => new RowHandler(keys, decode, next));
}

/** A class, because V8 drops its optimised code for the whole read loop when a second file brings a second closure. */
class RowHandler<Row> implements ObjectHandler {
  readonly keys: JsonKeys;
  readonly #decode: (fields: JsonFields) => Row;
  readonly #next: Changes<Row>;

  constructor(keys: JsonKeys, decode: (fields: JsonFields) => Row, next: Changes<Row>) {
    this.keys = keys;
    this.#decode = decode;
    this.#next = next;
  }

  handle(object: JsonObject): void {
    this.#next(this.#decode(object.checked()), INSERT);
  }
}

/** A decoder for any format whose records are JSON objects. */
export function objectDecoder<Row>(
  options: JsonOptions,
  handler: (next: Changes<Row>) => ObjectHandler,
): FileDecoder<Row> & MessageDecoder<Row> {
  return {
    openFile: (file, next, report, from) =>
      new TextReader(file, new JsonParser(options, handler(next), report, linePlace(file)), from),
    openMessages(next, report, place) {
      const parser = new JsonParser(options, handler(next), report, place);
      return messageReader(parser, () => parser.decodeRecord(0, parser.window.end));
    },
  };
}
