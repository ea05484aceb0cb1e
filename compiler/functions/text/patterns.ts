// Chooses how a regular expression runs: as a RegExp literal wherever that is safe, and otherwise through `/regex`.
import { longestSafeText } from "../../../runtime/regex/backtracking.ts";
import type * as RegexRuntime from "../../../runtime/regex/index.ts";
import { hasLinearForm } from "../../../runtime/regex/linear-syntax.ts";
import { toNative, type NativeRegex } from "../../../runtime/regex/native.ts";
import { parseRegex } from "../../../runtime/regex/parse.ts";
import { someNode } from "../../../runtime/regex/tree.ts";
import {
  block,
  code,
  declare,
  docComment,
  importsFrom,
  literal,
  regexLiteral,
  type Code,
} from "../../../templates/code/index.ts";
import { invalidRegex, slowRegex } from "../../diagnostics/catalogue/text.ts";
import type { RexNode } from "../../plan/rex-node.ts";
import { literalText, type CallContext } from "../definition.ts";
import { calling, prepared } from "./calls.ts";

export const regexRuntime = importsFrom<typeof RegexRuntime>("/regex");

/** The code of the `Pattern`, or `null`, that an operand in Java's syntax stands for. */
export function patternOf(operand: RexNode, value: Code): Code {
  const source = literalText(operand);
  return source === undefined ? prepared("pattern", [operand], [value], compileAtRunTime) : literalPattern(source);
}

export function literalPattern(source: string): Code {
  const regex = parseRegex(source);
  if ("problem" in regex) return code`null`;
  const guarded = hasLinearForm(regex) && longestSafeText(regex.root) < Infinity;
  const value = guarded ? compileAtRunTime(literal(source)) : nativePattern(toNative(regex));
  return declare(
    `pattern ${source.replace(/\\./g, " ")}`,
    (name) => block`${!guarded && docComment(`In Java's syntax: ${source}`)}const ${name} = ${value};`,
  );
}

function compileAtRunTime(source: Code): Code {
  return code`${regexRuntime("javaPattern")}(${source})`;
}

function nativePattern({ source, flags, groups }: NativeRegex): Code {
  const regex = regexLiteral(new RegExp(source, `g${flags}`));
  return groups === undefined ? regex : calling("renumberGroups")(regex, literal(groups));
}

export function checkPattern(operand: RexNode | undefined, { span, warn }: CallContext): void {
  const source = literalText(operand);
  if (source === undefined) return;
  const regex = parseRegex(source);
  if ("problem" in regex) return warn(invalidRegex(span, source, regex.problem));
  // An atomic group may be just what keeps the pattern from backtracking.
  if (hasLinearForm(regex) || someNode(regex.root, ({ kind }) => kind === "Atomic")) return;
  if (longestSafeText(regex.root) === 0) warn(slowRegex(span, source));
}
