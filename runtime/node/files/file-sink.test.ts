import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { gunzipSync } from "node:zlib";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { ManualClock } from "../../job/manual-clock.ts";
import { runSql, temporaryFolder, writeFiles } from "../../../fixtures/support/run-sql.ts";
import { Copies } from "../../../fixtures/support/copies.ts";
import { generateCodec } from "../../../fixtures/support/decoding.ts";
import { sql } from "../../types/data-type.ts";
import { fileSink } from "./file-sink.ts";
import { listFiles } from "./listing.ts";

const BATCH = "SET 'execution.runtime-mode' = 'batch';";

function sink({ columns = "n INT", partitions = "", options = "", path = "out" } = {}) {
  return `CREATE TABLE t (${columns}) ${partitions} WITH ('connector' = 'filesystem', 'path' = '${path}', 'format' = 'csv'${options && `, ${options}`});`;
}

const BY_KEY = { columns: "n INT, k STRING", partitions: "PARTITIONED BY (k)" };

function newFolder(files = {}) {
  const folder = temporaryFolder();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFiles(folder, files);
  return folder;
}

/** Each file with its content, in order, without the part of its name that differs from run to run. */
function contents(folder, decode = (bytes) => bytes) {
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  return paths
    .sort()
    .map((path) => `${relative(folder, path).replace(/part-\d+-[\da-f-]{8}-/, "")}: ${decode(readFileSync(path))}`);
}

test("no partition value leads out of the table's folder, and each is read back", async () => {
  const folder = newFolder();
  const sql = `${sink(BY_KEY)} INSERT INTO t VALUES (1, '../../x'), (2, '..'), (3, '/etc'), (4, '%2F é'), (5, ''); SELECT k FROM t;`;
  const { rows } = await runSql(sql, { folder });
  expect(rows.flat().sort()).toEqual(["%2F é", "..", "../../x", "/etc", null]);
  expect([readdirSync(folder), readdirSync(join(folder, "out")).sort()]).toEqual([
    ["out"],
    ["k=%252F é", "k=%2Fetc", "k=..", "k=..%2F..%2Fx", "k=__DEFAULT_PARTITION__"],
  ]);
});

test("typed partitions are spelled as their types are", async () => {
  const folder = newFolder();
  const table = sink({ columns: "n INT, _d DATE, b BOOLEAN", partitions: "PARTITIONED BY (_d, b)" });
  const { rows } = await runSql(
    `${table} INSERT INTO t VALUES (1, DATE '2024-01-31', TRUE); SELECT * FROM t WHERE b;`,
    { folder },
  );
  expect([rows, contents(folder)]).toEqual([[["1", "2024-01-31", "TRUE"]], ["out/_d=2024-01-31/b=true/0.csv: 1\n"]]);
});

test("an overwrite that fails while running leaves only the old data", async () => {
  const folder = newFolder({ "out/old.csv": "1\n0\n" });
  const table = sink({ options: "'sink.rolling-policy.file-size' = '1'" });
  await expect(runSql(`${BATCH} ${table} INSERT OVERWRITE t SELECT 1 / n FROM t;`, { folder })).rejects.toThrow(/zero/);
  expect(contents(folder)).toEqual(["out/old.csv: 1\n0\n"]);
});

