// What the formats of change events share. Each event is a JSON object that holds rows, and says what happened to them.
import { isRetraction } from "../../job/changes.ts";
import { quoted } from "../../job/printable.ts";
import type { FileEncoder, MessageEncoder } from "../format.ts";
import { BadRecord } from "../input-report.ts";
import type { JsonFields, JsonKeys, JsonObject } from "../json/json-fields.ts";
import { JsonWriter, type JsonWriteOptions } from "../json/json-writer.ts";
import { lineEncoder } from "../line-encoder.ts";

/** The row that an event must have in a slot. */
export function rowIn(event: JsonFields, slot: number, keys: JsonKeys, remedy?: string): JsonObject {
  const row = event.object(slot, keys);
  if (row === null) throw new BadRecord(`the event has no row in ${quoted(event.nameOf(slot))}`, remedy);
  return row;
}

export function unknownOperation(key: string, operation: string | null, remedy?: string): BadRecord {
  return new BadRecord(
    operation === null
      ? `the event has no '${key}'`
      : `the event's '${key}' is ${quoted(operation)}, which is no change to a row`,
    remedy,
  );
}

/** As in Flink, an update is written as a delete and an insert. Each function writes the members of an event. */
export function eventEncoder<Row>(
  options: JsonWriteOptions,
  insert: (row: Row, json: JsonWriter) => void,
  remove: (row: Row, json: JsonWriter) => void,
): FileEncoder<Row> & MessageEncoder<Row> {
  return lineEncoder((output) => {
    const json = new JsonWriter(output, options);
    return (row, kind) => json.record(row, isRetraction(kind) ? remove : insert);
  });
}
