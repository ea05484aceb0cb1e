import { murmur2 } from "@platformatic/kafka";
import fc from "fast-check";
import { expect, test } from "vitest";
import { partitionOfKey } from "../sink/key-partition.ts";
import { BatchWriter, stamp } from "./batch-writer.ts";
import { HEADER, visibleBatches } from "./batches.ts";
import { MessageReader } from "./message-reader.ts";

const bytes = fc.option(fc.uint8Array({ maxLength: 300, size: "max" }));
const message = fc.record(
  { key: bytes, value: bytes, timestamp: fc.integer({ min: 0, max: 2 ** 48 }), header: bytes },
  { noNullPrototype: true },
);

function batchesOf(messages, spec = {}) {
  const writer = new BatchWriter(spec);
  for (const each of messages) writer.append(each);
  return writer.take();
}

test("messages come out of their batches as they went in", () => {
  const property = fc.property(
    fc.array(message, { minLength: 1 }),
    fc.constantFrom("none", "gzip", "snappy", "lz4"),
    fc.integer({ min: 0, max: 5000 }),
    (messages, compression, batchBytes) => {
      const outgoing = messages.map((each) => ({ ...each, topic: "t", headers: [[Buffer.from("é"), each.header]] }));
      const [reader, read] = [new MessageReader(), []];
      for (const batch of batchesOf(outgoing, { compression, batchBytes })) {
        stamp(batch, undefined, 0).writeBigInt64BE(BigInt(read.length));
        if (compression === "none" && batch.readInt32BE(HEADER.count) > 1)
          expect(batch.length).toBeLessThanOrEqual(batchBytes);
        for (reader.open(batch); reader.advance();) {
          const { key, value, timestamp, headers } = reader;
          read[reader.offset] = { key, value, timestamp, header: headers.get("é") };
        }
      }
      expect(read).toEqual(messages);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 25 });
});

function batchAt(offset, producerId, isMarker = false) {
  const [batch] = batchesOf([{ topic: "t", key: null, value: null, headers: [], timestamp: 0 }]);
  stamp(batch, { producerId, epoch: 0, transactionalId: "id" }, 0).writeBigInt64BE(BigInt(offset));
  if (isMarker) batch[HEADER.attributes + 1] |= 0x20;
  return batch;
}

test("a fetch shows neither markers, nor aborted batches, nor one that was cut short", () => {
  const log = [
    batchAt(0, 1n),
    batchAt(1, 1n, true),
    batchAt(2, 1n),
    batchAt(3, 2n),
    batchAt(4, 1n, true),
    batchAt(5, 1n),
    batchAt(6, 1n),
  ];
  const visible = visibleBatches(Buffer.concat(log).subarray(0, -1), [{ producerId: 1n, firstOffset: 2 }]);
  expect(visible).toEqual({ batches: [log[0], log[3], log[5]], end: 6 });
});

test("a damaged batch is refused", () => {
  const batch = batchAt(0, 1n);
  batch[HEADER.records] ^= 1;
  expect(() => new MessageReader().open(batch)).toThrow("checksum");
});

test("keys go to the partitions that the library's port of Java's hash gives", () => {
  const agrees = (key) => partitionOfKey(key, 1009) === (murmur2(Buffer.from(key)) & 0x7fffffff) % 1009;
  fc.assert(fc.property(fc.uint8Array(), agrees), { seed: 1 });
});
