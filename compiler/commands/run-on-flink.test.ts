import { expect, test } from "vitest";
import { inserts, MockGateway } from "../../fixtures/cluster/mock-gateway.ts";
import { sqlc, SQLC, startNode, workspace } from "../../fixtures/support/command.ts";
import { flinkSettings } from "./flink-flags.ts";

const TICKS = "CREATE TABLE ticks (n INT) WITH ('connector' = 'datagen');";
const flagsFor = ({ address }, sql) => ["run", "-e", sql, "--target", "flink", "--gateway", address];
const answering = (...steps) => MockGateway.start((statement) => (statement.startsWith("SELECT") ? steps : undefined));

test("flags become Flink's settings", () => {
  const flags = { parallelism: "2", "checkpoint-interval": "1min", "from-savepoint": "s3://b/savepoint-1" };
  expect(flinkSettings({ gateway: "https://flink", ...flags }).options.overrides).toEqual({
    "parallelism.default": "2",
    "execution.checkpointing.interval": "60000 ms",
    "execution.state-recovery.path": "s3://b/savepoint-1",
  });
});

test.each([
  [{ gateway: undefined }, "--target flink needs --gateway"],
  [{ gateway: "me:hunter2@flink" }, /^--gateway must be an address that starts with http:\/\/ or https:\/\/$/],
  [{ "checkpoint-dir": "state" }, "--checkpoint-dir is for a local run"],
  [{ "metrics-port": "1" }, "--metrics-port is for a local run"],
  [{ parallelism: "0" }, "--parallelism cannot be '0'"],
  [{ format: "xml" }, "--format cannot be 'xml'"],
])("%j is refused", (flags, message) => {
  expect(() => flinkSettings({ gateway: "https://flink", ...flags })).toThrow(message);
});

test("a cluster's flags need the target", async () => {
  expect(await sqlc(workspace(), "run", "-e", "SELECT 1", "--detach")).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringContaining("--target flink"),
  });
});

test.each([
  [0, inserts("7"), "n\n7\n", "info: started job"],
  [1, { refusal: "no" }, "", "<command line>:1:1: error: Flink refused the statement: no"],
  [2, { trace: "no" }, "", "did not finish on Flink: no"],
])("the exit code %i", async (code, step, stdout, message) => {
  const exit = await sqlc(workspace(), ...flagsFor(await answering(step), "SELECT 1 AS n"), "--format", "csv");
  expect(exit).toEqual({ code, stdout, stderr: expect.stringContaining(message) });
});

test.each([
  [0, `${TICKS} SELECT n FROM ticks`],
  [130, "SELECT 1"],
])("Ctrl-C cancels the job, and exits with %i", async (code, sql) => {
  const gateway = await answering(inserts("7"), "runs");
  const { child, exit, output } = startNode(workspace(), [SQLC, ...flagsFor(gateway, sql), "--format", "changelog"]);
  await expect.poll(() => output.stdout, { timeout: 60_000 }).toBe("+I[7]\n");
  child.kill("SIGINT");
  expect(await exit).toMatchObject({ code });
  expect([...gateway.jobs.values(), ...gateway.sessions]).toEqual(["CANCELED"]);
});
