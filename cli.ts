#!/usr/bin/env node
// Each command is imported only when it is asked for, so that none waits for the others to load.
import { reportingErrors } from "./compiler/commands/exit-code.ts";
import { plainRun } from "./compiler/commands/plain-run.ts";
import { wrongUsage } from "./compiler/diagnostics/catalogue/commands.ts";
import { packageVersion } from "./compiler/script/package-root.ts";
import { EXIT, exitQuietlyWhenOutputCloses } from "./runtime/node/exit.ts";
import { RESULT_FORMATS } from "./runtime/node/results/formats.ts";
import { RUN_FLAGS } from "./runtime/node/run-flags.ts";

// yargs drops a positional `-` unless it is told, with `nargs`, to expect one value.
const SCRIPT = { type: "string", demandOption: true, describe: "A .sql script" } as const;
const SCRIPT_OR_PIPELINE = {
  ...SCRIPT,
  describe: "A .sql script, or the .pipeline.ts compiled from one, or - for standard input",
} as const;

const FOLDER = { type: "string", demandOption: true, describe: "A checkpoint folder" } as const;
const VALUE = { type: "string", requiresArg: true } as const;
const SINGLE_OPTIONS = [
  "out-dir",
  "out",
  "config",
  "execute",
  "from",
  "name",
  "duration",
  "target",
  "gateway",
  ...Object.keys(RUN_FLAGS),
];

/** yargs would take a script that starts with a `--` comment for another option. */
function withScriptAttached(args: readonly string[]): readonly string[] {
  const flag = args.findIndex((arg) => arg === "-e" || arg === "--execute");
  return flag < 0 || flag + 1 === args.length ? args : args.toSpliced(flag, 2, `--execute=${args[flag + 1]}`);
}

async function main(): Promise<number> {
  const args = withScriptAttached(process.argv.slice(2));
  const options = plainRun(args);
  return options ? (await import("./compiler/commands/run.ts")).run(options) : dispatch(args);
}

