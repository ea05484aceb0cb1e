import type { Code, Declaration, Import, Local, UserExport } from "./code.ts";
import { namer, variableHint } from "./names.ts";

/** A fragment with its nesting resolved. Only the names are still to be chosen. */
type Token = string | { readonly kind: "Verbatim"; readonly text: string } | Import | Local | Declaration;

/** A top-level declaration, standing for every declaration equal to it. */
interface Unit {
  readonly index: number;
  readonly hint: string;
  readonly exported: boolean;
  readonly imported: UserExport | undefined;
  readonly tokens: readonly Token[];
}

export interface RenderOptions {
  /** Gives the specifier by which the module imports a user's file. */
  readonly locate?: (file: string) => string;
  /** Whether people will keep the module, and review its changes. */
  readonly committed?: boolean | undefined;
}

/** Writes a module: its imports, then each declaration after those that it uses, then `body`. */
export function renderModule(body: Code, { locate = (file) => file, committed = false }: RenderOptions = {}): string {
  const bodyTokens = tokenise(body, committed);
  const unitOf = gatherDeclarations(bodyTokens, committed);
  const units = [...new Set(unitOf.values())];
  const sections = [...units.filter((unit) => !unit.imported).map((unit) => unit.tokens), bodyTokens];
  const imports = sections.flat().filter((token) => typeof token !== "string" && token.kind === "Import");

  const globals = new Set(imports.map(({ name }) => name));
  const written = writtenNames(sections.flat());
  const nameGlobal = namer((name) => globals.has(name) || written.has(name));
  const exports = units.map(({ hint, exported }) => (exported ? nameGlobal(hint) : undefined));
  const names = units.map(({ hint }, index) => exports[index] ?? nameGlobal(hint));
  for (const name of names) globals.add(name);

  const nameOf = (declaration: Declaration): string => names[unitOf.get(declaration)?.index ?? -1] ?? "";
  const texts = sections.map((tokens) => renderSection(tokens, nameOf, globals));
  const userImports = units.flatMap(({ imported, index }): Import | [] => {
    if (imported === undefined) return [];
    const name = imported.name === names[index] ? imported.name : `${imported.name} as ${names[index]}`;
    return { kind: "Import", module: locate(imported.file), name, typeOnly: false };
  });
  const heading = [imports, userImports]
    .filter((group) => group.length > 0)
    .map(renderImports)
    .join("\n");
  return `${[heading, ...texts].filter((text) => text !== "").join("\n\n")}\n`;
}

/** Whether two fragments are the same code. */
export function sameCode(left: Code, right: Code): boolean {
  if (left === right) return true;
  const same = (a: Token, b: Token | undefined): boolean =>
    a === b || (b !== undefined && textOf(a) !== undefined && textOf(a) === textOf(b));
  const [ours, theirs] = [tokenise(left), tokenise(right)];
  return ours.length === theirs.length && ours.every((token, index) => same(token, theirs[index]));
}

function textOf(token: Token): string | undefined {
  if (typeof token === "string") return token;
  if (token.kind === "Verbatim") return token.text;
  return token.kind === "Import" ? token.name : undefined;
}

function tokenise(root: Code, committed = false): Token[] {
  const tokens: Token[] = [];
  const pending: (string | Code)[] = [root];
  for (let part = pending.pop(); part !== undefined; part = pending.pop()) {
    if (typeof part === "string") {
      if (part !== "") tokens.push(part);
    } else if (part.kind === "Sequence") {
      if (part.loose) tokens.push("(");
      if (part.loose) pending.push(")");
      for (const inner of part.parts.toReversed()) pending.push(inner);
    } else if (committed && part.kind === "Verbatim" && part.lasting !== undefined) {
      tokens.push({ kind: "Verbatim", text: part.lasting });
    } else {
      tokens.push(part.kind === "OperatorConstant" ? part.name : part);
    }
  }
  return tokens;
}

/** Finds the declarations that `tokens` need, dependencies first, and maps equal ones to one unit. */
function gatherDeclarations(tokens: readonly Token[], committed: boolean): Map<Declaration, Unit> {
  const unitOf = new Map<Declaration, Unit>();
  const unitByText = new Map<string, Unit>();
  const entered = new Set<Declaration>();
  const visit = (token: Token): void => {
    if (typeof token === "string" || token.kind !== "Declaration" || entered.has(token)) return;
    entered.add(token);
    const body = tokenise(token.body(), committed);
    body.forEach(visit);
    const key = `${token.hint}\0${fingerprint(body, unitOf)}`;
    const unit = unitByText.get(key) ?? {
      index: unitByText.size,
      hint: token.hint,
      exported: token.exported === true,
      imported: token.imported,
      tokens: body,
    };
    unitByText.set(key, unit);
    unitOf.set(token, unit);
  };
  tokens.forEach(visit);
  return unitOf;
}

function fingerprint(tokens: readonly Token[], unitOf: ReadonlyMap<Declaration, Unit>): string {
  const locals = new Map<Local, number>();
  const spell = (token: Token): string | undefined => {
    if (typeof token !== "string" && token.kind === "Declaration") return `\0${unitOf.get(token)?.index ?? "self"}\0`;
    if (typeof token === "string" || token.kind !== "Local") return textOf(token);
    if (!locals.has(token)) locals.set(token, locals.size);
    return `\0local ${locals.get(token)}\0`;
  };
  return tokens.map(spell).join("");
}

/** The identifiers that templates' authors wrote out, which chosen names must avoid. Properties and strings do not count. */
function writtenNames(tokens: readonly Token[]): Set<string> {
  const pieces = new Set(tokens.filter((token) => typeof token === "string"));
  const text = [...pieces].map((piece) => piece.replace(/"[^"\n]*"|\/\/.*/g, "")).join(" ");
  return new Set(text.match(/(?<![\w$]|(?<!\.\.)\.)[A-Za-z_$][\w$]*/g));
}

function renderSection(
  tokens: readonly Token[],
  nameOf: (declaration: Declaration) => string,
  globals: ReadonlySet<string>,
): string {
  const written = writtenNames(tokens);
  const nameLocal = namer((name) => globals.has(name) || written.has(name));
  const locals = new Map<Local, string>();
  const spell = (token: Token): string | undefined => {
    if (typeof token !== "string" && token.kind === "Declaration") return nameOf(token);
    if (typeof token === "string" || token.kind !== "Local") return textOf(token);
    if (!locals.has(token)) locals.set(token, nameLocal(variableHint(token.hint)));
    return locals.get(token);
  };
  // A hole left empty must not leave its line behind, so templates cannot write blank lines.
  return tokens
    .map(spell)
    .join("")
    .replace(/\n\s*\n/g, "\n")
    .trim();
}

function renderImports(imports: readonly Import[]): string {
  const modules = [...new Set(imports.map(({ module }) => module))].sort();
  const lines = modules.map((module) => {
    const own = imports.filter((entry) => entry.module === module);
    const values = new Set(own.filter(({ typeOnly }) => !typeOnly).map(({ name }) => name));
    const types = new Set(own.filter(({ name }) => !values.has(name)).map(({ name }) => `type ${name}`));
    return `import { ${[...[...values].sort(), ...[...types].sort()].join(", ")} } from ${JSON.stringify(module)};`;
  });
  return lines.join("\n");
}
