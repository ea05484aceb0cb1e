import { mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync, existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { workspace } from "../../../fixtures/support/command.ts";
import { JobFolder } from "./job-folder.ts";
import { lockFolder } from "./lock.ts";

const checkpoint = (mark, { whole = false, repeatable = false, bytes = 1 } = {}) => ({
  lineage: "lineage",
  whole,
  finished: false,
  repeatable,
  operators: [
    { id: "operator", states: [{ name: "state", schema: "_", size: 1, parts: [Buffer.alloc(bytes, mark)] }] },
  ],
});

async function filled(checkpoints) {
  const [folder, warnings] = [workspace(), []];
  const open = () => new JobFolder(folder, (message) => warnings.push(message));
  const store = open();
  for (const each of checkpoints) await store.save(each);
  const marks = async () => (await open().load()).map(({ operators }) => operators[0].states[0].parts[0][0]);
  return { folder, store, open, marks, warnings };
}

test("a restore reads the latest whole checkpoint and the changes since, and older files are pruned", async () => {
  const { folder, marks } = await filled(
    [1, 2, 3, 4, 5].map((mark) => checkpoint(mark, { whole: mark % 2 === 1 && mark < 5 })),
  );
  expect(await marks()).toEqual([3, 4, 5]);
  expect(readdirSync(folder).sort()).toEqual(["chk-3", "chk-4", "chk-5", "latest"]);
});

test("a whole checkpoint is wanted once the changes have outgrown the last", async () => {
  const { store } = await filled([checkpoint(1, { whole: true, bytes: 10_000 }), checkpoint(2, { bytes: 6000 })]);
  expect(store.wantsWhole).toBe(false);
  await store.save(checkpoint(3, { bytes: 6000 }));
  expect(store.wantsWhole).toBe(true);
});

test("damage to any byte, and a cut at any length, is noticed", async () => {
  const { folder, marks } = await filled([checkpoint(1, { whole: true }), checkpoint(2, { bytes: 4 })]);
  const path = join(folder, "chk-2");
  const intact = readFileSync(path);
  for (let index = 0; index < intact.length; index++) {
    for (const damaged of [intact.with(index, intact[index] ^ 1), intact.subarray(0, index)]) {
      writeFileSync(path, damaged);
      await expect(marks()).rejects.toThrow(
        /chk-2 is damaged or missing, and going back to number 1 could write|has checkpoint format/,
      );
    }
  }
  rmSync(path);
  await expect(marks()).rejects.toThrow(/chk-2 is damaged or missing/);
});

test("it falls back only if the sinks are idempotent, and then starts a new chain", async () => {
  const { folder, open, marks, warnings } = await filled(
    [1, 2, 3].map((mark) => checkpoint(mark, { whole: mark === 1, repeatable: true, bytes: mark === 1 ? 5000 : 1 })),
  );
  writeFileSync(join(folder, "chk-3"), "");
  const store = open();
  expect(await store.load()).toHaveLength(2);
  expect([store.wantsWhole, warnings[0]]).toEqual([true, expect.stringContaining("resuming from number 2")]);
  await store.save(checkpoint(4, { whole: true }));
  expect(await marks()).toEqual([4]);
});

test("a half-written checkpoint is ignored", async () => {
  const { folder, marks } = await filled([checkpoint(1, { whole: true })]);
  writeFileSync(join(folder, "draft"), "SQLCCKPT");
  expect(await marks()).toEqual([1]);
});

test.runIf(existsSync("/dev/full"))("a full disk leaves the last checkpoint intact", async () => {
  const { folder, store, marks } = await filled([checkpoint(1, { whole: true })]);
  symlinkSync("/dev/full", join(folder, "draft"));
  await expect(store.save(checkpoint(2))).rejects.toThrow(/cannot write a checkpoint in .*: no space left on device/);
  expect(await marks()).toEqual([1]);
});

test("a lock keeps others out until it is released, however long the folder's path", async () => {
  const folder = join(workspace(), "long".repeat(40));
  mkdirSync(folder);
  const release = await lockFolder(folder, async () => {});
  expect(await lockFolder(folder, async () => {})).toBeUndefined();
  await release();
  await (
    await lockFolder(folder, async () => {})
  )();
  expect(readdirSync(folder)).toEqual([]);
});
