import { expect, test } from "vitest";
import { inserts, MockGateway, page } from "../../../fixtures/cluster/mock-gateway.ts";
import { JobError, TableEnvironment, ValidationError } from "../../index.ts";

async function environment(...steps) {
  const gateway = await MockGateway.start((sql) => (/^(?:SELECT|INSERT)/.test(sql) ? steps : undefined));
  const tables = TableEnvironment.create({ gateway: gateway.address, folder: "/jobs" });
  tables.executeSql(`CREATE TABLE ticks (n BIGINT) WITH ('connector' = 'datagen');
    CREATE TABLE hole (n BIGINT) WITH ('connector' = 'blackhole')`);
  return { gateway, tables, insert: () => tables.from("ticks").executeInsert("hole").getJobClient() };
}

test("rows have the forms of a local run, and leaving the loop cancels the job", async () => {
  const { gateway, tables } = await environment(inserts("9007199254740993"), "runs");
  expect(await tables.toDataStream(tables.from("ticks")).executeAndCollect(1)).toEqual([{ n: 9007199254740993n }]);
  expect([...gateway.jobs.values(), ...gateway.sessions]).toEqual(["CANCELED"]);
});

test("a stream of rows never passes an update off as a row", async () => {
  const { gateway, tables } = await environment(page(["INSERT", "1"], ["DELETE", "1"]));
  gateway.changes = "I,D";
  await expect(tables.toDataStream(tables.from("ticks")).executeAndCollect()).rejects.toThrow("Flink updates");
  expect(await tables.from("ticks").execute().toArray()).toEqual([]);
});

test("a job is stopped with a savepoint", async () => {
  const { gateway, insert } = await environment("runs");
  const job = insert();
  expect(await job.status()).toBe("running");
  await expect(job.savepoint("saved")).rejects.toThrow("only as it stops a job");
  expect(await job.stopWithSavepoint("saved")).toBe("file:/savepoints/savepoint-1");
  expect(await job.status()).toBe("cancelled");
  expect(gateway.submitted.at(-1).executionConfig["execution.checkpointing.savepoint-dir"]).toBe("file:///jobs/saved");
  await expect(job.stopWithSavepoint("again")).rejects.toThrow("the job has ended");
});

test("a failure is a JobError with Flink's cause", async () => {
  const job = (await environment({ trace: "a.B: outer\nCaused by: a.C: \u001b" })).insert();
  await expect(job.await()).rejects.toSatisfy(
    (each) => each instanceof JobError && each.message.endsWith("C: \\u001b"),
  );
  expect(await job.status()).toBe("failed");
});

test("a program's own stream cannot be sent", async () => {
  const { tables } = await environment();
  expect(() => tables.fromDataStream([{ n: 1 }]).execute()).toThrow(ValidationError);
});
