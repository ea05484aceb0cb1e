import { DELETE, INSERT, UPDATE_AFTER, UPDATE_BEFORE } from "../../job/changes.ts";
import type { FileDecoder, FileEncoder, MessageDecoder, MessageEncoder } from "../format.ts";
import { objectDecoder } from "../json/decoder.ts";
import type { JsonFields, JsonKeys, JsonObject } from "../json/json-fields.ts";
import type { JsonOptions } from "../json/json-parser.ts";
import type { JsonWriteOptions, JsonWriter } from "../json/json-writer.ts";
import { NULL } from "../slots.ts";
import { eventEncoder, rowIn, unknownOperation } from "./events.ts";

export interface DebeziumOptions extends JsonOptions {
  /** Whether each event is the `payload` of an object that also has its schema. */
  readonly schemaInclude?: boolean;
}

const EVENT_KEYS = ["before", "after", "op"];
const BEFORE = 0;
const AFTER = 1;
const OPERATION = 2;

const NEEDS_OLD_ROWS = "PostgreSQL sends old rows only for a table with REPLICA IDENTITY FULL";

export function debeziumDecoder<Row>(
  keys: JsonKeys,
  decode: (fields: JsonFields) => Row,
  options: DebeziumOptions,
): FileDecoder<Row> & MessageDecoder<Row> {
  const envelopeHint = `'${options.prefix}schema-include' says whether each event is wrapped in 'schema' and 'payload'`;
  return objectDecoder(options, (next) => {
    const handle = (event: JsonObject): void => {
      const operation = event.string(OPERATION);
      if (operation === "c" || operation === "r") return next(decode(rowIn(event, AFTER, keys)), INSERT);
      if (operation !== "u" && operation !== "d")
        throw unknownOperation("op", operation, operation === null ? envelopeHint : undefined);
      const before = decode(rowIn(event, BEFORE, keys, NEEDS_OLD_ROWS));
      if (operation === "d") return next(before, DELETE);
      const after = decode(rowIn(event, AFTER, keys));
      next(before, UPDATE_BEFORE);
      next(after, UPDATE_AFTER);
    };
    const unwrap = (envelope: JsonObject): void => {
      if (envelope.kindOf(0) !== NULL) handle(rowIn(envelope, 0, EVENT_KEYS, envelopeHint));
    };
    return options.schemaInclude
      ? { keys: ["payload"], tombstones: true, handle: unwrap }
      : { keys: EVENT_KEYS, tombstones: true, handle };
  });
}

export function debeziumEncoder<Row>(
  encode: (row: Row, json: JsonWriter) => void,
  options: JsonWriteOptions,
): FileEncoder<Row> & MessageEncoder<Row> {
  const event = (before: Row | null, after: Row | null, operation: string, json: JsonWriter): void => {
    json.key("before").row(before, encode);
    json.key("after").row(after, encode);
    json.key("op").string(operation);
  };
  return eventEncoder<Row>(
    options,
    (row, json) => event(null, row, "c", json),
    (row, json) => event(row, null, "d", json),
  );
}
