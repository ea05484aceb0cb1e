import { testRules } from "../../../fixtures/support/rule-tests.ts";

const SPLIT = `SET 'table.optimizer.distinct-agg.split.enabled' = 'true';
  SET 'table.optimizer.distinct-agg.split.bucket-num' = '2';`;

testRules({
  splitDistinct: {
    fires: [
      `${SPLIT} SELECT COUNT(DISTINCT x), SUM(DISTINCT x), COUNT(*) FROM a`,
      `${SPLIT} SELECT x, COUNT(DISTINCT y), COUNT(DISTINCT s) FILTER (WHERE y > 1), COUNT(*), SUM(y), MAX(s) FROM a GROUP BY x`,
      `${SPLIT} SELECT x, MIN(COALESCE(y, 0)), SUM(COALESCE(y, 0)), COUNT(DISTINCT y), COUNT(DISTINCT s) FROM b GROUP BY x`,
      `${SPLIT} SELECT COUNT(DISTINCT n), COUNT(DISTINCT x), MIN(n) FROM (SELECT x, COUNT(*) AS n FROM a GROUP BY x)`,
    ],
    spares: [
      "SELECT COUNT(DISTINCT x) FROM a",
      `${SPLIT} SELECT COUNT(x), MAX(DISTINCT y) FROM a`,
      `${SPLIT} SELECT COUNT(DISTINCT x), LAST_VALUE(y) FROM a`,
      `${SPLIT} SELECT COUNT(DISTINCT x), SUM(y / 3e0) FROM a`,
      `${SPLIT} SELECT COUNT(DISTINCT x) FROM TUMBLE(TABLE timed, DESCRIPTOR(ts), INTERVAL '2' SECOND) GROUP BY window_start, window_end`,
    ],
  },
});
