import { printable } from "../../runtime/job/printable.ts";
import { PLAIN, type Palette } from "../../runtime/node/terminal/palette.ts";
import type { Diagnostic } from "./diagnostic.ts";
import { positionOf, type Span } from "./span.ts";

/** How much of a very long line is shown on each side of the caret. */
const REACH = 100;

/** `q.sql:3:14: error: unknown column 'amout' [unknown-column]`, then the source line, a caret and the hint. */
export function formatDiagnostic({ severity, code, span, message, hint }: Diagnostic, paint: Palette = PLAIN): string {
  const label = severity === "warning" ? "warning" : "error";
  const heading = `${paint.strong(`${placeOf(span)}:`)} ${paint[label](`${label}:`)} ${printable(message)} ${paint.faint(`[${code}]`)}`;
  const hintLines = hint
    ?.split("\n")
    .map((line, index) => `  ${index === 0 ? paint.accent("hint:") : "     "} ${printable(line)}`);
  return [heading, ...(span ? excerpt(span, paint.faint, paint[label]) : []), ...(hintLines ?? [])].join("\n");
}

/** What an editor is given. Its keys are documented, and must stay. */
export function diagnosticAsJson({ severity, code, span, message, hint }: Diagnostic): object {
  const place = span && {
    file: span.file.name,
    start: positionOf(span),
    end: positionOf({ ...span, start: span.end }),
  };
  return { severity: severity === "warning" ? "warning" : "error", code, message, hint, ...place };
}

export function placeOf(span: Span | undefined): string {
  if (span === undefined) return "sqlc";
  const { line, column } = positionOf(span);
  return `${printable(span.file.name)}:${line}:${column}`;
}

function excerpt(span: Span, paintGutter: Palette["faint"], paintCaret: Palette["error"]): string[] {
  const { text } = span.file;
  const { line, column } = positionOf(span);
  const show = (part: string): string => printable(part.replaceAll("\t", "  "));
  const before =
    (column > REACH + 1 ? "…" : "") + show(text.slice(span.start - Math.min(column - 1, REACH), span.start));
  const rest = /^[^\r\n]*/.exec(text.slice(span.start, span.start + REACH))?.[0] ?? "";
  const marked = show(rest.slice(0, span.end - span.start));
  const gutter = String(line).padStart(4);
  return [
    `${paintGutter(`${gutter} |`)} ${before}${show(rest)}${rest.length === REACH ? "…" : ""}`,
    `${paintGutter(`${" ".repeat(gutter.length)} |`)} ${" ".repeat(before.length)}${paintCaret("^".padEnd(marked.length, "~"))}`,
  ];
}
