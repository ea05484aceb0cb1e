import { mkdir, open, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Checkpoint, CheckpointStore } from "../../checkpoint/checkpoint.ts";
import { JobError } from "../../job/job-error.ts";
import { systemReason } from "../system-reason.ts";
import { ChainSize } from "./chain-size.ts";
import { decodeCheckpoint, encodeCheckpoint } from "./checkpoint-file.ts";

/** Holds the latest checkpoint's number, so that its loss is noticed. */
export const LATEST = "latest";
const DRAFT = "draft";

/** One job's checkpoints: the files `chk-1`, `chk-2` and so on, each either whole or the changes since the one before. */
export class JobFolder implements CheckpointStore {
  readonly #folder: string;
  readonly #warn: (message: string) => void;
  #number = 0;
  /** The number of the latest whole checkpoint. */
  #base = 0;
  #chain = new ChainSize();
  /** Files below this number are gone. */
  #prunedTo = 0;
  #chainIsBroken = false;

  constructor(folder: string, warn: (message: string) => void) {
    this.#folder = folder;
    this.#warn = warn;
  }

  get wantsWhole(): boolean {
    return this.#chainIsBroken || this.#chain.isWasteful;
  }

  async load(): Promise<Checkpoint[]> {
    try {
      const numbers = await checkpointNumbers(this.#folder);
      const noted = Number(await readFile(join(this.#folder, LATEST), "latin1").catch(() => "0")) || 0;
      this.#number = Math.max(noted, numbers.at(-1) ?? 0);
      this.#prunedTo = numbers[0] ?? 0;
      if (this.#number === 0) return [];
      const chain = await this.#chainTo(this.#number);
      return typeof chain === "number" ? await this.#fallBack(chain, numbers) : chain;
    } catch (failure) {
      throw failure instanceof JobError
        ? failure
        : new JobError(`cannot read the checkpoints in ${this.#folder}: ${systemReason(failure)}`);
    }
  }

  /** The checkpoints that add up to number `last`, or the number of one among them that is damaged or missing. */
  async #chainTo(last: number): Promise<Checkpoint[] | number> {
    const files: { checkpoint: Checkpoint; bytes: number }[] = [];
    for (let number = last; ; number--) {
      const { checkpoint, bytes } = await readCheckpoint(this.#path(number));
      if (checkpoint === undefined || checkpoint.lineage !== (files[0]?.checkpoint ?? checkpoint).lineage)
        return number;
      files.unshift({ checkpoint, bytes });
      if (!checkpoint.whole) continue;
      this.#base = number;
      this.#chain = files.reduce((chain, file) => chain.add(file.checkpoint, file.bytes), new ChainSize());
      return files.map((file) => file.checkpoint);
    }
  }

  /** Going back means writing some rows again, which only idempotent sinks can take. */
  async #fallBack(damaged: number, numbers: readonly number[]): Promise<Checkpoint[]> {
    const problem = `the checkpoint ${this.#path(damaged)} is damaged or missing`;
    for (const number of numbers.filter((each) => each < damaged).reverse()) {
      const chain = await this.#chainTo(number);
      if (typeof chain === "number") continue;
      if (!chain.at(-1)?.repeatable) {
        throw new JobError(`${problem}, and going back to number ${number} could write committed rows again`, {
          hint: `restore the file from a copy; or, to accept repeated rows, delete the files '${LATEST}' and chk-${number + 1} onwards`,
        });
      }
      this.#warn(`${problem}; resuming from number ${number}, since the sinks take repeated rows without harm`);
      this.#chainIsBroken = true;
      return chain;
    }
    throw new JobError(`${problem}, and no earlier one is intact`, {
      hint: "restore the folder from a copy or a savepoint; an empty folder starts from the beginning",
    });
  }

  async save(checkpoint: Checkpoint): Promise<void> {
    const pieces = encodeCheckpoint(checkpoint);
    const number = this.#number + 1;
    try {
      if (await mkdir(this.#folder, { recursive: true })) await sync(dirname(this.#folder));
      await this.#writeDurably(this.#path(number), pieces);
      await writeFile(join(this.#folder, LATEST), String(number));
      // The checkpoint before this one stays restorable, in case this one is damaged.
      for (; this.#prunedTo < this.#base; this.#prunedTo++) await rm(this.#path(this.#prunedTo), { force: true });
    } catch (failure) {
      await rm(join(this.#folder, DRAFT), { force: true }).catch(() => {});
      throw new JobError(`cannot write a checkpoint in ${this.#folder}: ${systemReason(failure)}`, {
        hint: "the earlier checkpoints are intact, and the job will resume from the last of them",
      });
    }
    const bytes = pieces.reduce((sum, { length }) => sum + length, 0);
    if (checkpoint.whole) [this.#base, this.#chain] = [number, new ChainSize()];
    this.#chain.add(checkpoint, bytes);
    this.#number = number;
    this.#chainIsBroken = false;
  }

  async #writeDurably(path: string, pieces: readonly Uint8Array[]): Promise<void> {
    const draft = join(this.#folder, DRAFT);
    await writeFile(draft, pieces);
    await sync(draft, "r+");
    await rename(draft, path);
    await sync(this.#folder);
  }

  #path(number: number): string {
    return join(this.#folder, `chk-${number}`);
  }
}

/** In ascending order. */
export async function checkpointNumbers(folder: string): Promise<number[]> {
  const names = await readdir(folder).catch(ifMissing([]));
  return names
    .filter((name) => /^chk-\d+$/.test(name))
    .map((name) => Number(name.slice("chk-".length)))
    .sort((a, b) => a - b);
}

async function readCheckpoint(path: string): Promise<{ checkpoint: Checkpoint | undefined; bytes: number }> {
  const file = await open(path).catch(ifMissing(undefined));
  if (file === undefined) return { checkpoint: undefined, bytes: 0 };
  try {
    const { size } = await file.stat();
    let position = 0;
    const take = async (length: number): Promise<Buffer | undefined> => {
      if (!(position + length <= size)) return undefined;
      const { buffer, bytesRead } = await file.read(Buffer.allocUnsafeSlow(length), 0, length, position);
      position += length;
      return bytesRead === length ? buffer : undefined;
    };
    return { checkpoint: await decodeCheckpoint(take, path), bytes: size };
  } finally {
    await file.close();
  }
}

function ifMissing<Value>(value: Value): (failure: NodeJS.ErrnoException) => Value {
  return (failure) => {
    if (failure.code === "ENOENT") return value;
    throw failure;
  };
}

async function sync(path: string, flags = "r"): Promise<void> {
  // Windows cannot sync a folder, and does not need to.
  if (process.platform === "win32" && flags === "r") return;
  const file = await open(path, flags);
  await file.sync().finally(() => file.close());
}
