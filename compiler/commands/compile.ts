import { dirname } from "node:path";
import { printable } from "../../runtime/job/printable.ts";
import { EXIT } from "../../runtime/node/exit.ts";
import { GENERATED_MARK } from "../../templates/pipeline.ts";
import { stalePipeline } from "../diagnostics/catalogue/commands.ts";
import { stateWillBeLost } from "../diagnostics/catalogue/state.ts";
import type { Diagnostic, Warn } from "../diagnostics/diagnostic.ts";
import { diagnosticAsJson, formatDiagnostic } from "../diagnostics/format.ts";
import { scriptOf } from "../project/open-script.ts";
import { readSource } from "../project/read-source.ts";
import { compileScript } from "../script/compile-script.ts";
import { FLINK_MARK } from "../script/flink-mark.ts";
import { flinkScript } from "../script/flink-script.ts";
import { formatModule } from "../script/format-module.ts";
import { lostState } from "../script/lost-state.ts";
import { paintDiff } from "./paint-diff.ts";
import { report, reportingErrors } from "./exit-code.ts";
import { readIfPresent, writeGenerated } from "./files.ts";
import { targetsOf, userFilesNamedIn, type Target, type TargetOptions } from "./targets.ts";
import { fingerprint, watch } from "./watch.ts";

export interface CompileOptions extends TargetOptions {
  readonly check?: boolean | undefined;
  readonly watch?: boolean | undefined;
  readonly format?: "text" | "json" | undefined;
}

interface Outcome {
  readonly exitCode: number;
  readonly diagnostics: readonly Diagnostic[];
}

/** A script that fails does not keep the others from compiling. The exit code is that of the first failure. */
export async function compile(options: CompileOptions): Promise<number> {
  if (options.watch) return keepCompiling(options);
  const outcome = await compileAll(options, (target) => compileOne(target, options));
  show(outcome.diagnostics, options);
  return outcome.exitCode;
}

/** Each round reports all that is still wrong, but compiles only the scripts whose sources have changed. */
function keepCompiling(options: CompileOptions): Promise<number> {
  const done = new Map<string, { readonly sources: string; readonly outcome: Outcome }>();
  const stateOf = ({ sources }: Target): string =>
    [...sources, ...sources.flatMap(userFilesNamedIn)].map(fingerprint).join();
  const compileIfChanged = async (target: Target): Promise<Outcome> => {
    const [sources, last] = [stateOf(target), done.get(target.output)];
    const outcome = last?.sources === sources ? last.outcome : await compileOne(target, options);
    done.set(target.output, { sources, outcome });
    return outcome;
  };
  const round = async (): Promise<void> => {
    const { exitCode, diagnostics } = await compileAll(options, compileIfChanged);
    show(diagnostics, options);
    if (options.format !== "json")
      process.stderr.write(`${exitCode === EXIT.done ? "Up to date" : "There are errors"}. Watching for changes.\n`);
  };
  return watch(() => targetsOf(options).map(stateOf).join(), round);
}

async function compileAll(
  options: CompileOptions,
  compileTarget: (target: Target) => Promise<Outcome>,
): Promise<Outcome> {
  return outcomeOf(async (tell) => {
    let firstFailure: number = EXIT.done;
    for (const target of targetsOf(options)) {
      const { exitCode, diagnostics } = await compileTarget(target);
      diagnostics.forEach(tell);
      firstFailure ||= exitCode;
    }
    return firstFailure;
  });
}

function compileOne({ script, output }: Target, options: CompileOptions): Promise<Outcome> {
  return outcomeOf(async (warn) => {
    const source = { ...scriptOf(readSource(script), options, warn), folder: dirname(output), committed: true };
    const forFlink = options.target === "flink";
    const code = forFlink ? flinkScript(source) : await formatModule(compileScript(source), output);
    const [committed, compiled] = [readIfPresent(output), code.replace(/\r\n?/g, "\n")];
    if (committed === compiled) return EXIT.done;
    for (const loss of forFlink ? [] : await lostState(committed ?? "", code))
      warn(stateWillBeLost(undefined, output, loss));
    if (options.check) {
      if (committed !== undefined && options.format !== "json") await printDiff(output, committed, compiled);
      throw stalePipeline(undefined, output, committed !== undefined);
    }
    writeGenerated(output, code, forFlink ? FLINK_MARK : GENERATED_MARK);
    return EXIT.done;
  });
}

async function outcomeOf(work: (tell: Warn) => Promise<number>): Promise<Outcome> {
  const diagnostics: Diagnostic[] = [];
  const tell: Warn = (diagnostic) => void diagnostics.push(diagnostic);
  return { exitCode: await reportingErrors(() => work(tell), tell), diagnostics };
}

/** An error in a shared schema is found by every script, and shown once. */
function show(diagnostics: readonly Diagnostic[], { format }: CompileOptions): void {
  const distinct = [...new Map(diagnostics.map((each) => [formatDiagnostic(each), each])).values()];
  if (format === "json") process.stdout.write(`${JSON.stringify({ diagnostics: distinct.map(diagnosticAsJson) })}\n`);
  else distinct.forEach(report);
}

async function printDiff(output: string, committed: string, code: string): Promise<void> {
  const { createTwoFilesPatch } = await import("diff");
  const patch = createTwoFilesPatch(output, output, committed, code, "on disk", "compiled", { timeout: 2000 });
  const lines = (patch ?? "").split("\n").slice(1);
  process.stdout.write(paintDiff(lines.map((line) => line.split("\t").map(printable).join("\t"))));
}