test("an overwrite that fails while committing is undone", async () => {
  const folder = newFolder({ "out/k=a/old.csv": "1\n", "out/k=b": "in the way" });
  await expect(
    runSql(`${BATCH} ${sink(BY_KEY)} INSERT OVERWRITE t VALUES (2, 'a'), (3, 'b');`, { folder }),
  ).rejects.toThrow(/^cannot write 'out\/k=b/);
  expect(contents(folder)).toEqual(["out/k=a/old.csv: 1\n", "out/k=b: in the way"]);
});

test("an overwrite with no rows empties the table", async () => {
  const folder = newFolder({ "out/old.csv": "1\n" });
  await runSql(`${BATCH} ${sink()} INSERT OVERWRITE t SELECT * FROM t WHERE n > 1;`, { folder });
  expect(contents(folder)).toEqual([]);
});

test("files roll by size, each with its header, and may be compressed", async () => {
  const folder = newFolder();
  const table = sink({
    options: "'sink.rolling-policy.file-size' = '6 b', 'csv.header' = 'true', 'sink.compression' = 'gzip'",
  });
  const { rows } = await runSql(`${table} INSERT INTO t VALUES (1), (2), (3); SELECT * FROM t;`, { folder });
  expect([rows.flat(), contents(folder, gunzipSync)]).toEqual([
    ["1", "2", "3"],
    ["out/0.csv.gz: n\n1\n2\n", "out/1.csv.gz: n\n3\n"],
  ]);
});

test("an endless job shows a file when it rolls, and marks a partition once the watermark has passed it", async () => {
  const [folder, clock, stop] = [
    newFolder({ "in/a": "1,2024-01-01 10:00:00\n2,2024-01-02 00:00:01\n" }),
    new ManualClock(),
    new AbortController(),
  ];
  const options = `'sink.rolling-policy.rollover-interval' = '5 s', 'sink.partition-commit.policy.kind' = 'success-file',
    'sink.partition-commit.trigger' = 'partition-time', 'sink.partition-commit.delay' = '1 d'`;
  const sql = `${sink({ ...BY_KEY, options })}
    CREATE TABLE s (n INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts) WITH ('connector' = 'filesystem', 'path' = 'in', 'format' = 'csv', 'source.monitor-interval' = '1 h');
    INSERT INTO t SELECT n, DATE_FORMAT(ts, 'yyyy-MM-dd') FROM s;`;
  const running = runSql(sql, { folder, clock, signal: stop.signal });
  const out = join(folder, "out");
  await vi.waitFor(
    () => expect(contents(out)).toEqual([expect.stringMatching(/^\.staging/), expect.stringMatching(/^\.staging/)]),
    20_000,
  );
  clock.advance(5000);
  await vi.waitFor(
    () =>
      expect(contents(out)).toEqual(["k=2024-01-01/_SUCCESS: ", "k=2024-01-01/0.csv: 1\n", "k=2024-01-02/1.csv: 2\n"]),
    20_000,
  );
  stop.abort();
  await running;
});

test("a table cannot be written over a file", async () => {
  await expect(runSql(`${sink()} INSERT INTO t VALUES (1);`, { files: { out: "1" } })).rejects.toThrow(
    "cannot write 'out': it is a file",
  );
});

test("'-' is standard output", async () => {
  expect(
    (await runSql(`${sink({ path: "-", options: "'csv.header' = 'true'" })} INSERT INTO t VALUES (1), (2);`)).output,
  ).toBe("n\n1\n2\n");
});

describe("several copies of a sink", () => {
  const { encoder } = generateCodec({ n: sql.INT }, { format: "csv" });
  const start = async (folder, count, saved = new Map(), spec = {}) => {
    const copies = new Copies(count, folder, saved);
    const writers = copies.contexts.map((context) =>
      fileSink(context, { path: "out", extension: "csv", encoder, ...spec }),
    );
    await copies.call("open");
    return { copies, write: (...numbers) => numbers.forEach((n) => writers[n % count]({ n })) };
  };
  const visible = (folder) =>
    listFiles({ path: join(folder, "out"), name: "out" })
      .flatMap(({ path }) => readFileSync(path, "utf8").trim().split("\n").map(Number))
      .sort((a, b) => a - b);

  test.each([1, 2, 5])(
    "leave what three prepared to be committed once by %i, and the rest to be removed",
    async (count) => {
      const folder = newFolder();
      const crashed = await start(folder, 3, new Map(), { fileBytes: 1 });
      crashed.write(0, 1, 2);
      const saved = await crashed.copies.checkpoint();
      crashed.write(3, 4, 5);
      expect(visible(folder)).toEqual([]);

      await start(folder, count, saved);
      const { copies, write } = await start(folder, count, saved);
      write(3, 4);
      for (const hook of ["prepare", "commit", "close"]) await copies.call(hook);
      expect(visible(folder)).toEqual([0, 1, 2, 3, 4]);
      expect(readdirSync(join(folder, "out")).filter((name) => !name.startsWith("part-"))).toEqual([]);
    },
  );

  test("overwrite only when all have ended, and never each other's files", async () => {
    const folder = newFolder({ "out/old.csv": "99\n" });
    const { copies, write } = await start(folder, 2, new Map(), { overwrite: true });
    write(0, 1);
    for (const [index, expected] of [
      [0, [99]],
      [1, [0, 1]],
    ]) {
      copies.contexts[index].watermark = Infinity;
      for (const hook of ["prepare", "commit"]) await copies.call(hook);
      expect(visible(folder)).toEqual(expected);
    }
  });
});
