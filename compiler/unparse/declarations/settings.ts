import { parseOffset } from "../../../runtime/functions/temporal/zone.ts";
import type { JobOperation } from "../../analyze/operation.ts";
import type { Span } from "../../diagnostics/span.ts";
import { quoteString } from "../../syntax/respell.ts";
import type { Setting } from "../statement.ts";
import { optionText } from "../text/quoting.ts";

/** Follows what a script has set so far. */
export class ScriptSettings {
  readonly #current = new Map<string, string>();

  /** The statements that bring the settings to the job's. */
  changesFor({ configuration, span }: JobOperation): Setting[] {
    const wanted = [...configuration].filter(([key]) => !key.startsWith("sqlc."));
    const changes = [
      ...[...this.#current.keys()].filter((key) => !configuration.has(key)).map((key) => setting(key, undefined, span)),
      ...wanted.map(([key, option]) => setting(key, flinkValue(key, option.value.trim()), option.span)),
    ].filter(({ key, value }) => this.#current.get(key) !== value);
    for (const { key, value } of changes) {
      if (value === undefined) this.#current.delete(key);
      else this.#current.set(key, value);
    }
    return changes;
  }
}

export function setting(key: string, value: string | undefined, span: Span): Setting {
  const text = value === undefined ? `RESET ${quoteString(key)}` : `SET ${optionText({ key, value })}`;
  return { kind: "setting", text, span, key, value };
}

/** Whether the setting names a folder, which Flink takes only as a URI. */
export function namesFolder(key: string): boolean {
  return /^(?:execution\.checkpointing\.(?:savepoint-)?dir|state\.(?:check|save)points\.dir)$/.test(key);
}

function flinkValue(key: string, value: string): string {
  if (namesFolder(key) && value.startsWith("/")) return `file://${value}`;
  return key === "table.local-time-zone" ? zoneName(value) : value;
}

/** Flink takes an offset only as `GMT+08:00`. */
function zoneName(zone: string): string {
  const millis = /[+-]\d/.test(zone) ? parseOffset(zone) : null;
  if (millis === null) return zone;
  return millis === 0 ? "UTC" : `GMT${millis < 0 ? "-" : "+"}${new Date(Math.abs(millis)).toISOString().slice(11, 16)}`;
}
