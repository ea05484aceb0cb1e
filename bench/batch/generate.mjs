// Writes a seeded shop as two CSV files: orders, and a customer for every twenty of them.
import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const STATUSES = ["open", "paid", "shipped", "returned"];
const CHANNELS = ["web", "app", "phone"];
const DAYS = Array.from({ length: 730 }, (_, day) => new Date(Date.UTC(2024, 0, 1 + day)).toISOString().slice(0, 10));

export function generate(dir, { orders, seed }) {
  let state = seed * 2654435761;
  const below = (limit) =>
    Math.floor((((state = (Math.imul(state, 1664525) + 1013904223) | 0) >>> 0) / 2 ** 32) * limit);
  const pick = (choices) => choices[below(choices.length)];
  const customers = Math.ceil(orders / 20);
  const price = () => `${below(500)}.${String(below(100)).padStart(2, "0")}`;
  mkdirSync(dir, { recursive: true });
  writeLines(
    join(dir, "orders.csv"),
    orders,
    (id) => `${id},${below(customers)},${pick(STATUSES)},${pick(CHANNELS)},${1 + below(20)},${price()},${pick(DAYS)}`,
  );
  writeLines(join(dir, "customers.csv"), customers, (id) => `${id},Customer ${id},region-${below(25)}`);
}

function writeLines(path, count, line) {
  writeFileSync(path, "");
  for (let start = 0; start < count; start += 10_000) {
    const lines = Array.from({ length: Math.min(10_000, count - start) }, (_, index) => `${line(start + index)}\n`);
    appendFileSync(path, lines.join(""));
  }
}
