// Functions whose result can be far longer than their operands.
import { JobError } from "../../job/job-error.ts";
import { failure, type Site } from "../../values/failure.ts";
import { charLength } from "./code-points.ts";
import { leftOf } from "./slices.ts";

/** In UTF-16 units. It is half of what V8 allows, so that such a text can still be quoted and written. */
const LONGEST_TEXT = 2 ** 28;

/** Refuses to go on with a result of this length if it is too long to hold. */
export function checkLength(length: number, site?: Site): void {
  if (length <= LONGEST_TEXT) return;
  const problem = `a text of ${length} characters is over the limit of ${LONGEST_TEXT}`;
  throw site === undefined ? new JobError(problem) : failure(site, problem);
}

export function repeatText(text: string, times: number, site: Site): string {
  checkLength(text.length * times, site);
  return times <= 0 ? "" : text.repeat(times);
}

export function padLeft(text: string, length: number, pad: string, site: Site): string | null {
  const padding = paddingFor(text, length, pad, site);
  return padding === null ? null : padding + leftOf(text, length);
}

export function padRight(text: string, length: number, pad: string, site: Site): string | null {
  const padding = paddingFor(text, length, pad, site);
  return padding === null ? null : leftOf(text, length) + padding;
}

function paddingFor(text: string, length: number, pad: string, site: Site): string | null {
  if (length < 0 || pad === "") return null;
  const missing = length - charLength(text);
  if (missing <= 0) return "";
  const padLength = charLength(pad);
  return repeatText(pad, Math.floor(missing / padLength), site) + leftOf(pad, missing % padLength);
}

/** Empty text is found before and after every character. */
export function replaceText(text: string, sought: string, replacement: string): string {
  if (sought === "") {
    checkLength(text.length + (text.length + 1) * replacement.length);
    return ["", ...Array.from(text), ""].join(replacement);
  }
  let result = "";
  let copied = 0;
  for (let found = text.indexOf(sought); found >= 0; found = text.indexOf(sought, copied)) {
    result += text.slice(copied, found) + replacement;
    copied = found + sought.length;
    checkLength(result.length);
  }
  return result + text.slice(copied);
}

/** How many characters the text would have if each `sought`, which is not empty, grew by `growth` of them. */
export function replacedLength(text: string, sought: string, growth: number): number {
  let length = charLength(text);
  for (let found = text.indexOf(sought); found >= 0; found = text.indexOf(sought, found + sought.length))
    length += growth;
  return length;
}

/** Joins the parts that are not NULL. */
export function joinPresent(separator: string, parts: readonly (string | null)[]): string {
  let joined: string | undefined;
  for (const part of parts) if (part !== null) joined = joined === undefined ? part : joined + separator + part;
  return joined ?? "";
}

export function concatBytes(left: Uint8Array, right: Uint8Array): Uint8Array {
  const joined = new Uint8Array(left.length + right.length);
  joined.set(left);
  joined.set(right, left.length);
  return joined;
}
