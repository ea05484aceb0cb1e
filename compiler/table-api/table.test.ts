import { describe, expect, test } from "vitest";
import { explainSql } from "../../fixtures/support/run-sql.ts";
import {
  $,
  call,
  callSql,
  compile,
  ifThenElse,
  lit,
  Over,
  rowInterval,
  Session,
  Slide,
  TableEnvironment,
  Tumble,
  UNBOUNDED_RANGE,
  UNBOUNDED_ROW,
  ValidationError,
} from "../index.ts";

function tables(mode = "streaming", onWarning = () => {}, options = "") {
  const env = TableEnvironment.create({ mode, onWarning });
  env.executeSql(`
    CREATE TABLE orders (buyer BIGINT, product STRING, amount INT, ts TIMESTAMP(3), tags ARRAY<STRING>, place ROW<city STRING>,
      WATERMARK FOR ts AS ts - INTERVAL '1' SECOND) ${options};
    CREATE TABLE users (id BIGINT, name STRING) ${options};
    CREATE TABLE guests (id BIGINT, name STRING) ${options};
    CREATE TABLE sink (id BIGINT, name STRING);
    CREATE TABLE other_sink (id BIGINT, name STRING)`);
  return { env, orders: env.from("orders"), users: env.from("users"), guests: env.from("guests") };
}

const optimized = (explanation) => explanation.slice(explanation.indexOf("== Optimized Logical Plan =="));
const [buyer, product, amount, ts, id, name, w] = ["buyer", "product", "amount", "ts", "id", "name", "w"].map($);
const tenMinutes = lit(10).minutes();
const byWindow = (orders, window) =>
  orders
    .window(window.on(ts).as("w"))
    .groupBy(w, buyer)
    .select(buyer, w.start().as("s"), w.end().as("e"), amount.sum().as("n"));
const windowSql = (kind, lengths) =>
  `SELECT buyer, ${kind}_START(ts, ${lengths}) AS s, ${kind}_END(ts, ${lengths}) AS e, SUM(amount) AS n FROM orders GROUP BY ${kind}(ts, ${lengths}), buyer`;
const overWindow = (orders, frame) =>
  orders.window(frame(Over.partitionBy(buyer).orderBy(ts)).as("w")).select(buyer, amount.sum().over(w).as("n"));
const overSql = (frame) => `SELECT buyer, SUM(amount) OVER (PARTITION BY buyer ORDER BY ts ${frame}) AS n FROM orders`;

