import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { node, sqlc, workspace } from "../../fixtures/support/command.ts";

const PROJECT = {
  "sql/q.sql": "CREATE FUNCTION shout AS '../lib/text.ts#collect'; SELECT shout(w) FROM (VALUES ('a'), ('b')) AS v (w)",
  "lib/text.ts": `import { EOL } from "node:os";
    import { mark } from "marks";
    import { upper } from "./case.js";
    export const collect = (word: string): string => upper(word) + mark + EOL.slice(2);`,
  "lib/case.ts": "export const upper = (text: string) => text.toUpperCase();",
  "node_modules/marks/index.js": "exports.mark = '!';",
};
const SHOUTED = { code: 0, stdout: "+I[A!]\n+I[B!]\n", stderr: "" };

test("a module imports a user's file from where it is written, whatever the working directory", async () => {
  const folder = workspace(PROJECT);
  await sqlc(folder, "compile", "sql/q.sql", "--out-dir", "out/deep");
  expect(readFileSync(join(folder, "out/deep/q.pipeline.ts"), "utf8")).toContain(
    'import { collect as collect2 } from "../../lib/text.ts";',
  );
  expect(await sqlc(join(folder, "sql"), "compile", "q.sql", "--out-dir", "../out/deep", "--check")).toMatchObject({
    code: 0,
  });
  expect(await sqlc(folder, "run", "out/deep/q.pipeline.ts", "--format", "changelog")).toEqual(SHOUTED);
});

test("a built program holds the user's files and their packages", async () => {
  const folder = workspace(PROJECT);
  await sqlc(folder, "build", "sql/q.sql", "--out", "job.mjs");
  for (const name of ["lib", "node_modules"]) rmSync(join(folder, name), { recursive: true });
  expect(await node(folder, "job.mjs")).toEqual(SHOUTED);
});

test.each([
  ["export const f = (x: number): number => { throw x; };", 2, "the function 'f' failed on the row (x = 1): 1"],
  ["throw new Error('not today'); export const f = (x: number) => x;", 1, "cannot load 'f.ts': not today"],
  [
    "import './gone.ts'; export const f = (x: number) => x;",
    1,
    `cannot load 'f.ts': line 1: Could not resolve "./gone.ts"`,
  ],
])("a fault in a user's file is theirs, with no stack trace: %s", async (text, code, message) => {
  const folder = workspace({ "f.ts": text, "q.sql": "CREATE FUNCTION f AS './f.ts#f'; SELECT f(1)" });
  const { code: exit, stderr } = await sqlc(folder, "run", "q.sql");
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(exit).toBe(code);
});
