import { build } from "esbuild";
import { join } from "node:path";
import { Readable } from "node:stream";
import { describe, expect, test, vi } from "vitest";
import { loadPipeline } from "../../compiler/script/load-pipeline.ts";
import { packageRoot } from "../../compiler/script/package-root.ts";
import { sqlc, workspace } from "../../fixtures/support/command.ts";
import { compileSql } from "../../fixtures/support/run-sql.ts";
import { typeCheck } from "../../fixtures/support/type-check.ts";
import { checkpointFolder } from "../node/index.ts";

const ORDERS = "CREATE TABLE orders (user BIGINT, product STRING NOT NULL, amount INT);";
const BIG = `${ORDERS} SELECT * FROM orders WHERE amount > 2`;
const TOTALS = `${ORDERS} SELECT product, SUM(amount) AS total FROM orders GROUP BY product`;
const orders = [
  { user: 1n, product: "beer", amount: 3 },
  { user: 1, product: "beer", amount: 4 },
  { product: "rubber", amount: 2 },
];

const load = (sql) => loadPipeline(compileSql(sql));
const settle = () => new Promise((resume) => setTimeout(resume, 30));

async function all(items) {
  const list = [];
  for await (const item of items) list.push(item);
  return list;
}

describe("inputs", () => {
  test.each([
    ["an array", () => orders],
    ["an iterable", () => new Set(orders).values()],
    [
      "an async iterable",
      async function* () {
        yield* orders;
      },
    ],
    ["a Node stream", () => Readable.from(orders)],
    ["a web stream", () => Readable.toWeb(Readable.from(orders))],
  ])("can be %s", async (_, source) => {
    const run = (await load(BIG)).start({ inputs: { orders: source() } });
    expect(await all(run.rows())).toEqual([orders[0], { ...orders[1], user: 1n }]);
    await run.await();
    expect([run.name, await run.status()]).toEqual(["query", "finished"]);
  });

  test("can be pushed to, and a bad row is refused without ending the run", async () => {
    const run = (await load(BIG)).start();
    await expect(run.inputs.orders.push({ product: "pen", amount: "3" })).rejects.toThrow(
      "row 1 of 'orders': column 'amount' is INT, and cannot take the string '3'",
    );
    await run.inputs.orders.push(orders[0]);
    run.inputs.orders.end();
    expect(await all(run.rows())).toEqual([orders[0]]);
    await expect(run.inputs.orders.push(orders[0])).rejects.toThrow("has ended");
  });

  test.each([
    [{ amount: 1 }, "column 'product' is STRING NOT NULL, and cannot take undefined"],
    [{ product: "a", amount: 2 ** 31 }, "column 'amount' is INT, and cannot take the number 2147483648"],
    [{ product: "a", amount: 1.5 }, "cannot take the number 1.5"],
    [{ product: "a", user: 2 ** 60 }, "column 'user' is BIGINT"],
    [["a"], "expected an object"],
  ])("are checked: %o", async (row, message) => {
    const run = (await load(BIG)).start({ inputs: { orders: [orders[0], row] } });
    await expect(all(run.rows())).rejects.toThrow(new RegExp(`^row 2 of 'orders': .*${message}`));
    expect(await run.status()).toBe("failed");
  });

  test("may leave out every column, but not have only others", async () => {
    const run = (await load("CREATE TABLE t (a INT); SELECT * FROM t")).start();
    await expect(run.inputs.t.push({ A: 1 })).rejects.toThrow(
      "row 1 of 't': it has 'A', but none of the table's columns",
    );
    await Promise.all([run.inputs.t.push({}), run.inputs.t.push({ a: 1, b: 2 })]);
    run.inputs.t.end();
    expect(await all(run.rows())).toEqual([{ a: null }, { a: 1 }]);
  });

  test("can all be pushed before anything is read", async () => {
    const run = (await load(BIG)).start();
    for (let count = 0; count < 5000; count++) await run.inputs.orders.push(orders[0]);
    run.inputs.orders.end();
    expect(await all(run.rows())).toHaveLength(5000);
  });

  test("tell a pusher why the run has failed", async () => {
    const run = (await load(`${ORDERS} SELECT 1 / (amount - 3) FROM orders`)).start();
    await run.inputs.orders.push(orders[0]);
    const failure = await run.await().catch((thrown) => thrown);
    await expect(run.inputs.orders.push(orders[1])).rejects.toBe(failure);
  });

  test("destroy an idle Node stream when the run is cancelled", async () => {
    const read = vi.fn();
    const stream = new Readable({ objectMode: true, read });
    const run = (await load(BIG)).start({ inputs: { orders: stream } });
    await vi.waitFor(() => expect(read).toHaveBeenCalled());
    await run.cancel();
    expect([stream.destroyed, await run.status()]).toEqual([true, "cancelled"]);
  });

  test("can be changes", async () => {
    const pipeline = await load("CREATE TABLE t (n INT) WITH ('changelog-mode' = 'all'); SELECT MAX(n) AS most FROM t");
    const t = [
      ["+I", 1],
      ["+I", 9],
      ["-D", 9],
    ].map(([kind, n]) => ({ kind, row: { n } }));
    expect(await all(pipeline.start({ inputs: { t } }).rows())).toEqual([{ most: 1 }]);
  });

  test("pass on their source's own failure, and a name that is not one is refused", async () => {
    const pipeline = await load(BIG);
    const failing = Readable.from(
      (async function* () {
        yield orders[0];
        throw new Error("connection lost");
      })(),
    );
    await expect(pipeline.start({ inputs: { orders: failing } }).await()).rejects.toThrow("connection lost");
    expect(() => pipeline.start({ inputs: { order: [] } })).toThrow("no input named 'order'");
  });
});

