import { expect, test } from "vitest";
import { compileSql, generatedCode } from "../../../fixtures/support/run-sql.ts";
import { typeCheck } from "../../../fixtures/support/type-check.ts";
import { stepsOf } from "../../../runtime/job/stream.ts";
import { spreadSteps } from "../../../runtime/threads/spread.ts";
import { loadPipeline } from "../../script/load-pipeline.ts";

const BASE = "'topic' = 'orders', 'properties.bootstrap.servers' = '${KAFKA}'";
const JSON_ROWS = "'format' = 'json', 'scan.startup.mode' = 'earliest-offset'";
const table = (options, columns = "id INT, name STRING", connector = "kafka") =>
  `CREATE TABLE t (${columns}) WITH ('connector' = '${connector}', ${BASE}, ${options});`;
const [READ, WRITE] = ["SELECT * FROM t", "INSERT INTO t VALUES (1, 'a')"];

test.each([
  ["'format' = 'json'", READ, "has no 'properties.group.id'"],
  [`${JSON_ROWS}, 'properties.group.idd' = 'g'`, READ, "unknown table option 'properties.group.idd'"],
  [`${JSON_ROWS}, 'topic-pattern' = 'a.*'`, READ, "contradict each other"],
  [`${JSON_ROWS}, 'key.format' = 'json'`, READ, "needs the option 'key.fields'"],
  [`${JSON_ROWS}, 'key.format' = 'json', 'key.fields' = 'id,name'`, READ, "is not a stored column"],
  [`${JSON_ROWS}, 'key.format' = 'canal-json', 'key.fields' = 'id'`, READ, "a format of plain rows"],
  [`${JSON_ROWS}, 'scan.bounded.mode' = 'timestamp'`, READ, "needs the option 'scan.bounded.timestamp-millis'"],
  [`${JSON_ROWS}, 'properties.security.protocol' = 'SASL_SSL'`, READ, "the SASL mechanism GSSAPI is not supported"],
  [`${JSON_ROWS}, 'properties.interceptor.classes' = 'a.B'`, READ, "is not supported"],
  [`${JSON_ROWS}, 'sink.partitioner' = 'a.B'`, WRITE, "is not supported"],
  [
    `${JSON_ROWS}, 'sink.delivery-guarantee' = 'exactly-once'`,
    WRITE,
    "needs the option 'sink.transactional-id-prefix'",
  ],
])("%s is refused", (options, statement, message) => {
  expect(() => compileSql(table(options) + statement)).toThrow(message);
});

test("only a table of changes has a primary key", () => {
  expect(() => compileSql(table(JSON_ROWS, "id INT PRIMARY KEY NOT ENFORCED") + READ)).toThrow(
    "cannot have a PRIMARY KEY",
  );
  expect(() => compileSql(table(JSON_ROWS, "id INT", "upsert-kafka") + READ)).toThrow("needs a PRIMARY KEY");
});

const CDC = "'format' = 'debezium-json', 'scan.startup.mode' = 'earliest-offset'";
const keyedBy = (column) => `'key.format' = 'json', 'key.fields' = '${column}'`;
const IDENTIFIED = "id INT PRIMARY KEY NOT ENFORCED, name STRING";

test.each([
  [JSON_ROWS, undefined, true],
  [`${JSON_ROWS}, ${keyedBy("id")}`, undefined, false],
  [`${JSON_ROWS}, 'sink.partitioner' = 'fixed'`, undefined, false],
  [`${JSON_ROWS}, 'dead-letter.path' = 'bad'`, undefined, false],
  [CDC, undefined, false],
  [`${CDC}, ${keyedBy("id")}`, IDENTIFIED, true],
  [`${CDC}, ${keyedBy("name")}`, IDENTIFIED, false],
])("a table with %s is copied on several threads only if its order survives", async (options, columns, expected) => {
  const { jobs } = await loadPipeline(compileSql(`${table(options, columns)} INSERT INTO t SELECT * FROM t`), ".");
  const steps = stepsOf(jobs[0]);
  expect(spreadSteps(steps).size).toBe(expected ? steps.length : 0);
});

test("generated code is sound, and leaves secrets to the environment", async () => {
  const copy = (columns) => `INSERT INTO t SELECT ${columns} FROM t`;
  const secure = `'properties.security.protocol' = 'SASL_SSL', 'properties.sasl.mechanism' = 'PLAIN', 'properties.sasl.jaas.config' = '\${JAAS}',
    'properties.ssl.enabled.protocols' = 'TLSv1.3', 'sink.delivery-guarantee' = 'exactly-once', 'sink.transactional-id-prefix' = 'p'`;
  const keyed = `'value.format' = 'debezium-json', 'key.format' = 'csv', 'key.fields' = 'k_id', 'key.fields-prefix' = 'k_', 'value.fields-include' = 'EXCEPT_KEY',
    'scan.startup.mode' = 'specific-offsets', 'scan.startup.specific-offsets' = 'partition:0,offset:4'`;
  const facts = `k_id INT NOT NULL, name STRING, headers MAP<STRING, BYTES> METADATA, ts TIMESTAMP(3) METADATA FROM 'timestamp',
    o INT METADATA FROM 'offset' VIRTUAL, origin STRING METADATA FROM 'value.source.table' VIRTUAL`;
  const upserts =
    "id INT PRIMARY KEY NOT ENFORCED, r ROW<a INT NOT NULL> NOT NULL, ts TIMESTAMP(3), WATERMARK FOR ts AS ts";
  const modules = {
    plain: await generatedCode(table(`${JSON_ROWS}, ${secure}`) + copy("*")),
    keyed: await generatedCode(table(keyed, facts) + copy("k_id + o, origin, headers, ts")),
    upserts: await generatedCode(
      table("'key.format' = 'raw', 'value.format' = 'json'", upserts, "upsert-kafka") + copy("*"),
    ),
    raw: await generatedCode(table("'format' = 'raw', 'properties.group.id' = 'g'", "s STRING") + copy("*")),
  };
  expect(modules.plain).toContain('jaas: "${JAAS}"');
  expect(typeCheck(modules)).toEqual([]);
});
