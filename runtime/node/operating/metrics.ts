import type { Job } from "../../job/job.ts";
import { operatorName, type OperatorReport, type SourceReport } from "../../job/report.ts";

/** The id is that of a step. */
type Sample = readonly [id: string | undefined, value: number];

interface Reading extends Pick<Job, "definition" | "checkpointer"> {
  readonly sources: readonly SourceReport[];
  readonly operators: readonly OperatorReport[];
}

interface Metric {
  readonly name: string;
  readonly help: string;
  samples(job: Reading, now: number): readonly Sample[];
  /** Makes one value of those of a step's copies, if that is not their sum. */
  readonly fold?: (left: number, right: number) => number;
}

/** As Prometheus asks, a name that ends in `_total` is a counter. */
const METRICS: readonly Metric[] = [
  {
    name: "records_in_total",
    help: "Records read from a source.",
    samples: ({ sources }) => sources.map(({ id, records }) => [id, records]),
  },
  {
    name: "rows_out_total",
    help: "Rows sent to a sink.",
    samples: ({ operators }) => operators.filter(({ isSink }) => isSink).map(({ id, rowsIn }) => [id, rowsIn]),
  },
  {
    name: "late_rows_total",
    help: "Rows dropped because they came too late.",
    samples: ({ operators }) => operators.map(({ id, late }) => [id, late]),
  },
  {
    name: "bad_records_total",
    help: "Records that could not be read.",
    samples: ({ sources, operators }) =>
      operators.filter(({ id }) => sources.some((source) => source.id === id)).map(({ id, bad }) => [id, bad]),
  },
  {
    name: "watermark_lag_seconds",
    help: "How far a source's watermark is behind the clock.",
    samples: ({ sources }, now) =>
      sources
        .filter(({ watermark }) => Number.isFinite(watermark))
        .map(({ id, watermark }) => [id, (now - watermark) / 1000]),
    fold: Math.max,
  },
  {
    name: "state_entries",
    help: "Entries in an operator's state.",
    samples: ({ operators, definition }) =>
      operators.filter(({ id }) => definition.state?.[id]).map(({ id, stateSize }) => [id, stateSize]),
  },
  {
    name: "checkpoints_total",
    help: "Checkpoints taken.",
    samples: ({ checkpointer }) => (checkpointer ? [[undefined, checkpointer.count]] : []),
  },
  {
    name: "checkpoint_duration_seconds",
    help: "How long the last checkpoint took to store.",
    samples: ({ checkpointer }) => (checkpointer ? [[undefined, checkpointer.lastMillis / 1000]] : []),
  },
  {
    name: "checkpoint_bytes",
    help: "The state in the last checkpoint.",
    samples: ({ checkpointer }) => (checkpointer ? [[undefined, checkpointer.lastBytes]] : []),
  },
];

/** The jobs' figures in Prometheus's text format. They are read now: no row pays for them. */
export async function metricsText(jobs: readonly Job[], now: number): Promise<string> {
  const readings = await Promise.all(jobs.map(read));
  const lines = METRICS.flatMap((metric) => [
    `# HELP sqlc_${metric.name} ${metric.help}`,
    `# TYPE sqlc_${metric.name} ${metric.name.endsWith("_total") ? "counter" : "gauge"}`,
    ...readings.flatMap((job, index) =>
      folded(metric, job, now).map(([id, value]) => `sqlc_${metric.name}{${labels(job, index, id)}} ${value}`),
    ),
  ]);
  return `${lines.join("\n")}\n`;
}

async function read({ definition, checkpointer, execution }: Job): Promise<Reading> {
  const operators = await execution.operators();
  return { definition, checkpointer, operators, sources: execution.sources() };
}

function folded(metric: Metric, job: Reading, now: number): Sample[] {
  const values = new Map<string | undefined, number>();
  for (const [id, value] of metric.samples(job, now)) {
    const others = values.get(id);
    values.set(id, others === undefined ? value : (metric.fold?.(others, value) ?? others + value));
  }
  return [...values];
}

/** Prometheus sets `job` itself. Names may repeat, so the position and the id are there too. */
function labels(job: Reading, index: number, id: string | undefined): string {
  const operator = id === undefined ? {} : { operator: operatorName(job.definition, id), operator_id: id };
  return Object.entries({ job_name: job.definition.name, job_number: String(index + 1), ...operator })
    .map(([name, value]) => `${name}="${value.replace(/[\\"]/g, "\\$&").replaceAll("\n", "\\n")}"`)
    .join(",");
}
