import { dirname, resolve } from "node:path";
import type { Warn } from "../diagnostics/diagnostic.ts";
import { formatDiagnostic } from "../diagnostics/format.ts";
import type { SourceFile } from "../diagnostics/span.ts";
import type { Script } from "../script/analyze-script.ts";
import { FLINK_MARK } from "../script/flink-mark.ts";
import { configFor, type Config, type ConfigChoice } from "./config.ts";
import { distinctFiles, findFiles } from "./find-files.ts";
import { readSource } from "./read-source.ts";

export interface ScriptOptions {
  /** Files of shared declarations, beyond the config's. */
  readonly schema?: readonly string[] | undefined;
  readonly config?: ConfigChoice;
}

/** A script with all that its project puts before it. The config is found from the script, so any folder gives the same. */
export function scriptOf(file: SourceFile, options: ScriptOptions, warn: Warn): Script {
  // What was written for Flink holds its own declarations.
  if (file.text.startsWith(FLINK_MARK)) return { file, warn: once(warn) };
  const schemas = sharedSources(options, dirname(file.name)).filter(({ name }) => resolve(name) !== resolve(file.name));
  return { file, schemas, warn: once(warn) };
}

/** The settings and declarations that come before any script in this folder. */
export function sharedSources(options: ScriptOptions, folder = "."): SourceFile[] {
  const config = configFor(folder, options.config);
  return [...(config ? [config.settings] : []), ...schemaFiles(config, options).map(readSource)];
}

export function schemaFiles(config: Config | undefined, { schema = [] }: ScriptOptions): string[] {
  return distinctFiles([...findFiles(config?.schemas ?? [], ".sql"), ...schema]);
}

/** A view is analysed wherever it is used, and would repeat its warnings. */
function once(warn: Warn): Warn {
  const shown = new Set<string>();
  return (warning) => {
    const text = formatDiagnostic(warning);
    if (!shown.has(text)) warn(warning);
    shown.add(text);
  };
}
