import { describe, expect, test } from "vitest";
import { BATCH, FILES, TABLES } from "../../fixtures/flink-target/extensions.ts";
import { statementsOf, writtenBack } from "../../fixtures/flink-target/written-back.ts";
import { runSql } from "../../fixtures/support/run-sql.ts";
import { textOf } from "../diagnostics/span.ts";
import { $, compile, TableEnvironment } from "../index.ts";
import { flinkScript } from "../script/flink-script.ts";
import { submittedText } from "./submission.ts";

const lastText = (sql) => statementsOf(TABLES + sql).at(-1).text;
/** On one line, and without the quotes of plain names. */
const brief = (sql) =>
  lastText(sql)
    .replace(/`(\w+)`/g, "$1")
    .replace(/\s+/g, " ")
    .replace(/(?<=\() | (?=\))/g, "");
const optionsOf = (sql) =>
  Object.fromEntries(
    statementsOf(sql).flatMap(({ table }) => table?.options.map(({ key, value }) => [key, value]) ?? []),
  );

describe("a query comes back as it was written", () => {
  test.each([
    "SELECT DISTINCT user, qty + 1 AS more FROM sales WHERE price BETWEEN 1 AND 2.5 AND user NOT LIKE 'a%'",
    "SELECT UPPER(user) AS who, SUM(qty) AS n FROM sales WHERE id > 1 GROUP BY UPPER(user) HAVING COUNT(*) > 1 ORDER BY n DESC LIMIT 3",
    "SELECT user, day, GROUPING(user, day) AS g FROM sales GROUP BY ROLLUP(user, day)",
    "SELECT id FROM sales WHERE (id, user) NOT IN (SELECT rank, user FROM people)",
    "SELECT id FROM sales WHERE NOT EXISTS (SELECT 1 FROM people WHERE user = sales.user)",
    "SELECT qty > ALL (SELECT rank FROM people) AS most, (SELECT name FROM names) AS name FROM sales",
    "SELECT user FROM sales UNION SELECT user FROM people",
    "SELECT id FROM (SELECT id, ROW_NUMBER() OVER (PARTITION BY user ORDER BY ts DESC) AS n FROM sales) AS latest WHERE n = 1",
    "SELECT COUNT(*) AS n FROM TABLE(HOP(TABLE sales, DESCRIPTOR(ts), INTERVAL '30' SECOND, INTERVAL '1' HOUR)) AS w GROUP BY window_start, window_end",
    "SELECT /*+ STATE_TTL('people' = '1d') */ sales.id FROM sales LEFT JOIN people /*+ OPTIONS('csv.allow-comments' = 'true') */ AS people ON sales.user = people.user",
    "WITH big AS (SELECT id FROM sales WHERE qty > 3) SELECT big.id FROM big JOIN big AS big2 ON big.id < big2.id",
    "INSERT INTO names VALUES ('a'), ('b')",
    "EXPLAIN CHANGELOG_MODE SELECT -(-id) - -1 AS n, NULLIF(qty, 3) AS m, CURRENT_DATE AS today FROM sales",
  ])("%s", (query) => expect(brief(query)).toBe(query));
});

