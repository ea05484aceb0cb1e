import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, isRecord } from "../../runtime/embedding/from-edge.ts";
import { rowToEdge } from "../../runtime/embedding/to-edge.ts";
import { KIND_SIGNS } from "../../runtime/job/changes.ts";
import type { HostChange } from "../../runtime/job/host.ts";
import { JobError } from "../../runtime/job/job-error.ts";
import { quoted } from "../../runtime/job/printable.ts";
import { CompileError } from "../diagnostics/diagnostic.ts";
import { formatDiagnostic } from "../diagnostics/format.ts";
import { configFor } from "../project/config.ts";
import { scriptOf } from "../project/open-script.ts";
import { readSource } from "../project/read-source.ts";
import { analyzeScript, type Script } from "../script/analyze-script.ts";
import { compileScript } from "../script/compile-script.ts";
import { explainJob } from "../script/explain-job.ts";
import { formatModule } from "../script/format-module.ts";
import type { TestOptions, TestResults, TestRun, TestScript } from "./api.ts";
import { readFixtureFile } from "./fixture-file.ts";
import type { InputTable } from "./input-table.ts";
import { Rehearsal } from "./rehearsal.ts";
import type { TableContents } from "./table-contents.ts";
import { millisOfDuration, millisOfTime } from "./times.ts";

/** A `.sql` script, with the shared schemas and types of the config nearest to it. */
export function loadScript(location: string | URL): TestScript {
  const path = typeof location === "string" ? location : fileURLToPath(location);
  const script = explained(() => scriptOf(readSource(path), {}, () => {}));
  return {
    code: async () => formatModule(explained(() => compileScript({ ...script, committed: true }))),
    plan: () => explained(() => planOf(script)),
    async run(options = {}) {
      const rehearsal = await prepare(script, options).catch(explain);
      await rehearsal.end();
      return resultsOf(rehearsal);
    },
    async start(options = {}) {
      const rehearsal = await prepare(script, options).catch(explain);
      await rehearsal.start();
      return { ...resultsOf(rehearsal), ...stepsOf(rehearsal) };
    },
  };
}

function planOf(script: Script): string {
  const plans = analyzeScript(script).map((operation) =>
    operation.kind === "Explain" ? explainJob(operation.job, operation) : explainJob(operation),
  );
  return plans.map((plan) => `${plan}\n`).join("\n");
}

async function prepare(script: Script, { tables = {}, clock }: TestOptions): Promise<Rehearsal> {
  const rehearsal = await Rehearsal.prepare(script, {
    tables: new Map(Object.keys(tables).map((name) => [name, undefined])),
    folder: configFor(dirname(script.file.name))?.folder ?? ".",
    startTime: clock === undefined ? 0 : millisOfTime(clock),
  });
  for (const [name, rows] of Object.entries(tables)) await insert(rehearsal.input(name), rows);
  return rehearsal;
}

function stepsOf(rehearsal: Rehearsal): Omit<TestRun, keyof TestResults> {
  let ended = false;
  const step = async (act: () => Promise<void> | void): Promise<void> => {
    if (ended) throw new JobError("the run has ended");
    await (async () => act())().catch(explain);
    await rehearsal.settle();
  };
  return {
    insert: (table, rows) => step(() => insert(rehearsal.input(table), rows)),
    watermark: (table, time) => step(() => rehearsal.input(table).add({ watermark: millisOfTime(time) })),
    advance: (duration) => step(() => rehearsal.advanceClock(millisOfDuration(duration))),
    end() {
      ended = true;
      return rehearsal.end();
    },
  };
}

async function insert(input: InputTable, rows: Iterable<object> | string): Promise<void> {
  const changes =
    typeof rows === "string"
      ? await readFixtureFile(rows, input.table)
      : Array.from(rows, (row) => changeOf(row, input));
  for (const change of changes) input.add(change);
}

function changeOf(item: unknown, input: InputTable): HostChange {
  if (!isRecord(item)) throw new JobError(`a row is an object, not ${describe(item)}`);
  const isChange = input.isChange(Object.keys(item)) && "kind" in item && "row" in item;
  return isChange && isRecord(item.row) ? input.changeOf(item.row, item.kind) : input.changeOf(item);
}

function resultsOf({ outputs, pipeline }: Rehearsal): TestResults {
  const contentsOf = (name: string): TableContents => {
    const output = outputs.get(name);
    if (output) return output.contents;
    throw new JobError(`the script has no output named ${quoted(name)}, only ${[...outputs.keys()].join(", ")}`);
  };
  const converter = ({ columns }: TableContents) =>
    rowToEdge(columns, pipeline.edgeTypes ?? {}) as (values: HostChange["values"]) => Record<string, unknown>;
  const [first = "results"] = outputs.keys();
  const usual = outputs.size === 1 ? first : "results";
  return {
    rows(output = usual) {
      const contents = contentsOf(output);
      return contents.rows().map(converter(contents));
    },
    changes(output = usual) {
      const contents = contentsOf(output);
      const convert = converter(contents);
      return contents.changes.map(({ kind, values }) => ({ kind: KIND_SIGNS[kind], row: convert(values) }));
    },
  };
}

function explained<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (failure) {
    return explain(failure);
  }
}

/** A test runner shows only a message, so that has to hold the places and the hints. */
function explain(failure: unknown): never {
  if (failure instanceof CompileError)
    throw new Error(failure.diagnostics.map((each) => formatDiagnostic(each)).join("\n"));
  throw failure instanceof JobError && failure.hint
    ? new JobError(`${failure.message}\n  hint: ${failure.hint}`)
    : failure;
}
