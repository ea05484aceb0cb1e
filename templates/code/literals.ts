// The only ways in which users' text enters generated code.
import { printable } from "../../runtime/job/printable.ts";
import { block, code, commas, numberLiteral, type Code } from "./code.ts";

const IDENTIFIER = /^[A-Za-z_$][\w$]*$/;

function verbatim(text: string): Code {
  return { kind: "Verbatim", text };
}

export type Literal = null | boolean | number | bigint | string | readonly Literal[] | LiteralObject;
type LiteralObject = { readonly [key: string]: Literal | undefined };

/** Plain data as an expression. Properties that are `undefined` are left out. */
export function literal(value: Literal): Code {
  if (typeof value === "number" || typeof value === "bigint") return numberLiteral(value);
  if (typeof value === "string") return verbatim(quoted(value));
  if (value === null || typeof value === "boolean") return verbatim(String(value));
  if (isList(value)) return code`[${commas(value.map(literal))}]`;
  return object(Object.entries(value).map(([key, item]) => [key, item === undefined ? undefined : literal(item)]));
}

/** A string that edits elsewhere in the script would change. A module that is to be committed has `lasting` instead. */
export function fleetingLiteral(text: string, lasting: string): Code {
  return { kind: "Verbatim", text: quoted(text), lasting: quoted(lasting) };
}

function quoted(text: string): string {
  return printable(JSON.stringify(text));
}

function isList(value: readonly Literal[] | LiteralObject): value is readonly Literal[] {
  return Array.isArray(value);
}

/** A regular expression literal with the same source and flags. */
export function regexLiteral({ source, flags }: RegExp): Code {
  if (printable(source) !== source) return code`new RegExp(${literal(source)}, ${literal(flags)})`;
  return verbatim(`/${source}/${flags}`);
}

/** `owner.name`, or `owner["name"]` where it must be. */
export function property(owner: Code, name: string): Code {
  return isPlain(name) ? code`${owner}.${verbatim(name)}` : code`${owner}[${literal(name)}]`;
}

/** A property's name in an object literal or an interface. Only a computed `__proto__` is an ordinary property. */
export function propertyName(name: string): Code {
  if (isPlain(name)) return verbatim(name);
  return name === "__proto__" ? block`[${literal(name)}]` : literal(name);
}

function isPlain(name: string): boolean {
  return IDENTIFIER.test(name) && name !== "__proto__";
}

/** An object literal. Entries without a value are left out. */
export function object(entries: readonly (readonly [name: string, value: Code | false | undefined])[]): Code {
  return code`{ ${commas(entries.map(([name, value]) => value && block`${propertyName(name)}: ${value}`))} }`;
}

const COMMENT_WIDTH = 110;
const COMMENT_LINES = 24;
const WRAPPED_LINE = new RegExp(`(?:^ *)?\\S.{0,${COMMENT_WIDTH}}(?= |$)|\\S+`, "g");

/** A documentation comment on lines of its own. It keeps the text's line breaks, adds more, and is cut if very long. */
export function docComment(text: string): Code {
  const given = text
    .slice(0, 2 * COMMENT_WIDTH * COMMENT_LINES)
    .trim()
    .replaceAll("\t", "  ")
    .split(/\r?\n/);
  const lines = given.flatMap((line) => inert(printable(line)).match(WRAPPED_LINE) ?? []).map((line) => line.trimEnd());
  if (lines.length <= 1) return verbatim(`/** ${lines.join("")} */\n`);
  const shown = lines.length > COMMENT_LINES ? [...lines.slice(0, COMMENT_LINES - 1), "…"] : lines;
  return verbatim(`/**\n${shown.map((line) => ` * ${line}\n`).join("")} */\n`);
}

/** A `//` comment, with its line break. */
export function lineComment(text: string): Code {
  return verbatim(`// ${inert(printable(text))}\n`);
}

/** Keeps a comment's text from ending the comment, or from being a tag or a directive to some tool. */
function inert(text: string): string {
  return text.replaceAll("*/", "*\\/").replace(/(?<!\w)([@#])(?=\w)/g, "$1\\");
}