describe("clauses stay apart where merging them would change the answer", () => {
  test.each([
    [
      "SELECT r, r AS s FROM (SELECT RAND() AS r FROM sales)",
      "SELECT r, r AS s FROM (SELECT RAND() AS r FROM sales) AS t",
    ],
    [
      "SELECT id FROM (SELECT id FROM sales ORDER BY id LIMIT 2) WHERE id > 1",
      "SELECT id FROM (SELECT id FROM sales ORDER BY id LIMIT 2) AS t WHERE id > 1",
    ],
    [
      "SELECT id, rank FROM (SELECT * FROM sales WHERE qty > 3) RIGHT JOIN people ON id = rank",
      "SELECT t.id, people.rank FROM (SELECT id FROM sales WHERE qty > 3) AS t RIGHT JOIN people ON t.id = people.rank",
    ],
    ["SELECT -id AS id FROM sales s ORDER BY s.id LIMIT 1", "SELECT -id AS id FROM sales ORDER BY sales.id LIMIT 1"],
    [
      "SELECT r = r AS same FROM (SELECT ROW(id, qty) AS r FROM sales)",
      "SELECT r = r AS same FROM (SELECT ROW(id, qty) AS r FROM sales) AS t",
    ],
    ["SELECT 1 AS one FROM (SELECT COUNT(*) FROM sales)", "SELECT 1 AS one FROM sales GROUP BY ()"],
  ])("%s", (query, written) => expect(brief(query)).toBe(written));

  test("a script grows with its query, though each step reads the last twice", () => {
    const doubled = Array.from({ length: 60 }).reduce(
      (inner) => `SELECT id + id AS id FROM (${inner})`,
      "SELECT id FROM sales",
    );
    const views = Array.from(
      { length: 12 },
      (_, n) => `CREATE VIEW v${n + 1} AS SELECT a.id FROM v${n} a JOIN v${n} b ON a.id = b.id;`,
    );
    expect(lastText(doubled).length).toBeLessThan(10_000);
    expect(lastText(`CREATE VIEW v0 AS SELECT id FROM sales; ${views.join("")} SELECT * FROM v12`).length).toBeLessThan(
      2000,
    );
  });
});

test("a script is laid out for reading", () => {
  const text = `
    SET 'table.local-time-zone' = '+05:30'; SET 'sqlc.types.bigint' = 'number';
    CREATE TABLE unused (a INT);
    CREATE TEMPORARY TABLE bids (auction BIGINT NOT NULL COMMENT 'What''s for sale', price INT, millis BIGINT,
      ts AS TO_TIMESTAMP_LTZ(millis, 3), source STRING METADATA FROM 'file.name' VIRTUAL, WATERMARK FOR ts AS ts - INTERVAL '4' SECOND)
    WITH ('connector' = 'filesystem', 'path' = '\${DATA}/bids', 'format' = 'json', 'statistics.row-count' = '5');
    CREATE TABLE base (auction BIGINT PRIMARY KEY NOT ENFORCED) WITH ('connector' = 'print');
    CREATE TABLE ranges (range STRING) LIKE base;
    BEGIN STATEMENT SET;
    INSERT INTO base SELECT auction FROM bids;
    INSERT INTO ranges SELECT auction,
      CASE WHEN MAX(price) > 1000000 THEN 'for collectors' WHEN MAX(price) > 1000 THEN 'for enthusiasts' ELSE 'for all' END
    FROM bids GROUP BY 1;
    END;
    RESET 'table.local-time-zone';
    SELECT COUNT(*) FROM bids;`;
  return expect(flinkScript({ file: { name: "dir/bids.sql", text }, warn() {} })).toMatchFileSnapshot(
    "../../fixtures/flink-target/bids.flink.sql",
  );
});

test("each statement has its kind, its place and its columns", () => {
  const statements = statementsOf(
    `${BATCH}${TABLES}INSERT INTO names SELECT user FROM people; SELECT name, name FROM names`,
  );
  expect(statements.map(({ kind, span, columns }) => [kind, textOf(span), columns?.map(({ name }) => name)])).toEqual([
    ["setting", "'execution.runtime-mode' = 'batch'", undefined],
    ["ddl", "people", undefined],
    ["ddl", "names", undefined],
    ["insert", "INSERT INTO names SELECT user FROM people", undefined],
    ["query", "SELECT name, name FROM names", ["name", "name0"]],
  ]);
});

const MINI_BATCH = ["enabled' = 'true", "size' = '9", "allow-latency' = '1 s"].map(
  (rest) => `SET 'table.exec.mini-batch.${rest}';`,
);

