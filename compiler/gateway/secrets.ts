import type { Host } from "../../runtime/job/host.ts";

/** A value shorter than this would be found inside other words and numbers. */
const DISTINCTIVE_LENGTH = 4;

/** The values of the `${NAME}`s that have been filled in. Flink's messages may quote them, and ours must not. */
export class Secrets {
  /** Notes each value that is read from it. */
  readonly env: Host["env"];
  /** By each spelling of a value, in lower case. */
  readonly #names = new Map<string, string>();

  constructor(env: Host["env"]) {
    this.env = new Proxy(env, {
      get: (_, name: string) => {
        this.#note(name, env[name] ?? "");
        return env[name];
      },
    });
  }

  /** Puts the placeholders back. */
  hide(text: string): string {
    if (this.#names.size === 0) return text;
    const patterns = [...this.#names.keys()]
      .sort((a, b) => b.length - a.length)
      .map((spelling) => {
        const literal = spelling.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
        return spelling.length < DISTINCTIVE_LENGTH ? `(?<!\\w)${literal}(?!\\w)` : literal;
      });
    const found = new RegExp(patterns.join("|"), "gi");
    return text.replace(found, (spelling) => `\${${this.#names.get(spelling.toLowerCase()) ?? "…"}}`);
  }

  /** A value may come back as itself, or as SQL, JSON or a URL spells it. */
  #note(name: string, value: string): void {
    const inUrl = new URLSearchParams({ "": value }).toString().slice(1);
    for (const spelling of [
      value,
      value.trim(),
      value.replaceAll("'", "''"),
      JSON.stringify(value).slice(1, -1),
      inUrl,
    ])
      if (spelling.trim() !== "") this.#names.set(spelling.toLowerCase(), name);
  }
}
