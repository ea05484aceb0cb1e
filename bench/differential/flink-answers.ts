import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type { Change } from "../../fixtures/support/changelog.ts";
import { temporaryFolder, writeFiles, type Files } from "../../fixtures/support/run-sql.ts";
import { FLINK_VERSION, startFlink } from "../flink/flink.mjs";
import { SMALL_JOB_CONFIG, SMALL_JOB_FLAGS } from "../flink/small-jobs.mjs";

export type FlinkAnswer =
  | { readonly columns: [name: string, type: string][]; readonly rows: Change[] }
  | { readonly phase: "compile" | "run"; readonly error: string };

const CACHE = process.env.FLINK_ANSWERS ?? join(homedir(), ".cache", `flink-${FLINK_VERSION}-answers`);

/** A query takes under a second, unless it is the first or Flink never finishes planning it. */
const COLD_TIMEOUT_SECONDS = 120;
const WARM_TIMEOUT_SECONDS = 20;

/** Asks Flink once for each script and its files, and keeps the answer on disk. No JVM starts until one is missing. */
export class FlinkAnswers {
  #flink: ReturnType<typeof startFlink> | undefined;

  async answer(script: string, files: Files): Promise<FlinkAnswer> {
    const hash = createHash("sha256").update(JSON.stringify([script, files]));
    const path = join(CACHE, `${hash.digest("hex")}.json`);
    if (existsSync(path)) return JSON.parse(readFileSync(path, "utf8"));
    const answer = await this.#ask(script, files);
    mkdirSync(CACHE, { recursive: true });
    writeFileSync(`${path}.part`, JSON.stringify(answer));
    renameSync(`${path}.part`, path);
    return answer;
  }

  stop(): void {
    this.#flink?.stop();
  }

  async #ask(script: string, files: Files): Promise<FlinkAnswer> {
    const timeoutSeconds = this.#flink ? WARM_TIMEOUT_SECONDS : COLD_TIMEOUT_SECONDS;
    this.#flink ??= startFlink({ jvmFlags: SMALL_JOB_FLAGS });
    const dir = temporaryFolder();
    try {
      writeFiles(dir, files);
      return await this.#flink.run(script, { dir, config: SMALL_JOB_CONFIG, timeoutSeconds, sharedCluster: true });
    } finally {
      rmSync(dir, { recursive: true });
    }
  }
}