const TWINS = [
  ["from", (t) => t.users, "SELECT * FROM users"],
  [
    "select",
    (t) => t.orders.select(product, amount.times(2).as("n"), amount.plus(1)),
    "SELECT product, amount * 2 AS n, amount + 1 FROM orders",
  ],
  ["select *", (t) => t.users.select($("*"), lit(1).as("n")), "SELECT *, 1 AS n FROM users"],
  ["as", (t) => t.users.as("a"), "SELECT id AS a, name FROM users"],
  ["addColumns", (t) => t.users.addColumns(id.plus(1).as("n")), "SELECT *, id + 1 AS n FROM users"],
  [
    "addOrReplaceColumns",
    (t) => t.users.addOrReplaceColumns(id.plus(1).as("id"), name.as("n")),
    "SELECT id + 1 AS id, name, name AS n FROM users",
  ],
  ["renameColumns", (t) => t.users.renameColumns(id.as("n")), "SELECT id AS n, name FROM users"],
  ["dropColumns", (t) => t.users.dropColumns(id), "SELECT name FROM users"],
  ["where", (t) => t.orders.where(amount.isGreater(2)).select(product), "SELECT product FROM orders WHERE amount > 2"],
  [
    "filter",
    (t) => t.users.filter(name.isEqual("a")).filter(id.isLess(3)),
    "SELECT * FROM users WHERE name = 'a' AND id < 3",
  ],
  ["distinct", (t) => t.orders.select(product).distinct(), "SELECT DISTINCT product FROM orders"],
  ["an aggregate", (t) => t.orders.select($("*").count().as("n")), "SELECT COUNT(*) AS n FROM orders"],
  [
    "groupBy",
    (t) => t.orders.groupBy(buyer).select(buyer, amount.sum().as("n"), product.count().distinct().as("k")),
    "SELECT buyer, SUM(amount) AS n, COUNT(DISTINCT product) AS k FROM orders GROUP BY buyer",
  ],
  [
    "groupBy a named key",
    (t) => t.orders.groupBy(amount.mod(2).as("k")).select($("k"), buyer.max().as("n")),
    "SELECT MOD(amount, 2) AS k, MAX(buyer) AS n FROM orders GROUP BY MOD(amount, 2)",
  ],
  [
    "where after groupBy",
    (t) => t.orders.groupBy(buyer).select(buyer, amount.sum().as("n")).where($("n").isGreater(1)),
    "SELECT buyer, SUM(amount) AS n FROM orders GROUP BY buyer HAVING SUM(amount) > 1",
  ],
  ...[
    ["join", ""],
    ["leftOuterJoin", "LEFT"],
    ["rightOuterJoin", "RIGHT"],
    ["fullOuterJoin", "FULL"],
  ].map(([method, kind]) => [
    method,
    (t) => t.orders[method](t.users, buyer.isEqual(id)).select(name, amount),
    `SELECT name, amount FROM orders ${kind} JOIN users ON buyer = id`,
  ]),
  [
    "join, then where",
    (t) => t.orders.join(t.users).where(buyer.isEqual(id)).select(name),
    "SELECT name FROM orders, users WHERE buyer = id",
  ],
  [
    "an interval join",
    (t) =>
      t.orders
        .join(
          t.orders.select(buyer.as("b"), ts.as("t")),
          buyer.isEqual($("b")).and(ts.between($("t"), $("t").plus(tenMinutes))),
        )
        .select(amount),
    "SELECT amount FROM orders JOIN (SELECT buyer AS b, ts AS t FROM orders) ON buyer = b AND ts BETWEEN t AND t + INTERVAL '10' MINUTE",
  ],
  [
    "joinLateral",
    (t) => t.orders.joinLateral(call("UNNEST", $("tags")).as("tag")).select(buyer, $("tag")),
    "SELECT buyer, tag FROM orders CROSS JOIN UNNEST(tags) AS t (tag)",
  ],
  [
    "leftOuterJoinLateral",
    (t) => t.orders.leftOuterJoinLateral(call("UNNEST", $("tags")).as("tag")).select(buyer, $("tag")),
    "SELECT buyer, tag FROM orders LEFT JOIN UNNEST(tags) AS t (tag) ON TRUE",
  ],
  ...[
    ["union", "UNION"],
    ["unionAll", "UNION ALL"],
    ["intersect", "INTERSECT"],
    ["intersectAll", "INTERSECT ALL"],
    ["minus", "EXCEPT"],
    ["minusAll", "EXCEPT ALL"],
  ].map(([method, operator]) => [
    method,
    (t) => t.users[method](t.guests),
    `SELECT * FROM users ${operator} SELECT * FROM guests`,
  ]),
  [
    "in a table",
    (t) => t.users.where(id.in(t.orders.select(buyer))),
    "SELECT * FROM users WHERE id IN (SELECT buyer FROM orders)",
  ],
  ["Tumble", (t) => byWindow(t.orders, Tumble.over(tenMinutes)), windowSql("TUMBLE", "INTERVAL '10' MINUTE")],
  [
    "Slide",
    (t) => byWindow(t.orders, Slide.over(lit(1).hours()).every(tenMinutes)),
    windowSql("HOP", "INTERVAL '10' MINUTE, INTERVAL '1' HOUR"),
  ],
  [
    "Session",
    (t) => byWindow(t.orders, Session.withGap(lit(500).millis())),
    windowSql("SESSION", "INTERVAL '0.5' SECOND"),
  ],
  [
    "a window of windows",
    (t) =>
      t.orders
        .window(Tumble.over(tenMinutes).on(ts).as("w"))
        .groupBy(w)
        .select(w.rowtime().as("ts"), amount.sum().as("amount"))
        .window(Tumble.over(lit(1).days()).on(ts).as("w"))
        .groupBy(w)
        .select(amount.max().as("n")),
    `SELECT MAX(amount) AS n FROM (SELECT TUMBLE_ROWTIME(ts, INTERVAL '10' MINUTE) AS ts, SUM(amount) AS amount FROM orders GROUP BY TUMBLE(ts, INTERVAL '10' MINUTE)) GROUP BY TUMBLE(ts, INTERVAL '1' DAY)`,
  ],
  ["Over", (t) => overWindow(t.orders, (over) => over), overSql("")],
  [
    "Over UNBOUNDED_RANGE",
    (t) => overWindow(t.orders, (over) => over.preceding(UNBOUNDED_RANGE)),
    overSql("RANGE UNBOUNDED PRECEDING"),
  ],
  [
    "Over UNBOUNDED_ROW",
    (t) => overWindow(t.orders, (over) => over.preceding(UNBOUNDED_ROW)),
    overSql("ROWS UNBOUNDED PRECEDING"),
  ],
  ["Over rows", (t) => overWindow(t.orders, (over) => over.preceding(rowInterval(2))), overSql("ROWS 2 PRECEDING")],
  [
    "Over time",
    (t) => overWindow(t.orders, (over) => over.preceding(tenMinutes)),
    overSql("RANGE INTERVAL '10' MINUTE PRECEDING"),
  ],
  ["orderBy time", (t) => t.orders.select(ts, amount).orderBy(ts), "SELECT ts, amount FROM orders ORDER BY ts"],
  ["limit", (t) => t.users.limit(3), "SELECT * FROM users LIMIT 3"],
  [
    "orderBy and limit",
    (t) => t.users.orderBy(name.desc(), id.asc()).limit(3),
    "SELECT * FROM users ORDER BY name DESC, id LIMIT 3",
  ],
  [
    "offset and fetch",
    (t) => t.users.orderBy(id).offset(2).fetch(3),
    "SELECT * FROM users ORDER BY id LIMIT 3 OFFSET 2",
  ],
  [
    "limits of limits",
    (t) => t.users.orderBy(id).limit(1, 5).limit(2, 9),
    "SELECT * FROM users ORDER BY id LIMIT 3 OFFSET 3",
  ],
  [
    "interpolation",
    (t) => t.env.sqlQuery(`SELECT name FROM ${t.users.where(id.isGreater(1))}`),
    "SELECT name FROM users WHERE id > 1",
  ],
  ["fromValues", (t) => t.env.fromValues([{ a: 1 }, { a: 2 }]), "SELECT * FROM (VALUES (1), (2)) AS t (a)"],
];