async function dispatch(args: readonly string[]): Promise<number> {
  const { default: yargs } = await import("yargs");
  let exitCode: number = EXIT.done;
  const handle =
    <Options>(command: (options: Options) => Promise<number> | number) =>
    async (options: Options): Promise<void> => {
      exitCode = await reportingErrors(() => command(options));
    };

  await yargs(args)
    .scriptName("sqlc")
    .usage("Compiles Flink SQL to TypeScript pipelines.\n\n$0 <command>")
    .parserConfiguration({ "greedy-arrays": false, "dot-notation": false, "parse-positional-numbers": false })
    .option("schema", { ...VALUE, array: true, describe: "A file of shared CREATE statements" })
    .option("config", {
      ...VALUE,
      describe: "Use this in place of the nearest sqlc.config.json; --no-config uses none",
    })
    .command(
      "compile [scripts..]",
      "Write q.pipeline.ts for each q.sql, or for all of the config's inputs",
      (command) =>
        command
          .positional("scripts", { ...SCRIPT, array: true, demandOption: false })
          .option("out-dir", { ...VALUE, describe: "Write the pipelines into this folder" })
          .option("target", {
            ...VALUE,
            choices: ["node", "flink"] as const,
            describe: "With flink, write q.flink.sql for Apache Flink instead",
          })
          .option("check", {
            type: "boolean",
            describe: "Write nothing; fail with a diff if a pipeline is out of date",
          })
          .option("watch", { type: "boolean", conflicts: "check", describe: "Compile again whenever a file changes" })
          .option("format", {
            ...VALUE,
            choices: ["text", "json"] as const,
            describe: "How to report errors and warnings",
          }),
      handle(async (options) => (await import("./compiler/commands/compile.ts")).compile(options)),
    )
    .command(
      "build <script>",
      "Make one file that node runs anywhere",
      (command) =>
        command
          .positional("script", SCRIPT_OR_PIPELINE)
          .nargs("script", 1)
          .option("out", { ...VALUE, default: "job.mjs", describe: "The file to write" }),
      handle(async (options) => (await import("./compiler/commands/build.ts")).build(options)),
    )
    .command(
      "run [script]",
      "Compile a script and run it",
      (command) =>
        command
          .positional("script", { ...SCRIPT_OR_PIPELINE, demandOption: false })
          .nargs("script", 1)
          .option("execute", { ...VALUE, alias: "e", describe: "Run this text as the script" })
          .options(RUN_FLAGS)
          .option("target", { ...VALUE, choices: ["flink"] as const, describe: "Run the jobs on a Flink cluster" })
          .option("gateway", { ...VALUE, describe: "The address of that cluster's SQL Gateway" })
          .option("detach", {
            type: "boolean",
            describe: "Leave the jobs running on the cluster, and print their ids",
          }),
      handle(async (options) => (await import("./compiler/commands/run.ts")).run(options)),
    )
    .command(
      "explain <script>",
      "Show the plans of each query and insert",
      (command) =>
        command
          .positional("script", SCRIPT)
          .nargs("script", 1)
          .option("trace", { type: "boolean", describe: "Show each phase of the optimizer, and the rules that fired" })
          .option("format", {
            ...VALUE,
            choices: ["text", "svg", "mermaid", "dot", "json"] as const,
            describe: "Draw the job, or describe it as data",
          })
          .option("analyze", {
            type: "boolean",
            describe: "Run the job, and add row counts and state sizes. Inserts write nothing",
          })
          .option("duration", {
            ...VALUE,
            implies: "analyze",
            describe: "How long to run a job that never ends (default: 10s)",
          }),
      handle(async (options) => (await import("./compiler/commands/explain.ts")).explain(options)),
    )
    .command(
      "shell",
      "Type statements, and see their results",
      (command) => command.option("format", { ...VALUE, choices: RESULT_FORMATS, describe: "How to print results" }),
      handle(async (options) => (await import("./compiler/commands/shell/shell.ts")).shell(options)),
    )
    .command(
      "state <folder>",
      "List what a checkpoint folder or a savepoint holds",
      (command) =>
        command.positional("folder", FOLDER).option("format", {
          ...VALUE,
          choices: RESULT_FORMATS,
          default: "table" as const,
          describe: "How to print the list",
        }),
      handle(async (options) => (await import("./compiler/commands/state.ts")).state(options)),
    )
    .command(
      "savepoint <folder>",
      "Copy a job's state, whether it is running or not",
      (command) =>
        command
          .positional("folder", FOLDER)
          .option("out", { ...VALUE, demandOption: true, describe: "The new folder to write" }),
      handle(async (options) => (await import("./compiler/commands/savepoint.ts")).savepoint(options)),
    )
    .command(
      "test [files..]",
      "Run scripts on fixtures, and compare with the expected rows",
      (command) =>
        command
          .positional("files", { type: "string", array: true, describe: "*.test.json files, or folders of them" })
          .option("name", { ...VALUE, describe: "Run only the tests with this in their names" })
          .option("update", { type: "boolean", alias: "u", describe: "Rewrite the expected rows that differ" }),
      handle(async (options) => (await import("./compiler/commands/test.ts")).test(options)),
    )
    .command(
      "init",
      "Start a project in this folder",
      (command) => command.option("from", { ...VALUE, describe: "Infer a table from this CSV, JSON or Parquet file" }),
      handle(async (options) => (await import("./compiler/commands/init/init.ts")).init(options)),
    )
    .check((options) => {
      const repeated = SINGLE_OPTIONS.find((name) => Array.isArray(options[name]));
      return repeated === undefined || `--${repeated} is given more than once`;
    })
    .demandCommand(1, "name a command, such as compile or run")
    .recommendCommands()
    .strict()
    .detectLocale(false)
    .version(packageVersion())
    .fail((message, failure) => {
      throw wrongUsage(undefined, (message ?? failure.message).replace(/\s+/g, " "));
    })
    .parseAsync();
  return exitCode;
}

exitQuietlyWhenOutputCloses();
process.exitCode = await reportingErrors(main);
