import { describe, expect, test } from "vitest";
import {
  BATCH,
  compareNullable,
  groupsOf,
  inFullOrder,
  MINI_BATCH,
  randomTable,
  TableChecker,
} from "../../../fixtures/support/random-tables.ts";
import { compileSql, runSql } from "../../../fixtures/support/run-sql.ts";
import { systemClock } from "../../../runtime/job/host.ts";

const checker = new TableChecker();

const lower = (group, row) => group.filter(({ v }) => compareNullable(v, row.v) < 0);

const RANKS = {
  "ROW_NUMBER() OVER (PARTITION BY k ORDER BY v, id, s)": (_group, _row, index) => index + 1,
  "RANK() OVER (PARTITION BY k ORDER BY v)": (group, row) => lower(group, row).length + 1,
  "DENSE_RANK() OVER (PARTITION BY k ORDER BY v)": (group, row) =>
    new Set(lower(group, row).map(({ v }) => v)).size + 1,
};

const RANGES = [
  [1, 1],
  [1, 4],
  [2, 2],
  [3, 6],
];

describe.each([
  ["appended", "at once", ""],
  ["retracted", "at once", ""],
  ["appended", "in mini-batches", MINI_BATCH],
  ["retracted", "in mini-batches", MINI_BATCH],
  ["appended", "in batch", BATCH],
])("%s rows, %s", (feed, _, settings) => {
  test.each(Object.entries(RANKS))("%s", async (call, rankOf) => {
    for (const [seed, [first, last]] of RANGES.entries()) {
      const table = randomTable("t", feed, seed);
      const kept = groupsOf(table.rows)
        .flatMap((group) => inFullOrder(group).map((row, index) => [row.k, row.id, row.s, rankOf(group, row, index)]))
        .filter((row) => row[3] >= first && row[3] <= last);
      const from = `FROM (SELECT *, ${call} AS place FROM t) WHERE place >= ${first} AND place <= ${last};`;
      await checker.check(`${settings} SELECT k, id, s, place ${from}`, [table], kept);
      await checker.check(
        `${settings} SELECT k, id, s ${from}`,
        [table],
        kept.map((row) => row.slice(0, 3)),
      );
    }
  });

  test("texts that are not ordered by come out as they went in", async () => {
    const table = randomTable("t", feed, 4);
    const kept = groupsOf(table.rows)
      .flatMap((group) =>
        inFullOrder(group)
          .slice(0, 4)
          .map((row, index) => ({ ...row, place: index + 1 })),
      )
      .map(({ id, v, s, place }) => [s, s === "a" ? "" : s, `é😀${id}`, v === null ? null : String(v), place]);
    const view = `CREATE VIEW pick AS SELECT *, REPLACE(s, CASE WHEN s = 'a' THEN s ELSE '?' END, '') AS texts,
      'é😀' || CAST(id AS STRING) AS wide, CAST(v AS STRING) AS spelled FROM t;`;
    const from = `FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY k ORDER BY v, id, s) AS place FROM pick) WHERE place <= 4;`;
    await checker.check(`${settings} ${view} SELECT s, texts, wide, spelled, place ${from}`, [table], kept);
    await checker.check(
      `${settings} ${view} SELECT s, texts, wide, spelled ${from}`,
      [table],
      kept.map((row) => row.slice(0, -1)),
    );
  });

  test("ORDER BY with OFFSET and LIMIT", async () => {
    const table = randomTable("t", feed, 9);
    const rows = inFullOrder(table.rows).map(({ v, id, s }) => [v, id, s]);
    await checker.check(
      `${settings} SELECT v, id, s FROM t ORDER BY v, id, s LIMIT 5 OFFSET 3;`,
      [table],
      rows.slice(3, 8),
    );
    await checker.check(`${settings} SELECT v, id, s FROM t ORDER BY v, id, s OFFSET 3 ROWS;`, [table], rows.slice(3));
  });
});

test.each([
  ["", "ASC", 0],
  ["", "DESC", -1],
  [MINI_BATCH, "DESC", -1],
])("deduplication %#", async (settings, direction, end) => {
  const table = randomTable("t", "appended", 1);
  await checker.check(
    `${settings} SELECT k, id, s FROM t QUALIFY ROW_NUMBER() OVER (PARTITION BY k ORDER BY PROCTIME() ${direction}) = 1;`,
    [table],
    groupsOf(table.rows).map((group) => [group[0].k, group.at(end).id, group.at(end).s]),
  );
});

test.each([
  ["", 2, 5],
  ["", 0, 0],
  [BATCH, 2, 5],
])("LIMIT without an order keeps the rows as they come %#", async (settings, offset, fetch) => {
  const table = randomTable("t", "appended", 1);
  const rows = table.rows.slice(offset, offset + fetch).map(({ id, v }) => [id, v]);
  await checker.check(`${settings} SELECT id, v FROM t LIMIT ${fetch} OFFSET ${offset};`, [table], rows);
});

test.each(["", " LIMIT 12"])("a batch sort is stable, with NULLs where it is told%s", async (limit) => {
  const table = randomTable("t", "appended", 1);
  const query = `${BATCH} ${table.definition} SELECT id FROM t ORDER BY v DESC NULLS FIRST, k NULLS LAST${limit};`;
  const expected = table.rows.toSorted((a, b) => (b.v ?? 99) - (a.v ?? 99) || (a.k ?? 99) - (b.k ?? 99));
  const { rows } = await runSql(query, table);
  expect(rows).toEqual(expected.slice(0, limit ? 12 : undefined).map(({ id }) => [String(id)]));
});

test.each([
  ["appended", "", "a, b", true],
  ["appended", MINI_BATCH, "a, b, place", true],
  ["appended", "", "a, b, place", false],
  ["appended", "", "a, s", false],
  ["retracted", "", "a, b", false],
])("a Top-N joins texts that it seldom reads, if there are several %#", (feed, settings, columns, joins) => {
  const generated = compileSql(`${settings} ${randomTable("t", feed, 1).definition}
    CREATE VIEW texts AS SELECT k, s, UPPER(s) AS a, LOWER(s) AS b FROM t;
    SELECT ${columns} FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY k ORDER BY s) AS place FROM texts) WHERE place <= 4;`);
  expect(generated.includes("joinTexts(")).toBe(joins);
});

test("the code of all these is well typed", () => expect(checker.typeProblems()).toEqual([]));

test("a last row that differs only in when it came is no update", async () => {
  let time = 0;
  const { changes } = await runSql(
    `SELECT k FROM (SELECT k, ROW_NUMBER() OVER (PARTITION BY k ORDER BY PROCTIME() DESC) AS n FROM (VALUES (1), (1)) t (k))
    WHERE n = 1`,
    { clock: { ...systemClock, now: () => time++ } },
  );
  expect(changes).toEqual([["+I", "1"]]);
});