test.each([
  ["", "sales", "price", true],
  ["", "sales", "price DESC, id DESC", true],
  ["", "sales", "price DESC", false],
  ["", "sales", "ts", false],
  ["", "(SELECT user, id, SUM(price) AS price FROM sales GROUP BY user, id)", "price", false],
  [MINI_BATCH.join(""), "sales", "price", false],
])("a Top-1 that Flink would not retract earns a warning: %s %s by %s", (settings, from, order, warns) => {
  const text = `${TABLES}${settings} SELECT id FROM ${from} QUALIFY ROW_NUMBER() OVER (PARTITION BY user ORDER BY ${order}) = 1`;
  const codes = [];
  flinkScript({ file: { name: "q.sql", text }, warn: ({ code }) => codes.push(code) });
  expect(codes.includes("top-one-on-flink")).toBe(warns);
});

describe("a table's options", () => {
  const file = (path) =>
    `CREATE TABLE t (a INT) WITH ('connector' = 'filesystem', 'path' = '${path}', 'format' = 'csv');`;
  const kafka = (more) => `CREATE TABLE t (a INT) WITH ('connector' = 'kafka', 'topic' = 't', 'format' = 'json',
    'properties.bootstrap.servers' = 'broker:9092', 'scan.startup.mode' = 'earliest-offset'${more});`;

  test("of Flink 1.10 get today's keys", () => {
    const table =
      "CREATE TABLE t (a INT) WITH ('connector.type' = 'filesystem', 'connector.path' = '/t', 'format.type' = 'csv');";
    expect(optionsOf(`${table} SELECT * FROM t`)).toEqual({ connector: "filesystem", path: "/t", format: "csv" });
  });

  test("state our defaults where Flink's differ", () => {
    const transactional = ", 'sink.delivery-guarantee' = 'exactly-once', 'sink.transactional-id-prefix' = 'p'";
    expect(optionsOf(`${kafka(transactional)} INSERT INTO t VALUES (1); SELECT * FROM t`)).toMatchObject({
      "properties.isolation.level": "read_committed",
      "properties.transaction.timeout.ms": "900000",
    });
    const stated = kafka(", 'properties.isolation.level' = 'read_uncommitted'");
    expect(optionsOf(`${stated} SELECT * FROM t`)["properties.isolation.level"]).toBe("read_uncommitted");
  });

  test("turn an absolute glob into a folder and a pattern", () => {
    const { path, "source.path.regex-pattern": pattern } = optionsOf(
      `${file("/a.b/**/{x,y}-[!0]?*.csv")} SELECT * FROM t`,
    );
    const names = [
      "/a.b/x-12.csv",
      "/a.b/c/d/y-1234.csv",
      "/a.b/x-02.csv",
      "/a.b/z-12.csv",
      "/a.b/x-12/3.csv",
      "/aXb/x-12.csv",
    ];
    expect([path, names.filter((name) => new RegExp(`^${pattern}$`).test(name))]).toEqual(["/a.b", names.slice(0, 2)]);
  });

  test("get their secrets at submission, as text, and nothing else does", () => {
    const script = `${kafka("")} SELECT '\${KEY}' = '\${KEY}' AS a FROM t /*+ OPTIONS('properties.client.id' = 'id-\${KEY}') */`;
    const host = { env: { KEY: "x'); DROP TABLE t; -- $& ${OTHER}" }, folder: "/" };
    const [table, query] = statementsOf(script);
    expect(table.text).toContain("'id-${KEY}'");
    expect(submittedText(table, host)).toContain("'properties.client.id' = 'id-x''); DROP TABLE t; -- $& ${OTHER}',\n");
    expect(submittedText(query, host)).toBe("SELECT '${KEY}' = '${KEY}' AS `a`\nFROM `t`");
    expect(() => submittedText(table, { env: {}, folder: "/" })).toThrow("the environment variable KEY");
  });

  test.each([
    ["in/t.csv", "file:///home/me/in/t.csv"],
    ["${NEAR}/t.csv", "file:///home/t.csv"],
    ["${FAR}/t.csv", "s3://bucket/t.csv"],
    ["/t.csv", "/t.csv"],
  ])("have the path %s submitted as %s", (path, submitted) => {
    const [table] = statementsOf(`${file(path)} SELECT * FROM t`);
    const host = { env: { NEAR: "..", FAR: "s3://bucket" }, folder: "/home/me" };
    expect(submittedText(table, host)).toContain(`'path' = '${submitted}'`);
  });
});

