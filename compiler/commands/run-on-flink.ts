import { constants } from "node:os";
import { quoted } from "../../runtime/job/printable.ts";
import { EXIT, reportFailure } from "../../runtime/node/exit.ts";
import { jsonLog, textLog, type Log } from "../../runtime/node/log.ts";
import { UsageError, type RunFlags } from "../../runtime/node/run-flags.ts";
import { outputWriter, processHost, SIGNALS } from "../../runtime/node/run-in-process.ts";
import { nothingToRun } from "../diagnostics/catalogue/commands.ts";
import { CompileError, type Diagnostic } from "../diagnostics/diagnostic.ts";
import { placeOf } from "../diagnostics/format.ts";
import type { SourceFile } from "../diagnostics/span.ts";
import { Submission } from "../gateway/submission.ts";
import { flinkStatements } from "../script/flink-script.ts";
import { isJobStatement } from "../unparse/statement.ts";
import { flinkSettings, type FlinkFlags } from "./flink-flags.ts";
import { openScript, report, type ScriptOptions } from "./script-input.ts";

/** Runs a script on a cluster, and returns the exit code. A signal, or an output that closes, cancels its jobs. */
export async function runOnFlink(
  source: string | SourceFile,
  flags: ScriptOptions & RunFlags & FlinkFlags,
): Promise<number> {
  const { display, options } = flinkSettings(flags);
  if (typeof source === "string" && source.endsWith(".ts"))
    throw new UsageError("--target flink needs the script, and not the pipeline that was compiled from it");
  const script = openScript(source, flags);
  const statements = flinkStatements(script);
  if (!statements.some(isJobStatement)) report(nothingToRun(undefined, script.file.name));

  const log = display.logFormat === "json" ? jsonLog : textLog;
  const stopper = new AbortController();
  const write = outputWriter(undefined, () => stopper.abort());
  const submission = new Submission(statements, options, {
    ...processHost(display, log, write, undefined),
    started: ({ id }, name) => log("info", `started job ${id}, ${quoted(name)}`),
  });

  let exitCode: number = EXIT.done;
  const stop = (signal: NodeJS.Signals): void => {
    if (!submission.stopsCleanly) exitCode = EXIT.signalled + constants.signals[signal];
    log("info", "cancelling; a second signal exits at once, and may leave jobs running");
    stopListening();
    stopper.abort();
  };
  const stopListening = (): void => SIGNALS.forEach((signal) => process.off(signal, stop));
  for (const signal of SIGNALS) process.on(signal, stop);

  try {
    const detached = await submission.run(stopper.signal);
    for (const { id } of detached) await write(`${id}\n`);
    return detached.length > 0 ? EXIT.done : exitCode;
  } catch (failure) {
    const failed = submission.hasStartedJobs ? EXIT.failed : EXIT.refused;
    if (!(failure instanceof CompileError)) return reportFailure(failure, failed, log);
    show(failure.diagnostic, log);
    return failed;
  } finally {
    stopListening();
  }
}

function show(diagnostic: Diagnostic, log: Log): void {
  if (log === textLog) report(diagnostic);
  else log("error", `${placeOf(diagnostic.span)}: ${diagnostic.message}`, diagnostic.hint);
}
