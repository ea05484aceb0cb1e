import { expect, test } from "vitest";
import { plan } from "../../../fixtures/support/planning.ts";
import { MINI_BATCH } from "../../../fixtures/support/random-tables.ts";
import { BATCH, planOf, TABLES, testRules } from "../../../fixtures/support/rule-tests.ts";
import { compileSql } from "../../../fixtures/support/run-sql.ts";

const TOTALS = "SELECT x, SUM(y), COUNT(DISTINCT s) FROM a GROUP BY x";
const phases = (strategy) => `SET 'table.optimizer.agg-phase-strategy' = '${strategy}';`;
const FEW = "SELECT COUNT(*) FROM (VALUES (1), (2))";

testRules({
  aggregateLocally: {
    fires: [MINI_BATCH + TOTALS, BATCH + TOTALS, `${BATCH}SELECT MAX(y) FROM a`, BATCH + phases("TWO_PHASE") + FEW],
    spares: [
      TOTALS,
      BATCH + FEW,
      BATCH + phases("ONE_PHASE") + TOTALS,
      `${BATCH}SET 'parallelism.default' = '1'; ${TOTALS}`,
      `${BATCH}SELECT x, LAST_VALUE(y) FROM a GROUP BY x`,
      `${MINI_BATCH}SELECT MIN(y) FROM (SELECT LAST_VALUE(y) AS y FROM a GROUP BY x)`,
    ],
  },
  rankLocally: {
    fires: [
      "SELECT * FROM a QUALIFY ROW_NUMBER() OVER (PARTITION BY x ORDER BY y) <= 3",
      "SELECT * FROM a ORDER BY y LIMIT 2",
    ],
    spares: [
      "SELECT * FROM a QUALIFY RANK() OVER (PARTITION BY x ORDER BY y) <= 3",
      "SELECT * FROM (SELECT x, SUM(y) AS y FROM a GROUP BY x) ORDER BY y LIMIT 2",
      "SET 'table.exec.state.ttl' = '1 h'; SELECT * FROM a ORDER BY y LIMIT 2",
    ],
  },
  sortLimitLocally: {
    fires: [`${BATCH}SELECT * FROM a ORDER BY y LIMIT 2 OFFSET 1`],
    spares: [`${BATCH}SELECT * FROM a ORDER BY y LIMIT 900000`],
  },
});

test("the local phase comes before the exchange", () => {
  expect(planOf(BATCH + TOTALS)).toMatchInlineSnapshot(`
    "HashAggregate(groupBy=[x], select=[x, SUM(y) AS EXPR$1, COUNT(DISTINCT s) AS EXPR$2])
    +- Exchange(distribution=[hash[x]])
       +- LocalAggregate(groupBy=[x], fold=[SUM(y), COUNT(DISTINCT s)])
          +- TableSourceScan(table=[[default_catalog, default_database, a]], fields=[x, y, s])"
  `);
});

test("keys that are counted to be nearly unique get one phase", () => {
  const folds = (distinctCount) =>
    plan(`${BATCH}${TABLES}${TOTALS};`, {
      a: { rowCount: 100_000, columns: [{ name: "x", distinctCount, nullCount: 0 }] },
    }).fired.has("aggregateLocally");
  expect([100, 90_000].filter(folds)).toEqual([100]);
});

test("state is described alike with one phase and with two", () => {
  const stateOf = (strategy) => {
    const code = compileSql(
      `${TABLES}${MINI_BATCH}${phases(strategy)} SELECT SUM(n) FROM (SELECT COUNT(*) AS n FROM a WHERE x > 0 GROUP BY x);`,
    );
    return /fingerprint:.*?wire:/s.exec(code)[0];
  };
  expect(stateOf("TWO_PHASE")).toBe(stateOf("ONE_PHASE"));
});
