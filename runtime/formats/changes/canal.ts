import { regexpTest, type Pattern } from "../../functions/text/regexp.ts";
import { DELETE, INSERT, UPDATE_AFTER, UPDATE_BEFORE } from "../../job/changes.ts";
import { BadRecord } from "../input-report.ts";
import type { FileDecoder, FileEncoder, MessageDecoder, MessageEncoder } from "../format.ts";
import { objectDecoder } from "../json/decoder.ts";
import type { JsonFields, JsonKeys, JsonObject } from "../json/json-fields.ts";
import type { JsonOptions } from "../json/json-parser.ts";
import type { JsonWriteOptions, JsonWriter } from "../json/json-writer.ts";
import { eventEncoder, rowIn, unknownOperation } from "./events.ts";

export interface CanalOptions extends JsonOptions {
  /** Each matches the whole of the names whose events are read. */
  readonly database?: Pattern | null;
  readonly table?: Pattern | null;
}

const EVENT_KEYS = ["data", "old", "type", "database", "table"];
const DATA = 0;
const OLD = 1;
const TYPE = 2;
const DATABASE = 3;
const TABLE = 4;

/** An event may change many rows. They are all decoded before any is pushed, so that a bad event changes nothing. */
export function canalDecoder<Row>(
  keys: JsonKeys,
  decode: (fields: JsonFields) => Row,
  options: CanalOptions,
): FileDecoder<Row> & MessageDecoder<Row> {
  const { database, table } = options;
  const rowsOf = <Change>(event: JsonObject, read: (row: JsonObject, index: number) => Change): Change[] => {
    const changes = event.array(DATA, (data, index) => read(rowIn(data, index, keys), index));
    if (changes === null) throw new BadRecord("the event has no rows in 'data'");
    return changes;
  };
  const updatesOf = (event: JsonObject): { before: Row; after: Row }[] => {
    const old = event.list(OLD);
    return rowsOf(event, (row, index) => {
      if (old === null || index >= old.length) throw new BadRecord("the event lacks a row's old values in 'old'");
      return { after: decode(row), before: decode(row.overlay(rowIn(old, index, keys))) };
    });
  };
  return objectDecoder(options, (next) => ({
    keys: EVENT_KEYS,
    tombstones: true,
    handle(event) {
      if (database && !regexpTest(event.string(DATABASE) ?? "", database)) return;
      if (table && !regexpTest(event.string(TABLE) ?? "", table)) return;
      const type = event.string(TYPE);
      if (type === "INSERT" || type === "DELETE") {
        for (const row of rowsOf(event, decode)) next(row, type === "INSERT" ? INSERT : DELETE);
      } else if (type === "UPDATE") {
        for (const { before, after } of updatesOf(event)) {
          next(before, UPDATE_BEFORE);
          next(after, UPDATE_AFTER);
        }
      } else if (type !== "CREATE") {
        throw unknownOperation("type", type);
      }
    },
  }));
}

export function canalEncoder<Row>(
  encode: (row: Row, json: JsonWriter) => void,
  options: JsonWriteOptions,
): FileEncoder<Row> & MessageEncoder<Row> {
  const event =
    (type: string) =>
    (row: Row, json: JsonWriter): void => {
      json.key("data").array([row], (only) => json.row(only, encode));
      json.key("type").string(type);
    };
  return eventEncoder(options, event("INSERT"), event("DELETE"));
}
