import { readFileSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { sameOutput } from "../diagnostics/catalogue/commands.ts";
import { noInputs } from "../diagnostics/catalogue/project.ts";
import { configFor } from "../project/config.ts";
import { findFiles, isWrittenForFlink } from "../project/find-files.ts";
import { schemaFiles, type ScriptOptions } from "../project/open-script.ts";
import { FLINK_ENDING } from "../script/flink-mark.ts";

export interface TargetOptions extends ScriptOptions {
  readonly scripts?: readonly string[] | undefined;
  readonly outDir?: string | undefined;
  readonly target?: "node" | "flink" | undefined;
}

export interface Target {
  readonly script: string;
  readonly output: string;
  /** The files that it is compiled from, the script among them. */
  readonly sources: readonly string[];
}

/** What `compile` is to compile: the scripts that are named, or else the config's inputs. */
export function targetsOf(options: TargetOptions): Target[] {
  const targets = new Map<string, Target>();
  for (const target of options.scripts?.length
    ? options.scripts.map((script) => targetOf(script, options))
    : inputsOf(options)) {
    const { script, output } = target;
    const rival = targets.get(resolve(output))?.script;
    if (rival !== undefined && resolve(rival) !== resolve(script)) throw sameOutput(undefined, rival, script, output);
    targets.set(resolve(output), target);
  }
  // After one run, `*.sql` also names what that wrote.
  return [...targets.values()].filter(({ script }) => !(targets.has(resolve(script)) && isWrittenForFlink(script)));
}

function inputsOf(options: TargetOptions): Target[] {
  const config = configFor(".", options.config);
  if (config === undefined || config.inputs.length === 0) throw noInputs(undefined, config?.path);
  const schemas = new Set(schemaFiles(config, options).map((path) => resolve(path)));
  const scripts = findFiles(config.inputs, ".sql").filter((script) => !schemas.has(resolve(script)));
  return scripts.map((script) => targetOf(script, options));
}

function targetOf(script: string, options: TargetOptions): Target {
  const config = configFor(dirname(script), options.config);
  const folder = options.outDir ?? config?.outDir ?? dirname(script);
  const ending = options.target === "flink" ? FLINK_ENDING : ".pipeline.ts";
  return {
    script,
    output: join(folder, basename(script).replace(/\.sql$/i, "") + ending),
    sources: [script, ...schemaFiles(config, options), ...(config ? [config.path] : [])],
  };
}

/** The TypeScript files that a script names. It goes by the text, so that it has an answer while the script is wrong. */
export function userFilesNamedIn(path: string): string[] {
  const text = statSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path, "utf8") : "";
  const names = text.match(/(?<=')[^'#\n]{1,500}\.[cm]?[jt]s(?=['#])/g) ?? [];
  return names.flatMap((name) => [name, name.replace(/js$/, "ts")]).map((name) => resolve(dirname(path), name));
}
