import { existsSync } from "node:fs";
import { basename, normalize, resolve } from "node:path";
import { JobError } from "../../runtime/job/job-error.ts";
import { listFiles } from "../../runtime/node/files/listing.ts";
import { noMatchingFiles } from "../diagnostics/catalogue/project.ts";
import { FLINK_ENDING, FLINK_MARK } from "../script/flink-mark.ts";
import type { FilePattern } from "./config.ts";
import { readSource } from "./read-source.ts";

/** The files that the patterns stand for, in order, each once. From a folder or a glob come only those with this ending. */
export function findFiles(patterns: readonly FilePattern[], ending: string): string[] {
  const found = patterns.flatMap(({ path, span }) => {
    const isWanted = (file: string): boolean => file.toLowerCase().endsWith(ending) && !isWrittenForFlink(file);
    const files = filesAt(path).filter((file) => file === normalize(path) || isWanted(file));
    if (files.length === 0) throw noMatchingFiles(span, path, ending);
    return files;
  });
  return distinctFiles(found);
}

/** Such a file lies among a project's scripts, and is not one of them. */
export function isWrittenForFlink(path: string): boolean {
  return path.endsWith(FLINK_ENDING) && existsSync(path) && readSource(path).text.startsWith(FLINK_MARK);
}

export function distinctFiles(paths: readonly string[]): string[] {
  return [...new Map(paths.map((path) => [resolve(path), path])).values()];
}

function filesAt(pattern: string): string[] {
  try {
    const files = listFiles(
      { path: resolve(pattern), name: pattern },
      { enters: ({ path }) => basename(path) !== "node_modules" },
    );
    return files.map(({ name }) => normalize(name));
  } catch (failure) {
    if (failure instanceof JobError && /no such file|there is no folder/.test(failure.message)) return [];
    throw failure;
  }
}
