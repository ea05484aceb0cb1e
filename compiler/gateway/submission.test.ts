import { describe, expect, test } from "vitest";
import { inserts, MockGateway, page } from "../../fixtures/cluster/mock-gateway.ts";
import { freePorts } from "../../fixtures/servers/server.ts";
import { printResults } from "../../runtime/node/results/formats.ts";
import { formatDiagnostic } from "../diagnostics/format.ts";
import { flinkStatements } from "../script/flink-script.ts";
import { DEFAULT_LIMITS } from "./gateway.ts";
import { Submission } from "./submission.ts";

const TABLES = `CREATE TABLE ticks (n INT) WITH ('connector' = 'datagen');
CREATE TABLE hole (n INT) WITH ('connector' = 'blackhole');
`;
const [ENDLESS, BOUNDED] = ["INSERT INTO hole SELECT n FROM ticks;\n", "INSERT INTO hole VALUES (1);\n"];

const forJobs = (steps) => (statement) => (/^(?:SELECT|INSERT)/.test(statement) ? steps : undefined);
const runsIfEndless = (statement) => (/^INSERT.*ticks/s.test(statement) ? ["runs"] : undefined);

function submit({ address }, text, { env = {}, format = "changelog", limits = {}, write, ...options } = {}) {
  const seen = { output: "", warnings: [], started: [] };
  const stopper = new AbortController();
  const submission = new Submission(
    flinkStatements({ file: { name: "q.sql", text }, warn: () => {} }),
    { address: new URL(address), limits: { ...DEFAULT_LIMITS, ...limits }, ...options },
    {
      env,
      folder: "/",
      warn: (message) => seen.warnings.push(message),
      started: ({ id }) => seen.started.push(id),
      results: (result) => printResults(format, result, write ?? (async (more) => void (seen.output += more))),
    },
  );
  const done = submission.run(stopper.signal);
  return Object.assign(seen, { submission, done, stop: () => (stopper.abort(), done) });
}

async function outputOf(gateway, text, options) {
  const run = submit(gateway, text, options);
  await run.done;
  return run.output;
}

async function failureOf({ done }) {
  const failure = await done.then(
    () => expect.unreachable(),
    (thrown) => thrown,
  );
  return failure.diagnostic ? formatDiagnostic(failure.diagnostic) : failure.message;
}

function expectClosed(gateway) {
  expect([...gateway.sessions, ...gateway.operations.keys()]).toEqual([]);
}

const eventually = (read) => expect.poll(read, { interval: 5, timeout: 60_000 });

describe("results", () => {
  test("pages are followed by their tokens, past those that are not ready or empty", async () => {
    const steps = ["not ready", "not ready", inserts("1", "2"), inserts(), inserts("3")];
    const gateway = await MockGateway.start(forJobs(steps));
    expect(await outputOf(gateway, "SELECT 1")).toBe("+I[1]\n+I[2]\n+I[3]\n");
    expectClosed(gateway);
  });

  test.each([
    ["BIGINT", "-9223372036854775807", "-9223372036854775807"],
    ["DECIMAL(38, 2)", "123456789012345678901234567890123456.7", "123456789012345678901234567890123456.70"],
    ["DECIMAL(10, 2)", "1E+2", "100.00"],
    ["FLOAT", "1.1", "1.1"],
    ["DOUBLE", '"-Infinity"', "-Infinity"],
    ["DOUBLE", "-0.0", "-0.0"],
    ["BYTES", '"AP8="', "x'00ff'"],
    ["DATE", '"+10000-01-02"', "10000-01-02"],
    ["TIMESTAMP(9)", '"1969-12-31T23:59:59.000000001"', "1969-12-31 23:59:59.000000001"],
    ["TIMESTAMP_LTZ(3)", '"1970-01-01T00:00:01.5Z"', "1970-01-01 09:00:01.500"],
    ["MAP<STRING, ARRAY<INT>>", '{"2":[1,null],"1":null}', "{2=[1, NULL], 1=NULL}"],
    ["ROW<__proto__ BOOLEAN, `1` STRING>", '{"__proto__":true,"1":"7"}', "(TRUE, 7)"],
  ])("%s %s is spelled as a local run spells it", async (type, json, spelling) => {
    const gateway = await MockGateway.start(forJobs([inserts(json)]));
    const text = `SET 'table.local-time-zone' = 'Asia/Tokyo'; SELECT CAST(NULL AS ${type})`;
    expect(await outputOf(gateway, text)).toBe(`+I[${spelling}]\n`);
  });

  test("Flink's plan decides whether a result updates", async () => {
    const changes = page(
      ["INSERT", "1"],
      ["INSERT", "2"],
      ["UPDATE_BEFORE", "1"],
      ["UPDATE_AFTER", "3"],
      ["DELETE", "2"],
    );
    const gateway = await MockGateway.start(forJobs([changes]));
    expect(await failureOf(submit(gateway, "SELECT 1 AS n"))).toContain("its plan only adds to");
    gateway.changes = "I,UA";
    expect(await outputOf(gateway, "SELECT 1 AS n", { format: "csv" })).toBe("n\n3\n");
  });

  test.each([
    ["1.5", "a value that is no INT"],
    ["1, 2", "a row of 2 columns where 1 were expected"],
  ])("the row %s fails the run, and its job is cancelled", async (fields, message) => {
    const gateway = await MockGateway.start(forJobs([inserts(fields), "runs"]));
    expect(await failureOf(submit(gateway, "SELECT 1"))).toContain(message);
    expect([...gateway.jobs.values()]).toEqual(["CANCELED"]);
    expectClosed(gateway);
  });

  test("a slow reader holds the next page back, and heartbeats keep the sessions", async () => {
    const gateway = await MockGateway.start(forJobs([inserts("1"), inserts("2")]));
    let release;
    const held = new Promise((resolve) => (release = resolve));
    const run = submit(gateway, "SELECT 1", { write: () => held, limits: { heartbeatMillis: 5 } });
    const beats = () => gateway.requests.filter((request) => request.endsWith("/heartbeat"));
    await eventually(() => run.started).toHaveLength(1);
    await eventually(() => new Set(beats()).size).toBe(2);
    expect([...gateway.operations.values()]).toMatchObject([{ token: 1 }]);
    release();
    await run.done;
    expectClosed(gateway);
  });
});

