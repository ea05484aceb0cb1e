import { expect, test } from "vitest";
import { eventsTable } from "../../../fixtures/support/events.ts";
import { optimizedPlan } from "../../../fixtures/support/run-sql.ts";

const HOP = "HOP(TABLE a, DESCRIPTOR(ts), INTERVAL '1' SECOND, INTERVAL '1' MINUTE)";
const SESSION = "SESSION(TABLE a PARTITION BY k, DESCRIPTOR(ts), INTERVAL '1' SECOND)";
const BY_WINDOW = "GROUP BY window_start, window_end";

test.for([
  ["GroupWindowAggregate", `SELECT SUM(v + 1) FROM ${HOP} WHERE v > 0 ${BY_WINDOW}, UPPER(k)`],
  ["GroupWindowAggregate", `SELECT SUM(v) FROM ${HOP} ${BY_WINDOW}, CUBE (k, v)`],
  ["GroupWindowAggregate", `SELECT SUM(v) FROM ${SESSION} ${BY_WINDOW}, k`],
  ["PerWindowAggregate WindowAssigner", `SELECT SUM(v) FILTER (WHERE ts > window_start) FROM ${HOP} ${BY_WINDOW}`],
  ["PerWindowAggregate WindowAssigner", `SELECT SUM(v) FROM ${HOP} WHERE HOUR(window_end) > v ${BY_WINDOW}`],
  ["PerWindowAggregate SessionAssigner", `SELECT SUM(v) FROM ${SESSION} ${BY_WINDOW}`],
  ["GroupAggregate WindowAssigner", `SELECT SUM(v) FROM ${HOP} GROUP BY window_end`],
] as const)("plans %s for %s", ([operators, query]) => {
  const plan = optimizedPlan(eventsTable("a") + query);
  expect(plan.match(/(Group|Per)\w*Aggregate|(Window|Session)Assigner/g)?.join(" ")).toBe(operators);
});
