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

  /** Puts the placeholders back. A certificate can be longer than a regular expression may be, so none is used. */
  hide(text: string): string {
    const folded = foldCase(text);
    const found = [...this.#names]
      .flatMap(([spelling, name]) =>
        placesOf(spelling, folded).map((start) => ({ start, end: start + spelling.length, name })),
      )
      .sort((a, b) => a.start - b.start || b.end - a.end);
    let [shown, position] = ["", 0];
    for (const { start, end, name } of found) {
      if (end <= position) continue;
      shown += `${text.slice(position, start)}\${${name}}`;
      position = end;
    }
    return shown + text.slice(position);
  }

  /** A value may come back as itself, or as SQL, JSON, a form or a URL spells it. */
  #note(name: string, value: string): void {
    const inForm = new URLSearchParams({ "": value }).toString().slice(1);
    const escaped = [
      value.replaceAll("'", "''"),
      JSON.stringify(value).slice(1, -1),
      inForm,
      inForm.replaceAll("+", "%20"),
    ];
    for (const spelling of [value, value.trim(), ...escaped])
      if (spelling.trim() !== "") this.#names.set(foldCase(spelling), name);
  }
}

/** Each character keeps its place. In lower case, İ would become two, and Σ would depend on its neighbours. */
function foldCase(text: string): string {
  return text.replaceAll("İ", "i").toLowerCase().replaceAll("ς", "σ");
}

function placesOf(spelling: string, text: string): number[] {
  const { length } = spelling;
  const places: number[] = [];
  for (let start = text.indexOf(spelling); start >= 0; start = text.indexOf(spelling, start + length)) {
    const isInWord = /\w/.test(text.charAt(start - 1) + text.charAt(start + length));
    if (length >= DISTINCTIVE_LENGTH || !isInWord) places.push(start);
  }
  return places;
}
