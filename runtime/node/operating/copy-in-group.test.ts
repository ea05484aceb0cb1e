import { expect, test } from "vitest";
import { sqlc, workspace } from "../../../fixtures/support/command.ts";

const KAFKA =
  "'connector' = 'kafka', 'properties.bootstrap.servers' = '127.0.0.1:1', 'format' = 'json', 'scan.startup.mode' = 'earliest-offset'";
const TABLES = `
  CREATE TABLE orders (n INT, ts AS PROCTIME()) WITH (${KAFKA}, 'topic' = 'orders');
  CREATE TABLE history (n INT) WITH (${KAFKA}, 'topic' = 'orders', 'scan.bounded.mode' = 'latest-offset');
  CREATE TABLE big (n INT) WITH (${KAFKA}, 'topic' = 'big');
  CREATE TABLE made (n INT) WITH ('connector' = 'datagen');`;
const COPY = "INSERT INTO big SELECT n FROM orders;";

test.each([
  [
    "INSERT INTO big SELECT n FROM orders QUALIFY ROW_NUMBER() OVER (PARTITION BY n ORDER BY ts) = 1",
    /Deduplicate of orders holds state[^]*--target flink/,
  ],
  ["INSERT INTO big SELECT n FROM made", /the source made is not a Kafka table[^]*--target flink/],
  ["INSERT INTO big SELECT n FROM history", /the source history is not a Kafka table without an end/],
  ["SELECT n FROM orders", /the sink results is not a Kafka table/],
  [COPY + COPY, /is for one job, and the script has 2/],
  [`SET 'execution.checkpointing.dir' = 'state'; ${COPY}`, /takes no checkpoint folder/],
  [COPY, /a copy runs on one thread/, ["--parallelism", "2"]],
])("copies of %s are refused before they start", async (statements, message, flags = []) => {
  const exit = await sqlc(workspace({ "q.sql": TABLES + statements }), "run", "q.sql", "--shared-group", "g", ...flags);
  expect(exit).toEqual({ code: 1, stdout: "", stderr: expect.stringMatching(message) });
});
