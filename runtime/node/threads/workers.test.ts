import { expect, test, vi } from "vitest";
import { node, SQLC, sqlc, startNode, workspace } from "../../../fixtures/support/command.ts";

const SCRIPT = `
  CREATE FUNCTION thread AS './thread.ts#thread';
  CREATE TABLE t (k INT, v INT) WITH ('connector' = 'filesystem', 'path' = 'in', 'format' = 'csv');
  SELECT COUNT(DISTINCT thread(k)) AS threads, SUM(v) AS total FROM t;`;
const THREAD = `import { threadId } from "node:worker_threads";
  export function thread(k: number): number { if (k < 0) process.exit(7); return threadId; }`;
const FILES = { "q.sql": SCRIPT, "thread.ts": THREAD, "in/a": "1,10\n", "in/b": "2,20\n", "in/c": "3,30\n" };

test("a built program and `sqlc run` start their own threads, as many as the flag or else the script asks for", async () => {
  const folder = workspace({ ...FILES, "q.sql": `SET 'parallelism.default' = '2'; ${SCRIPT}` });
  const printing = (threads) => ({ code: 0, stdout: `threads,total\n${threads},60\n`, stderr: "" });
  expect(await sqlc(folder, "run", "q.sql", "--format", "csv")).toEqual(printing(2));
  await sqlc(folder, "build", "q.sql", "--out", "job.mjs");
  expect(await node(folder, "job.mjs", "--format", "csv", "--parallelism", "3")).toEqual(printing(3));
  expect(await node(folder, "job.mjs", "--format", "csv", "--parallelism", "1")).toEqual(printing(1));
  expect(await node(folder, "job.mjs", "--parallelism", "0")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("expected a number from 1 to 128"),
  });
});

test.each([
  ["x,1\n", "in/c:1: column 'k': 'x' is not an INT"],
  ["-1,1\n", "one of the job's threads was ended, with the code 7"],
])("a thread that fails on %j ends the job with its error", async (line, message) => {
  const exit = await sqlc(workspace({ ...FILES, "in/c": line }), "run", "q.sql", "--parallelism", "3");
  expect(exit).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
});

const CONNECTORS = `import type { Int, Source, TableContext } from "sqlc-stream";
  export const nothing = {
    source(context: TableContext, emit: (row: { k: Int }) => void): Source<true> {
      console.log("connected");
      return { bounded: true, async open() {}, close: () => console.log("disconnected") };
    },
  };
  export const chatty = {
    sink(context: TableContext) {
      const close = () => {
        for (let line = 0; line < 20_000; line++) console.log(line);
        for (const word of ["so", "long"]) console.error(word);
      };
      context.on({ close });
      return (row: { total: Int | null }, kind: "+I" | "-U" | "+U" | "-D") => {};
    },
  };`;
const TABLE = "CREATE TABLE t (k INT, v INT) WITH ('connector' = 'filesystem', 'path' = 'in', 'format' = 'csv');";
const runOnThree = (script) =>
  sqlc(workspace({ ...FILES, "q.sql": script, "own.ts": CONNECTORS }), "run", "q.sql", "--parallelism", "3");

test("all that users' code prints on a thread comes out before the thread is ended", async () => {
  const { stdout, ...rest } = await runOnThree(`${TABLE}
    CREATE TABLE o (total INT) WITH ('connector' = './own.ts#chatty');
    INSERT INTO o SELECT SUM(v) FROM t;`);
  expect({ ...rest, lines: stdout.trim().split("\n").length }).toEqual({
    code: 0,
    stderr: "so\nlong\n",
    lines: 20_000,
  });
});

test("choosing the number of threads does not call a user's connector", async () => {
  const exit = await runOnThree(`CREATE TABLE s (k INT) WITH ('connector' = './own.ts#nothing');
    CREATE TABLE o (k INT) WITH ('connector' = 'blackhole');
    INSERT INTO o SELECT k FROM s;`);
  expect(exit).toEqual({ code: 0, stdout: "connected\ndisconnected\n", stderr: "" });
});

test("a job whose threads cannot make its steps is refused, as on one thread", async () => {
  const exit = await runOnThree(`${TABLE}
    CREATE TABLE o (k INT) WITH ('connector' = 'filesystem', 'path' = '\${NOT_SET}', 'format' = 'csv');
    INSERT INTO o SELECT k FROM t;`);
  expect(exit).toMatchObject({ code: 1, stderr: expect.stringContaining("NOT_SET, which is not set") });
});

test.each(["1", "2"])(
  "a signal ends a job on %s threads while its standard input is open and silent",
  async (threads) => {
    const script = `CREATE TABLE t (k INT) WITH ('connector' = 'filesystem', 'path' = '-', 'format' = 'csv');
    SELECT k, COUNT(*) FROM t GROUP BY k;`;
    const flags = ["--format", "changelog", "--parallelism", threads];
    const { child, output, exit } = startNode(workspace(), [SQLC, "run", "-e", script, ...flags]);
    child.stdin.write("1234\n5678\n");
    await vi.waitUntil(() => output.stdout.includes("5678"), { timeout: 20_000 });
    child.kill("SIGTERM");
    expect(await exit).toEqual({ code: 143, stdout: expect.stringContaining("+I[5678, 1]"), stderr: "" });
  },
);