const BATCH_TWINS = [
  ["orderBy", (t) => t.users.orderBy(name.upperCase()), "SELECT * FROM users ORDER BY UPPER(name)"],
  ["offset", (t) => t.users.orderBy(id).offset(2), "SELECT * FROM users ORDER BY id OFFSET 2 ROWS"],
  [
    "Over following",
    (t) => overWindow(t.orders, (over) => over.preceding(rowInterval(1)).following(UNBOUNDED_ROW)),
    overSql("ROWS BETWEEN 1 PRECEDING AND UNBOUNDED FOLLOWING"),
  ],
];

describe.each([
  ["streaming", TWINS],
  ["batch", [...TWINS, ...BATCH_TWINS]],
])("in %s, the plan is that of SQL", (mode, twins) => {
  test.each(twins)("%s", (_, build, sql) => {
    const given = tables(mode);
    expect(optimized(build(given).explain("CHANGELOG_MODE"))).toBe(
      optimized(given.env.explainSql(sql, "CHANGELOG_MODE")),
    );
  });

  // Flink lacks the first two in batch, and the third is written as a ranking.
  const portable = twins.filter(
    ([title]) => mode === "streaming" || !["Session", "Over time", "offset"].includes(title),
  );
  test.each(portable)("%s, written back for Flink", async (_, build) => {
    const table = build(tables(mode, undefined, "WITH ('connector' = 'datagen', 'number-of-rows' = '1')"));
    const { code, diagnostics } = await compile(table, { target: "flink" });
    expect(diagnostics).toEqual([]);
    expect(optimized(explainSql(code))).toBe(optimized(table.explain()));
  });

  test("a statement set", () => {
    const { env, users } = tables(mode);
    const set = env
      .createStatementSet()
      .addInsert("sink", users.where(id.isGreater(1)))
      .addInsertSql("INSERT INTO other_sink SELECT * FROM users");
    const sql =
      "EXECUTE STATEMENT SET BEGIN INSERT INTO sink SELECT * FROM users WHERE id > 1; INSERT INTO other_sink SELECT * FROM users; END";
    expect(optimized(set.explain())).toBe(optimized(env.explainSql(sql)));
  });
});