describe("values at the edge", () => {
  const TYPES = `CREATE TABLE t (d DECIMAL(20, 2), day DATE, at TIME(3), ts TIMESTAMP(9), ltz TIMESTAMP_LTZ(3), fine TIMESTAMP_LTZ(6), bytes BYTES,
    nested ARRAY<ROW<\`__proto__\` BIGINT, tags MAP<STRING, DOUBLE>>>);`;

  test("come back as they went in", async () => {
    const row = {
      d: "-123456789012345678.90",
      day: "1969-12-31",
      at: "23:59:59.999",
      ts: "2024-02-29T01:02:03.123456789",
      ltz: new Date(1e12),
      fine: "2024-01-01T00:00:00.000001Z",
      bytes: Uint8Array.of(0, 255),
      nested: [{ ["__proto__"]: 2n ** 62n, tags: new Map([["a", 0.5]]) }, null],
    };
    expect(await all((await load(`${TYPES} SELECT * FROM t`)).start({ inputs: { t: [row] } }).rows())).toStrictEqual([
      row,
    ]);
  });

  test("can be numbers instead, failing where digits would be lost", async () => {
    const pipeline = await load(
      "SET 'sqlc.types.bigint' = 'number'; SET 'sqlc.types.decimal' = 'number'; CREATE TABLE t (n BIGINT, d DECIMAL(20, 2)); SELECT * FROM t",
    );
    const through = (row) => all(pipeline.start({ inputs: { t: [row] } }).rows());
    expect(await through({ n: 7n, d: "0.10" })).toEqual([{ n: 7, d: 0.1 }]);
    await expect(through({ n: 2n ** 53n })).rejects.toThrow("9007199254740992 in 'n' would lose digits as a number");
    await expect(through({ d: "123456789012345678.91" })).rejects.toThrow("in 'd' would lose digits");
  });
});

describe("outputs", () => {
  test("give changes, or the final table, and two runs share nothing", async () => {
    const pipeline = await load(TOTALS);
    const [first, second] = [pipeline.start({ inputs: { orders } }), pipeline.start({ inputs: { orders } })];
    expect((await all(first.changes())).map(({ kind, row }) => `${kind} ${row.total}`)).toEqual([
      "+I 3",
      "-U 3",
      "+U 7",
      "+I 2",
    ]);
    expect(await all(second.rows())).toEqual([
      { product: "beer", total: 7 },
      { product: "rubber", total: 2 },
    ]);
  });

  test("can be a live table", async () => {
    const run = (await load(TOTALS)).start();
    const [table, seen] = [run.table(), []];
    table.subscribe(() => seen.push(table.rows()));
    for (const [index, order] of orders.slice(0, 2).entries()) {
      await run.inputs.orders.push(order);
      await vi.waitFor(() => expect(seen).toHaveLength(index + 1));
    }
    expect(seen).toEqual([[{ product: "beer", total: 3 }], [{ product: "beer", total: 7 }]]);
    await run.cancel();
    expect(await run.status()).toBe("cancelled");
  });

  test("can be tables without a connector, read in any order", async () => {
    const pipeline = await load(`${ORDERS} CREATE TABLE a (n INT); CREATE TABLE b (p STRING);
      EXECUTE STATEMENT SET BEGIN INSERT INTO a SELECT amount FROM orders; INSERT INTO b SELECT product FROM orders; END`);
    const run = pipeline.start({ inputs: { orders: Array.from({ length: 5000 }, () => orders[0]) } });
    expect([await all(run.rows("b")), await all(run.rows("a"))].map((rows) => [rows.length, rows[0]])).toEqual([
      [5000, { p: "beer" }],
      [5000, { n: 3 }],
    ]);
  });

  test("slow the input when they are read slowly, and leaving one cancels the run", async () => {
    let [made, closed] = [0, false];
    function* endless() {
      try {
        for (;;) yield { product: "a", amount: 3 + made++ };
      } finally {
        closed = true;
      }
    }
    const run = (await load(BIG)).start({ inputs: { orders: endless() } });
    for await (const row of run.rows()) {
      await settle();
      if (row.amount === 5) break;
    }
    expect([made < 5000, closed, await run.status()]).toEqual([true, true, "cancelled"]);
  });

  test("are refused by a name that the pipeline does not have", async () => {
    const run = (await load(BIG)).start();
    expect(() => run.rows("reslts")).toThrow("no output named 'reslts'");
    expect(() => run.table("reslts")).toThrow("no output named 'reslts'");
    await run.cancel();
  });

  test("never pass a part off as the whole", async () => {
    const stopper = new AbortController();
    const aborted = (await load(BIG)).start({ signal: stopper.signal });
    await aborted.inputs.orders.push(orders[0]);
    const reading = async () => {
      for await (const row of aborted.rows()) if (row.amount === 3) stopper.abort(new Error("enough"));
    };
    await expect(reading()).rejects.toThrow("enough");

    const cancelled = (await load(TOTALS)).start();
    await cancelled.inputs.orders.push(orders[0]);
    await settle();
    await cancelled.cancel();
    await expect(all(cancelled.rows())).rejects.toThrow("cancelled before the output 'results' had its final rows");

    const failed = (await load(`${BIG}; CREATE TABLE t (n INT); SELECT 1 / n FROM t`)).start({
      inputs: { t: [{ n: 0 }] },
    });
    await expect(all(failed.rows())).rejects.toThrow("zero");
  });

  test("end with the signal's reason", async () => {
    const stopper = new AbortController();
    const rows = all((await load(BIG)).start({ signal: stopper.signal }).rows());
    stopper.abort(new Error("shutting down"));
    await expect(rows).rejects.toThrow("shutting down");
  });
});

