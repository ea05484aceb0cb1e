/**
 * A fragment of TypeScript. Only the tags below and the constructors in `literals.ts` make one, so users' text can
 * never become code. A fragment carries its imports and declarations with it, and `renderModule` gathers them.
 */
export type Code = Sequence | Verbatim | Import | Local | Declaration | OperatorConstant;

/** Fragments between text that a template's author wrote. */
interface Sequence {
  readonly kind: "Sequence";
  readonly parts: readonly (string | Code)[];
  /** Whether it is an expression or type that binds more loosely than a call, and so needs parentheses inside another. */
  readonly loose: boolean;
}

/** Escaped users' text: a literal, a property name or a comment. */
interface Verbatim {
  readonly kind: "Verbatim";
  readonly text: string;
  /** What a module that is to be committed has instead. */
  readonly lasting?: string;
}

export interface Import {
  readonly kind: "Import";
  readonly module: string;
  readonly name: string;
  readonly typeOnly: boolean;
}

export interface Local {
  readonly kind: "Local";
  readonly hint: string;
}

export interface Declaration {
  readonly kind: "Declaration";
  readonly hint: string;
  readonly body: () => Code;
  readonly exported?: true;
  /** Set if it is not written out, but imported from a user's file. */
  readonly imported?: UserExport;
}

/** An export of a user's file. */
export interface UserExport {
  /** An absolute path. Generated code holds only the way to it from its own folder. */
  readonly file: string;
  /** An identifier. */
  readonly name: string;
}

export interface OperatorConstant {
  readonly kind: "OperatorConstant";
  readonly name: Local;
  readonly value: Code;
}

/** What a template may interpolate. A list is its fragments, one to a line; `false` and `undefined` are nothing. */
export type Hole = Code | number | false | undefined | readonly Hole[];

/** An expression or a type. It is parenthesised where it needs to be, so precedence is never the author's problem. */
export function code(text: TemplateStringsArray, ...holes: readonly Hole[]): Code {
  return { kind: "Sequence", parts: interleave(text, holes), loose: isLoose(text) };
}

/** Statements, members, parameters: anything that must never be parenthesised. */
export function block(text: TemplateStringsArray, ...holes: readonly Hole[]): Code {
  return { kind: "Sequence", parts: interleave(text, holes), loose: false };
}

export const NOTHING: Code = block``;

/** Arguments, elements or members, with commas between. */
export function commas(items: readonly (Code | false | undefined)[]): Code {
  const present = items.filter((item) => item !== false && item !== undefined);
  return { kind: "Sequence", parts: separate(present, ", "), loose: false };
}

/** `a && b && c`, flat however long it is. There must be an operand. */
export function chain(operator: "&&" | "||" | "??" | "+" | "|", operands: readonly Code[]): Code {
  const [first, second] = operands;
  if (first !== undefined && second === undefined) return first;
  return { kind: "Sequence", parts: separate(operands, ` ${operator} `), loose: true };
}

/** A variable or parameter named after `hint`, which may be users' text. It never shadows or collides with another name. */
export function local(hint: string): Local {
  return { kind: "Local", hint };
}

/**
 * Declares something at the top of the module, and returns its name. A capital at the start of `hint` makes the name
 * PascalCase. Equal declarations are written once, so a template may declare freely. `body` cannot use outer locals.
 */
export function declare(hint: string, body: (name: Code) => Code): Code {
  let written: Code | undefined;
  const name: Declaration = { kind: "Declaration", hint, body: () => (written ??= body(name)) };
  return name;
}

/** As `declare`, for something that programs import. It gets the first choice of names, so internals never rename it. */
export function declareExport(hint: string, body: (name: Code) => Code): Code {
  const name: Declaration = { kind: "Declaration", hint, body: () => written, exported: true };
  const written = body(name);
  return name;
}

/** A value that is prepared once for the module. It must not change: instances of a pipeline share it. */
export function constant(hint: string, value: Code): Code {
  return declare(hint, (name) => block`const ${name} = ${value};`);
}

/** A value that each running operator makes once and may change, such as a cache. `operatorFunction` declares it. */
export function operatorConstant(hint: string, value: Code): Code {
  return { kind: "OperatorConstant", name: local(hint), value };
}

/** Every fragment within `root`, inner ones first, without entering declarations. */
export function fragmentsOf(root: Code): Set<Code> {
  const found = new Set<Code>();
  const visit = (fragment: string | Code): void => {
    if (typeof fragment === "string" || found.has(fragment)) return;
    if (fragment.kind === "Sequence") fragment.parts.forEach(visit);
    if (fragment.kind === "OperatorConstant") visit(fragment.value);
    found.add(fragment);
  };
  visit(root);
  return found;
}

export function isEmpty(fragment: Code): boolean {
  if (fragment.kind !== "Sequence") return false;
  return fragment.parts.every((part) => (typeof part === "string" ? part.trim() === "" : isEmpty(part)));
}

function interleave(text: TemplateStringsArray, holes: readonly Hole[]): (string | Code)[] {
  return text.flatMap((piece, index) => [piece, ...fill(holes[index])]);
}

function fill(hole: Hole): (string | Code)[] {
  if (hole === false || hole === undefined) return [];
  if (typeof hole === "number") return [numberLiteral(hole)];
  if ("kind" in hole) return [hole];
  const lines = hole.map(fill).filter((parts) => parts.length > 0);
  return lines.flatMap((parts, index) => (index === 0 ? parts : ["\n", ...parts]));
}

export function numberLiteral(value: number | bigint): Code {
  const text = typeof value === "bigint" ? `${value}n` : Object.is(value, -0) ? "-0" : String(value);
  return { kind: "Sequence", parts: [text], loose: text.startsWith("-") };
}

function separate(items: readonly Code[], separator: string): (string | Code)[] {
  return items.flatMap((item, index) => (index === 0 ? [item] : [separator, item]));
}

const looseness = new WeakMap<TemplateStringsArray, boolean>();

/** Tight means names, member accesses and calls alone. Anything else may get parentheses, which prettier drops if idle. */
function isLoose(text: TemplateStringsArray): boolean {
  let loose = looseness.get(text);
  if (loose === undefined) {
    let outline = text
      .join("x")
      .trim()
      .replace(/"[^"]*"/g, "x");
    for (let last = ""; last !== outline;) [last, outline] = [outline, outline.replace(/\([^()]*\)|\[[^[\]]*\]/g, "")];
    loose = !/^[\w$.]*$/.test(outline);
    looseness.set(text, loose);
  }
  return loose;
}