test.each(
  [
    [
      amount.isNotEqual(1).or(amount.isGreaterOrEqual(5)).or(amount.isLessOrEqual(-5)),
      "amount <> 1 OR amount >= 5 OR amount <= -5",
    ],
    [product.like("a%").not(), "product NOT LIKE 'a%'"],
    [amount.in(1, 2, buyer), "amount IN (1, 2, buyer)"],
    [product.isNull().and(amount.isNotNull()), "product IS NULL AND amount IS NOT NULL"],
    [amount.isEqual(1).isTrue().or(amount.isEqual(2).isFalse()), "(amount = 1) IS TRUE OR (amount = 2) IS FALSE"],
    [amount.ifNull(0), "IFNULL(amount, 0)"],
    [amount.minus(1).dividedBy(2.5).abs().round(1), "ROUND(ABS((amount - 1) / 2.5e0), 1)"],
    [amount.plus(1n), "amount + CAST(1 AS BIGINT)"],
    [amount.times(3e9), "amount * 3e9"],
    [amount.times(Infinity), "amount * CAST('Infinity' AS DOUBLE)"],
    [
      product.lowerCase().concat("'; DROP").substring(2, 3).charLength(),
      "CHAR_LENGTH(SUBSTRING(CONCAT(LOWER(product), '''; DROP'), 2, 3))",
    ],
    [ts.plus(amount.seconds()), "ts + amount * INTERVAL '1' SECOND"],
    [ts.isLess(new Date("2024-01-02T03:04:05.678Z")), "ts < TIMESTAMP WITH LOCAL TIME ZONE '2024-01-02 03:04:05.678'"],
    [lit(Uint8Array.of(1, 171)), "x'01AB'"],
    [$("place").get("city").concat($("tags").at(1)), "CONCAT(place.city, tags[1])"],
    [
      amount.cast("DECIMAL(10, 2)").plus(product.tryCast("int")),
      "CAST(amount AS DECIMAL(10, 2)) + TRY_CAST(product AS INT)",
    ],
    [ifThenElse(amount.isGreater(1), "many", null), "CASE WHEN amount > 1 THEN 'many' END"],
    [call("lpad", product, 5, "*"), "LPAD(product, 5, '*')"],
    [callSql("EXTRACT(HOUR FROM ts)").plus(1), "EXTRACT(HOUR FROM ts) + 1"],
    [
      amount.avg().plus(amount.min()).plus(amount.firstValue()).plus(amount.lastValue()),
      "AVG(amount) + MIN(amount) + FIRST_VALUE(amount) + LAST_VALUE(amount)",
    ],
    [amount.arrayAgg(), "ARRAY_AGG(amount)"],
  ].map((twin) => twin.reverse()),
)("an expression is planned as %s", (sql, expression) => {
  const { env, orders } = tables();
  const [table, twin] = [orders.select(expression.as("x")), env.sqlQuery(`SELECT ${sql} AS x FROM orders`)];
  expect(optimized(table.explain())).toBe(optimized(twin.explain()));
  expect(table.getResolvedSchema()).toEqual(twin.getResolvedSchema());
});