describe("jobs", () => {
  test("one that ends is waited for, and one that cannot is left running, until a signal cancels it", async () => {
    const gateway = await MockGateway.start((statement) => (statement.startsWith("INSERT") ? ["runs"] : undefined));
    const run = submit(gateway, TABLES + ENDLESS + BOUNDED + ENDLESS);
    await eventually(() => run.started).toHaveLength(2);
    expect([gateway.jobs.size, run.submission.stopsCleanly]).toEqual([2, false]);
    gateway.jobs.set(run.started[1], "FINISHED");
    await eventually(() => run.started).toHaveLength(3);
    expect(run.submission.stopsCleanly).toBe(true);
    await run.stop();
    expect([...gateway.jobs.values()]).toEqual(["CANCELED", "FINISHED", "CANCELED"]);
    const declared = gateway.submitted.filter(({ statement }) => /^CREATE.*hole/.test(statement));
    expect(new Set(gateway.jobStatements.map(({ session }) => session))).toEqual(
      new Set(declared.map(({ session }) => session)),
    );
    expectClosed(gateway);
  });

  test("a signal while a job is being planned cancels it when it arrives", async () => {
    let looks = 0;
    const gateway = await MockGateway.start((statement) => {
      if (statement.startsWith("INSERT")) void run.stop();
      return statement === "SHOW JOBS" && looks++ === 0 ? [] : runsIfEndless(statement);
    });
    const run = submit(gateway, TABLES + ENDLESS + BOUNDED);
    await run.done;
    expect([...gateway.jobs.values()]).toEqual(["CANCELED"]);
  });

  test("detached, the endless ones and the last are left, and the others are waited for", async () => {
    const gateway = await MockGateway.start();
    const run = submit(gateway, TABLES + ENDLESS + BOUNDED + BOUNDED, { detach: true });
    expect((await run.done).map(({ id }) => id)).toEqual([run.started[0], run.started[2]]);
    expect([...gateway.jobs.values()]).toEqual(["RUNNING", "FINISHED", "RUNNING"]);
    expectClosed(gateway);
  });

  test.each([false, true])("a failure cancels the others (detached: %s)", async (detach) => {
    const gateway = await MockGateway.start((statement) =>
      /^INSERT(?!.*ticks)/s.test(statement)
        ? [{ trace: "java.io.IOException: full" }]
        : detach
          ? undefined
          : runsIfEndless(statement),
    );
    const run = submit(gateway, TABLES + ENDLESS + BOUNDED + ENDLESS, { detach });
    expect(await failureOf(run)).toMatch(/^q.sql:4:1: error: job \w{32} did not finish on Flink: IOException: full/);
    expect([...gateway.jobs.values()]).toEqual(["CANCELED", "FAILED"]);
    expectClosed(gateway);
  });

  test("one that cannot be cancelled is named", async () => {
    const gateway = await MockGateway.start((statement) =>
      statement.startsWith("STOP") ? [{ trace: "no leader" }] : runsIfEndless(statement),
    );
    const run = submit(gateway, TABLES + ENDLESS);
    await eventually(() => run.started).toHaveLength(1);
    await expect(run.stop()).rejects.toThrow(`job ${run.started[0]} may still be running: no leader`);
    expectClosed(gateway);
  });

  test.each([
    ["SELECT 1", { detach: true }, "cannot be detached"],
    ["SELECT ARRAY[MAP[1, 2]] AS m", {}, "cannot return column 'm'"],
    [TABLES + BOUNDED + BOUNDED, { overrides: { "execution.state-recovery.path": "a" } }, "holds one job"],
  ])("%j is refused before anything is sent", async (text, options, message) => {
    const gateway = await MockGateway.start();
    expect(() => submit(gateway, text, options)).toThrow(message);
  });
});

