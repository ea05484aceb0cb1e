import { expect, test } from "vitest";
import { BorrowedRows } from "./borrowed-rows.ts";

test("an entry is retained once however often its row is replaced, and few wait at a time", () => {
  const borrowed = new BorrowedRows((entry) => entry.copies++);
  const entries = Array.from({ length: 2000 }, () => ({ borrowing: false, copies: 0 }));
  for (const entry of entries.slice(0, 3)) borrowed.note(entry);
  for (const entry of entries) borrowed.note(entry);
  expect(entries.filter(({ borrowing }) => borrowing).length).toBeLessThan(512);
  borrowed.retainAll();
  expect(entries).toEqual(entries.map(() => ({ borrowing: false, copies: 1 })));
});