describe("a mistake is thrown by the call that makes it", () => {
  test("with the place, a hint and the caller's stack", () => {
    let failure;
    try {
      tables().orders.where($("amout").isGreater(2));
    } catch (thrown) {
      failure = thrown;
    }
    expect(failure).toBeInstanceOf(ValidationError);
    expect(failure.message).toBe(
      `unknown column 'amout'\n   1 | $("amout")\n     | ^~~~~~~~~~\n  hint: did you mean 'amount'?`,
    );
    expect(failure.diagnostic.code).toBe("unknown-column");
    expect(failure.stack).toContain("table.test.ts");
  });

  const tumble = (time) => Tumble.over(tenMinutes).on(time).as("w");
  const repeated = (count, step, start) => Array.from({ length: count }).reduce(step, start);
  test.each([
    [(t) => t.orders.select("amount"), "expected an expression, such as $(\"name\"), but got the string 'amount'"],
    [(t) => t.orders.select(), "at least one column"],
    [(t) => t.orders.select(amount, buyer.as("amount")), "two columns named 'amount'"],
    [(t) => t.orders.select($("*"), amount), "two columns named 'amount'"],
    [(t) => t.orders.select(amount, $("*")), "two columns named 'amount'"],
    [(t) => t.orders.select(amount.as("a", "b")), "one name for a column"],
    [(t) => t.orders.addColumns(lit(1).as("amount")), "two columns named 'amount'"],
    [(t) => t.orders.dropColumns($("amout")), "did you mean 'amount'"],
    [(t) => t.orders.renameColumns(amount), '$("old").as("new")'],
    [(t) => t.users.as("a", "b", "c"), "at most 2 names"],
    [(t) => t.orders.where(amount), "WHERE"],
    [(t) => t.orders.groupBy($("byer")), "did you mean 'buyer'"],
    [(t) => t.orders.groupBy(buyer).select(amount), "'amount'"],
    [(t) => t.users.join(t.guests), "two columns named 'id'"],
    [(t) => t.orders.join("users"), "expected a Table"],
    [(t) => t.orders.join(tables().users), "another TableEnvironment"],
    [(t) => t.orders.unionAll(t.users), "columns"],
    [(t) => t.orders.window(tumble(amount)), "INT"],
    [(t) => t.orders.window(tumble(ts)).groupBy(buyer), "must name the window 'w'"],
    [(t) => t.orders.window(Tumble.over(tenMinutes).on(ts)), "named with as()"],
    [(t) => t.orders.window(Over.orderBy($("tss")).as("w")), "did you mean 'ts'"],
    [() => Over.orderBy(ts).preceding(tenMinutes).following(rowInterval(1)).as("w"), "both ends"],
    [(t) => t.orders.limit(-1), "a number of rows, but got the number -1"],
    [(t) => t.orders.explain("COST"), "one of ESTIMATED_COST"],
    [(t) => t.users.executeInsert("snik"), "did you mean 'sink'"],
    [() => amount.plus(undefined), "but got undefined"],
    [() => lit(2n ** 63n), "a value that SQL has"],
    [() => amount.distinct(), "an aggregate before distinct()"],
    [() => amount.cast("DECIMAL(10"), "expected"],
    [() => callSql("1) FROM users --"), "')'"],
    [(t) => t.orders.select(repeated(20_000, (sum) => sum.plus(1), amount)), "nested"],
    [(t) => t.orders.groupBy(buyer).select(repeated(60, (sum) => sum.plus(sum), buyer)), "too"],
    [
      (t) =>
        t.orders
          .window(tumble(ts))
          .groupBy(w)
          .select(repeated(20_000, (sum) => sum.plus(1), lit(1))),
      "nested",
    ],
    [(t) => repeated(1000, (table) => table.where(amount.isGreater(1)), t.orders), "600"],
  ])("%s", (mistake, message) => {
    expect(() => mistake(tables())).toThrow(message);
    expect(() => mistake(tables())).toThrow(ValidationError);
  });
});

test("a long chain of conditions is flat", () => {
  const condition = Array.from({ length: 1000 }, (_, value) => id.isEqual(value)).reduce((all, next) => all.or(next));
  expect(tables().users.where(condition).explain()).toContain("999");
});

test("a set operation warns of columns that look as if they should be paired by name", () => {
  const warnings = [];
  const { env } = tables("streaming", (warning) => warnings.push(warning));
  env.fromValues([{ a: 1, b: 2 }]).unionAll(env.fromValues([{ b: 2, a: 1 }]));
  expect(warnings).toEqual([expect.stringContaining("paired by position")]);
});
