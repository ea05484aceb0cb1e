import { JobError } from "../job/job-error.ts";

/** Where an expression that can fail was written: `price / quantity (orders.sql:12)`. A committed pipeline omits the line. */
export type Site = string;

/** What a function throws for a value that it has no answer for. `problem` names the value. */
export function failure(site: Site, problem: string, hint?: string): JobError {
  return new JobError(`${problem} in ${site}`, hint === undefined ? {} : { hint });
}