test("a run resumes from its checkpoints, or from a savepoint", async () => {
  const [pipeline, folder] = [await load(TOTALS), workspace()];
  const first = pipeline.start({ checkpoints: checkpointFolder(join(folder, "a")) });
  const table = first.table();
  await first.inputs.orders.push(orders[0]);
  await vi.waitFor(() => expect(table.rows()).toHaveLength(1));
  await first.savepoint(join(folder, "saved"));
  const stopped = await first.stopWithSavepoint(join(folder, "stopped"));
  expect(await first.status()).toBe("cancelled");
  for (const checkpoints of [
    checkpointFolder(join(folder, "a")),
    checkpointFolder(join(folder, "c"), { savepoint: stopped }),
    checkpointFolder(join(folder, "b"), { savepoint: join(folder, "saved") }),
  ]) {
    expect((await all(pipeline.start({ checkpoints, inputs: { orders: [orders[1]] } }).changes())).at(-1)).toEqual({
      kind: "+U",
      row: { product: "beer", total: 7 },
    });
  }
});

test("a script's checkpoint folder is not passed over in silence", async () => {
  const onWarning = vi.fn();
  const pipeline = await load(`SET 'execution.checkpointing.dir' = 'kept'; ${BIG}`);
  await pipeline.start({ inputs: { orders }, onWarning }).await();
  expect(onWarning.mock.calls).toEqual([[expect.stringContaining("checkpoint folder is not used")]]);
});

test("a module's row types reach the program", () => {
  const program = `import pipeline, { type OrdersRow, type QueryRow } from "./query.ts";
    const given: OrdersRow[] = [{ product: "beer", user: 1 }];
    const run = pipeline.start({ inputs: { orders: given } });
    for await (const row of run.rows()) row satisfies QueryRow satisfies { user: bigint | null; product: string };
    await run.inputs.orders.push({ prodct: "beer" });
    run.rows("totals");
    pipeline.start({ inputs: { orders: [{ product: 1 }] } });`;
  expect(typeCheck({ query: compileSql(BIG), program }).map((problem) => /^\w+\.ts\(\d+/.exec(problem)[0])).toEqual([
    "program.ts(5",
    "program.ts(6",
    "program.ts(7",
  ]);
});

test("a module with no file or network connector bundles for a browser", async () => {
  const alias = { "sqlc-stream/runtime": join(packageRoot(), "runtime/index.ts") };
  const { outputFiles } = await build({
    stdin: { contents: compileSql(TOTALS), loader: "ts", resolveDir: "." },
    alias,
    bundle: true,
    write: false,
    platform: "browser",
    format: "esm",
  });
  expect(outputFiles[0].text).not.toMatch(/^import |require\(/m);
});

test("sqlc run says that such a table needs a program", async () => {
  expect(await sqlc(workspace({ "q.sql": BIG }), "run", "q.sql")).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^q\.sql:1:\d+: error: the table 'orders' has no connector/),
  });
});
