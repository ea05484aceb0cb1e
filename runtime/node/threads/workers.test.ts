import { expect, test } from "vitest";
import { node, sqlc, workspace } from "../../../fixtures/support/command.ts";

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
