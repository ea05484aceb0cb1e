import { expect, test } from "vitest";
import { FlinkFailure } from "./flink-failure.ts";
import { Secrets } from "./secrets.ts";

const FRAMES = "\n\tat a.B.c(B.java:1)\n\t... 7 more";
const trace = (...exceptions) => exceptions.map((each) => each + FRAMES).join("\nCaused by: ");
const OUTER = "org.apache.flink.table.api.TableException: Failed to execute sql";

function secretsOf(env) {
  const secrets = new Secrets(env);
  for (const name of Object.keys(env)) expect(secrets.env[name]).toBe(env[name]);
  return secrets;
}

const failure = (text, env = {}) => new FlinkFailure(text, secretsOf(env));

test.each([
  ["the innermost cause", trace(OUTER, "org.apache.calcite.Oops: No match"), "No match"],
  ["Java's own, with its class", trace(OUTER, "java.io.FileNotFoundException: /a"), "FileNotFoundException: /a"],
  ["a wrapper's repeated class", trace("java.util.concurrent.ExecutionException: " + OUTER), "Failed to execute sql"],
  ["past a cause with no message", trace(OUTER, "java.lang.NullPointerException"), "Failed to execute sql"],
  ["a class, if that is all", trace("java.lang.NullPointerException"), "NullPointerException"],
  ["not what was suppressed", `${OUTER}\n\tSuppressed: a.B: no\n\tCaused by: a.C: no`, "Failed to execute sql"],
  ["plain words", "Not found: /v2/x", "Not found: /v2/x"],
  ["nothing", "", "no reason was given"],
])("the message is %s", (_, text, message) => {
  expect(failure(text).wording).toEqual({ message, hint: undefined });
});

test("further lines are a hint, and all of it is bounded", () => {
  expect(failure(trace(`${OUTER}\n\nOptions:\n\npath`)).wording.hint).toBe("Options:\npath");
  const { message, hint } = failure(`${"x".repeat(1e5)}\n`.repeat(50)).wording;
  expect([message.length, hint.split("\n").length]).toEqual([501, 13]);
});

test("secrets are hidden in any spelling, and other variables are not", () => {
  const secrets = new Secrets({ KEY: "a'b c.*", LINES: "one\ntwo", PORT: "80", EMPTY: "", OTHER: "said" });
  expect([secrets.env.KEY, secrets.env.LINES, secrets.env.PORT, secrets.env.EMPTY]).not.toContain(undefined);
  expect(secrets.hide("said A'B C.* 'a''b c.*' a%27b+c.* one\ntwo one\\ntwo :80 1808")).toBe(
    "said ${KEY} '${KEY}' ${KEY} ${LINES} ${LINES} :${PORT} 1808",
  );
});

test.each([
  ["that changes its length in lower case", "İstanbul", "İ İstanbul!", "İ ${KEY}!"],
  ["in a URL", "p@ss word", "//me:p%40ss%20word@db", "//me:${KEY}@db"],
  ["of many lines", "AAAA\n".repeat(10_000), `not PEM: ${"AAAA\n".repeat(10_000)}.`, "not PEM: ${KEY}."],
  ["that is also in a class's name", "flink", `${OUTER} as flink`, "Failed to execute sql as ${KEY}"],
  ["that looks like a class", "my.Password", "a.B: my.Password", "${KEY}"],
])("a secret %s is hidden", (_, KEY, text, message) => {
  expect(failure(trace(text), { KEY }).wording).toEqual({ message, hint: undefined });
});

test("secrets that overlap are both hidden", () => {
  expect(secretsOf({ A: "abcdef", B: "defghi" }).hide("<abcdefghi>")).toBe("<${A}${B}>");
});
