import { failedOnFlink, refusedByFlink } from "../diagnostics/catalogue/gateway.ts";
import type { Wording } from "../diagnostics/diagnostic.ts";
import type { Span } from "../diagnostics/span.ts";
import type { Secrets } from "./secrets.ts";

const LONGEST_LINE = 500;
const MOST_LINES = 12;

const CLASS_NAME = /^(?:[a-z]\w*\.)+[A-Z][\w$]*(?:: |$|(?=\r?\n))/;

/** The gateway's word that a request has failed. What led to that is cut down to its cause. */
export class FlinkFailure extends Error {
  override readonly name = "FlinkFailure";
  readonly wording: Wording;

  /** `trace` is as Java prints an exception. */
  constructor(trace: string, secrets: Secrets) {
    const [first = "", ...rest] = causeIn(trace, secrets).map((line) =>
      line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line,
    );
    super(first);
    const details = rest.length > MOST_LINES ? [...rest.slice(0, MOST_LINES), "…"] : rest;
    this.wording = { message: first, hint: details.join("\n") || undefined };
  }
}

/** What Flink has said, as an error at the statement that it is about. Any other failure stays as it is. */
export function blamed(failure: unknown, span: Span, jobId?: string): unknown {
  if (!(failure instanceof FlinkFailure)) return failure;
  return jobId === undefined ? refusedByFlink(span, failure.wording) : failedOnFlink(span, jobId, failure.wording);
}

/** The lines of the innermost exception that says anything. */
function causeIn(trace: string, secrets: Secrets): string[] {
  const exceptions = trace
    .replace(/^<Exception on server side:\n|\nEnd of exception on server side>$/g, "")
    .split(/^Caused by: /m)
    .map((block) => block.split(/\r?\n\t(?:at |\.\.\. \d|Suppressed: )/, 1).join())
    .map((text) => readException(text, secrets));
  const cause = exceptions.findLast(({ message, details }) => message !== "" || details.length > 0);
  const { className, message, details } = cause ?? exceptions.at(-1) ?? readException("", secrets);
  // Flink's and Calcite's messages are sentences. Java's, such as a bare path, make sense only with their class.
  const speaksForItself = message !== "" && /^$|^org\.apache\.(?:flink|calcite)\./.test(className);
  const parts = speaksForItself ? [message] : [secrets.hide(className).replace(/^.*(?:\.|\$(?!\{))/, ""), message];
  return [parts.filter((part) => part !== "").join(": ") || "no reason was given", ...details];
}

/**
 * An exception that only wraps another repeats that one's class before its message. Classes are read before secrets are
 * hidden, since a user or a database is often called `flink`.
 */
function readException(text: string, secrets: Secrets): { className: string; message: string; details: string[] } {
  let [className, rest] = ["", text.trimStart()];
  for (let found; (found = CLASS_NAME.exec(rest.slice(0, LONGEST_LINE))?.[0]) !== undefined;)
    [className, rest] = [found.replace(": ", ""), rest.slice(found.length)];
  const [message = "", ...details] = secrets.hide(rest).split(/\r?\n/);
  return { className, message: message.trim(), details: details.filter((line) => line.trim() !== "") };
}
