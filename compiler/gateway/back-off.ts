import { setTimeout as sleep } from "node:timers/promises";

const FIRST_MILLIS = 10;
const LONGEST_MILLIS = 1000;
/** A result is thus seen at most this share of its wait too late. */
const GROWTH = 0.25;

/** The pause before asking again, after `misses` answers that held nothing new. A signal cuts it short. */
export async function backOff(misses: number, signal?: AbortSignal): Promise<void> {
  const millis = Math.min(FIRST_MILLIS * (1 + GROWTH) ** misses, LONGEST_MILLIS);
  await sleep(millis, undefined, { signal }).catch(() => {});
}
