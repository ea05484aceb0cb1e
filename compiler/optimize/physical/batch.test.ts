import { expect, test } from "vitest";
import { plan } from "../../../fixtures/support/planning.ts";
import { BATCH, planOf, TABLES } from "../../../fixtures/support/rule-tests.ts";

const kinds = (query) => plan(`${BATCH}${TABLES}${query};`).nodes.map(({ kind }) => kind);
const without = (operators) => `SET 'table.exec.disabled-operators' = '${operators}';`;

test("an aggregate by a join's key needs no exchange of its own", () => {
  expect(planOf(`${BATCH}SELECT b.x, COUNT(*) FROM a JOIN b ON a.x = b.x GROUP BY b.x`)).toMatchInlineSnapshot(`
    "HashAggregate(groupBy=[x], select=[x, COUNT(*) AS EXPR$1])
    +- Calc(select=[x])
       +- HashJoin(joinType=[InnerJoin], where=[=(x, x0)], build=[right])
          :- Exchange(distribution=[hash[x]])
          :  +- TableSourceScan(table=[[default_catalog, default_database, a]], fields=[x])
          +- Exchange(distribution=[hash[x]])
             +- TableSourceScan(table=[[default_catalog, default_database, b]], fields=[x])"
  `);
});

test("an aggregate of sorted rows needs no sort and no table", () => {
  const running = "SELECT x, SUM(y) OVER (PARTITION BY x ORDER BY s) AS so_far FROM a";
  expect(planOf(`${BATCH}SELECT x, MAX(so_far) FROM (${running}) GROUP BY x`)).toMatchInlineSnapshot(`
    "SortAggregate(groupBy=[x], select=[x, MAX(so_far) AS EXPR$1])
    +- Calc(select=[x, so_far])
       +- SortedOver(partitionBy=[x], orderBy=[s ASC], calls=[SUM(y) RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW AS so_far])
          +- Sort(orderBy=[x ASC, s ASC])
             +- Exchange(distribution=[hash[x]])
                +- TableSourceScan(table=[[default_catalog, default_database, a]], fields=[x, y, s])"
  `);
});

test("rows that are sorted already are not sorted again", () => {
  const sorts = (order) =>
    kinds(`SELECT * FROM (SELECT * FROM a ORDER BY x, y LIMIT 3) ORDER BY ${order}`).filter((kind) =>
      /^(Full)?Sort/.test(kind),
    );
  expect(sorts("x")).toEqual(["SortLimit"]);
  expect(sorts("x DESC")).toEqual(["FullSort", "SortLimit"]);
});

test("inputs that are sorted by the key are merged", () => {
  const ranked = (table) => `(SELECT x, RANK() OVER (PARTITION BY x ORDER BY y) AS n FROM ${table}) ${table}`;
  expect(kinds(`SELECT * FROM ${ranked("a")} JOIN ${ranked("b")} ON a.x = b.x`)).toContain("SortMergeJoin");
});

test("a disabled operator is avoided where another can do", () => {
  expect(kinds(`${without("HashJoin")}SELECT * FROM a JOIN b ON a.x = b.x`)).toContain("SortMergeJoin");
  expect(kinds(`${without("HashAgg")}SELECT DISTINCT x FROM a`)).toContain("SortAggregate");
  expect(kinds(`${without("HashAgg")}SELECT COUNT(*) FROM a`)).toContain("HashAggregate");
});

test("a side whose rows may be padded is never broadcast", () => {
  const broadcasts = (joinType) =>
    plan(`${BATCH}${TABLES}SELECT * FROM a ${joinType} JOIN b ON a.x = b.x;`, {
      b: { rowCount: 5, columns: [] },
    }).text.includes("broadcast");
  expect(["INNER", "LEFT", "RIGHT", "FULL"].filter(broadcasts)).toEqual(["INNER", "LEFT"]);
});

test.each([
  ["BROADCAST(a)", "a JOIN b ON a.x = b.x", "a"],
  ["BROADCAST(b, a)", "a JOIN b ON a.x = b.x", "b"],
  ["BROADCAST(a)", "a, b WHERE a.x = b.x AND a.y > 1", "a"],
  ["BROADCAST(a)", "a JOIN b ON a.x < b.x", "a"],
  ["BROADCAST(a)", "a JOIN b ON a.x = b.x JOIN c ON b.x = c.x", "a"],
  ["BROADCAST(a)", "a RIGHT JOIN b ON a.x + 1 = b.x", "a"],
  ["BROADCAST(a)", "a LEFT JOIN b ON a.x = b.x", undefined],
  ["BROADCAST(b)", "a FULL JOIN b ON a.x = b.x", undefined],
])("%s in %s copies %s", (hint, from, table) => {
  const text = planOf(`${BATCH}SELECT /*+ ${hint} */ a.x FROM ${from}`);
  expect(/broadcast.*?default_database, (\w)/s.exec(text)?.[1]).toBe(table);
});

test("no input is broadcast that is estimated to be above the threshold", () => {
  const broadcasts = (bytes) =>
    plan(
      `${BATCH}${TABLES}SET 'table.optimizer.join.broadcast-threshold' = '${bytes}'; SELECT a.y FROM a JOIN b ON a.x = b.x;`,
      { b: { rowCount: 5, columns: [] } },
    ).text.includes("broadcast");
  expect([-1, 39, 40].filter(broadcasts)).toEqual([40]);
});

test("a source that never ends is refused", () => {
  expect(() => kinds("CREATE TABLE endless (x INT) WITH ('connector' = 'datagen'); SELECT * FROM endless")).toThrow(
    "table 'endless' never ends",
  );
});
