import type { Host } from "../job/host.ts";
import { JobError } from "../job/job-error.ts";

const VARIABLE = /\$\{([A-Za-z_]\w*)\}/g;

export function hasVariables(text: string): boolean {
  return text.search(VARIABLE) >= 0;
}

/** Puts the environment's value in the place of each `${NAME}` in a table option. */
export function expandVariables(text: string, { env }: Pick<Host, "env">): string {
  return text.replace(VARIABLE, (_, name: string) => {
    const value = Object.hasOwn(env, name) ? env[name] : undefined;
    if (value !== undefined) return value;
    throw new JobError(`a table option needs the environment variable ${name}, which is not set`);
  });
}