test("a table that changes between jobs is declared as each saw it", async () => {
  const script = `${TABLES} INSERT INTO names SELECT user FROM people; ALTER TABLE people SET ('path' = 'others.csv');
    SELECT user FROM people UNION ALL SELECT name FROM names`;
  const { rows } = await runSql(writtenBack(script), { files: { ...FILES, "others.csv": "eve,5\n" } });
  expect(rows.flat().sort()).toEqual(["ann", "bob", "dee", "eve"]);
});

test.each([
  "SELECT z + z AS id FROM (SELECT (SELECT MAX(id) FROM (#)) AS z FROM sales)",
  "SELECT id FROM (SELECT (SELECT MAX(id) FROM (#)) AS id FROM sales) WHERE id > 1",
])("a subquery that is read twice does not double the script at each level: %s", (level) => {
  const nested = (depth) => (depth === 0 ? "SELECT id FROM sales" : level.replace("#", nested(depth - 1)));
  const count = (depth) => lastText(BATCH + nested(depth)).match(/MAX/g).length;
  expect(count(8) - count(7)).toBe(1);
});

test("a column without a name passes through a window function", async () => {
  const script = `${TABLES} CREATE VIEW v AS SELECT UPPER(user), ts FROM sales WHERE id = 1;
    SELECT \`EXPR$0\` FROM TUMBLE(TABLE v, DESCRIPTOR(ts), INTERVAL '1' DAY) AS w`;
  for (const text of [script, writtenBack(script)])
    expect((await runSql(text, { files: FILES })).rows).toEqual([["ANN"]]);
});

describe("a table program", () => {
  test("becomes one SELECT", async () => {
    const env = TableEnvironment.create({ mode: "batch" });
    env.executeSql(TABLES);
    const table = env
      .from("sales")
      .addColumns($("qty").times($("price")).as("cost"))
      .where($("cost").isGreater(2))
      .groupBy($("user"))
      .select($("user"), $("cost").sum().as("total"))
      .orderBy($("total").desc())
      .limit(1);
    const { code } = await compile(table, { target: "flink" });
    expect(code.slice(code.indexOf("SELECT")).replaceAll("`", "")).toBe(
      "SELECT user, SUM(qty * price) AS total\nFROM sales\nWHERE qty * price > 2\nGROUP BY user\nORDER BY total DESC\nLIMIT 1;\n",
    );
    expect((await runSql(code, { files: FILES })).rows).toEqual([["cy", "27.00"]]);
  });

  test("writes a table that it reads twice only once", async () => {
    const env = TableEnvironment.create();
    env.executeSql(TABLES);
    const doubled = Array.from({ length: 10 }).reduce((table) => table.unionAll(table), env.from("people"));
    const { code } = await compile(doubled, { target: "flink" });
    expect(code.match(/UNION ALL/g)).toHaveLength(10);
  });

  test("takes its values along, but not its streams", async () => {
    const env = TableEnvironment.create();
    const rows = [
      { n: -0, big: 2n ** 62n, tags: ["a", "it's"], place: { city: "Bonn" }, at: new Date(86_400_001) },
      { n: NaN, big: -1n, tags: [], place: null, at: null },
    ];
    const { code } = await compile(env.fromValues(rows), { target: "flink" });
    expect((await runSql(code)).rows).toEqual([
      ["-0.0", "4611686018427387904", "[a, it's]", "(Bonn)", "1970-01-02 00:00:00.001"],
      ["NaN", "-1", "[]", null, null],
    ]);
    expect(await compile(env.fromDataStream(rows), { target: "flink" })).toMatchObject({
      code: undefined,
      diagnostics: [{ code: "not-on-flink", message: expect.stringContaining("'stream', which has no connector") }],
    });
  });
});
