import type { Clock } from "../../../job/host.ts";

/** Does some work again and again, with a pause before each time, until it fails or the result is called. */
export function repeat(
  clock: Clock,
  millis: number,
  work: () => Promise<void>,
  fail: (failure: unknown) => void,
): () => void {
  let cancel: (() => void) | undefined;
  let stopped = false;
  const run = (): void => void work().then(schedule, (failure: unknown) => stopped || fail(failure));
  const schedule = (): void => {
    if (!stopped) cancel = clock.schedule(clock.now() + millis, run);
  };
  schedule();
  return () => {
    stopped = true;
    cancel?.();
  };
}