describe("secrets", () => {
  const text = `${TABLES}CREATE TABLE out_ (n INT) WITH ('connector' = 'filesystem', 'format' = 'csv', 'path' = '\${KEY}');
    INSERT INTO out_ VALUES (1)`;

  test("are filled in, and Flink's refusal is shown at its statement without them or its escapes", async () => {
    const gateway = await MockGateway.start((statement) =>
      statement.includes("it''s secret")
        ? [{ refusal: "a.B: Failed\nCaused by: a.C: \u001b[2J it's secret" }]
        : undefined,
    );
    const run = submit(gateway, text, { env: { KEY: "it's secret" } });
    expect(await failureOf(run)).toMatch(/^q.sql:3:14: error: Flink refused the statement: C: \\u001b\[2J \${KEY} /);
    expect(run.submission.hasStartedJobs).toBe(false);
    expectClosed(gateway);
  });

  test("are hidden in a plan", async () => {
    const gateway = await MockGateway.start((sql) =>
      sql.startsWith("EXPLAIN") ? [inserts('"[hunter2]"')] : undefined,
    );
    const explain = text.replace("INSERT", "EXPLAIN INSERT");
    expect(await outputOf(gateway, explain, { env: { KEY: "hunter2" } })).toBe("[${KEY}]\n");
  });

  test("must all be set before anything is sent", async () => {
    const gateway = await MockGateway.start();
    expect(await failureOf(submit(gateway, text))).toContain("KEY, which is not set");
    expect(gateway.requests).toEqual([]);
  });
});

describe("the network", () => {
  test("a gateway that is not there is named, without its password", async () => {
    const [port] = await freePorts(1);
    expect(await failureOf(submit({ address: `http://me:hunter2@127.0.0.1:${port}` }, "SELECT 1"))).toBe(
      `cannot reach the gateway at http://127.0.0.1:${port}: connection refused`,
    );
  });

  test("a proxy's prefix and credentials go with every request", async () => {
    const gateway = await MockGateway.start(forJobs([inserts("1")]));
    const seen = new Set();
    gateway.intercept = ({ url, headers }) => !seen.add(`${url.slice(0, 10)} ${atob(headers.authorization.slice(6))}`);
    await outputOf({ address: `${gateway.address.replace("//", "//me:a%40b@")}/flink/` }, "SELECT 1");
    expect([...seen]).toEqual(["/flink/v2/ me:a@b"]);
  });

  test("a page is asked for again", async () => {
    const gateway = await MockGateway.start(forJobs([inserts("1"), inserts("2")]));
    const faults = [(response) => response.destroy(), (response) => response.writeHead(503).end()];
    gateway.intercept = ({ url }, response) => url.includes("/result/2") && Boolean(faults.shift()?.(response));
    expect(await outputOf(gateway, "SELECT 1")).toBe("+I[1]\n+I[2]\n");
    expect(faults).toEqual([]);
  });

  test("a statement whose reply is lost is not sent again, and its job is cancelled", async () => {
    let reply;
    const gateway = await MockGateway.start((statement) => {
      if (statement.startsWith("INSERT")) reply.destroy();
      return runsIfEndless(statement);
    });
    gateway.intercept = (_, response) => !(reply = response);
    expect(await failureOf(submit(gateway, TABLES + ENDLESS))).toContain("cannot reach the gateway");
    expect([...gateway.jobs.values()]).toEqual(["CANCELED"]);
    expect([...gateway.sessions]).toEqual([]);
  });

  test.each([
    ["is not a JSON object", (response) => response.end("<html>")],
    ["has no sessionHandle", (response) => response.end("{}")],
    ["has the status 404", (response) => response.writeHead(404).end('{"errors":["Not found"]}')],
    ["has the status 307", (response) => response.writeHead(307, { location: "/elsewhere" }).end()],
    ["refused the request: HTTP 401", (response) => response.writeHead(401).end()],
    ["would not open a session: too many", (response) => response.writeHead(500).end('{"errors":["too many"]}')],
    ["larger than 1 MB", (response) => response.write(" ".repeat(2 ** 21))],
    ["no reply in 0.2 s", (response) => response.write("{"), 200],
  ])("a server that is no gateway: %s", async (message, answer, requestMillis = 60_000) => {
    const gateway = await MockGateway.start();
    gateway.intercept = (_, response) => (answer(response), true);
    const limits = { requestMillis, replyMegabytes: 1 };
    expect(await failureOf(submit(gateway, "SELECT 1", { limits }))).toContain(message);
    expect(gateway.requests.length).toBeLessThan(2);
  });
});
