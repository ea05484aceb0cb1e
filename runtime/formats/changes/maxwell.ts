import { DELETE, INSERT, UPDATE_AFTER, UPDATE_BEFORE } from "../../job/changes.ts";
import type { FileDecoder, FileEncoder, MessageDecoder, MessageEncoder } from "../format.ts";
import { objectDecoder } from "../json/decoder.ts";
import type { JsonFields, JsonKeys } from "../json/json-fields.ts";
import type { JsonOptions } from "../json/json-parser.ts";
import type { JsonWriteOptions, JsonWriter } from "../json/json-writer.ts";
import { eventEncoder, rowIn, unknownOperation } from "./events.ts";

const EVENT_KEYS = ["data", "old", "type"];
const DATA = 0;
const OLD = 1;
const TYPE = 2;

export function maxwellDecoder<Row>(
  keys: JsonKeys,
  decode: (fields: JsonFields) => Row,
  options: JsonOptions,
): FileDecoder<Row> & MessageDecoder<Row> {
  return objectDecoder(options, (next) => ({
    keys: EVENT_KEYS,
    tombstones: true,
    handle(event) {
      const type = event.string(TYPE);
      if (type !== "insert" && type !== "update" && type !== "delete") throw unknownOperation("type", type);
      const data = rowIn(event, DATA, keys);
      const row = decode(data);
      if (type !== "update") return next(row, type === "insert" ? INSERT : DELETE);
      next(decode(data.overlay(rowIn(event, OLD, keys))), UPDATE_BEFORE);
      next(row, UPDATE_AFTER);
    },
  }));
}

export function maxwellEncoder<Row>(
  encode: (row: Row, json: JsonWriter) => void,
  options: JsonWriteOptions,
): FileEncoder<Row> & MessageEncoder<Row> {
  const event =
    (type: string) =>
    (row: Row, json: JsonWriter): void => {
      json.key("data").row(row, encode);
      json.key("type").string(type);
    };
  return eventEncoder(options, event("insert"), event("delete"));
}
