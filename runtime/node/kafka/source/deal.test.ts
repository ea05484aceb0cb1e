import fc from "fast-check";
import { expect, test } from "vitest";
import { dealPartitions } from "./deal.ts";

const partitionsOf = (topic, length) => Array.from({ length }, (_, partition) => ({ topic, partition }));

function spread(partitions, readerOf, readers) {
  const loads = Array.from(
    { length: readers },
    (_, reader) => partitions.filter((each) => readerOf(each) === reader).length,
  );
  expect(loads.reduce((sum, load) => sum + load)).toBe(partitions.length);
  return Math.max(...loads) - Math.min(...loads);
}

test("partitions are dealt evenly: all the known ones together, and those of a topic that grows or is new", () => {
  const counts = fc.array(fc.integer({ min: 1, max: 7 }), { minLength: 1 });
  const property = fc.property(counts, fc.integer({ min: 1, max: 9 }), fc.string(), (counts, readers, newTopic) => {
    const known = counts.flatMap((count, topic) => partitionsOf(`topic ${topic}`, count));
    const readerOf = dealPartitions(known, readers);
    for (const partitions of [known, partitionsOf("topic 0", 20), partitionsOf(newTopic, 11)])
      expect(spread(partitions, readerOf, readers)).toBeLessThanOrEqual(1);
  });
  fc.assert(property, { seed: 1 });
});
