import { JobError } from "../job/job-error.ts";

/** One end of a connection between threads. */
export type Port = InstanceType<typeof MessageChannel>["port1"];

type Methods<Api> = { [Name in keyof Api]: (...parameters: never[]) => unknown };

type Message =
  | { readonly call: number; readonly method: string; readonly parameters: readonly unknown[] }
  | { readonly answers: number; readonly result?: unknown; readonly failure?: Failure };

/** An error that is sent as it is would lose its class and its hint. */
interface Failure {
  readonly message: string;
  readonly hint: string | undefined;
  /** Missing for a `JobError`. */
  readonly stack: string | undefined;
}

/** Calls the methods that the other end of a port serves, and serves its own. Calls begin in the order in which they were made. */
export class Link<Theirs extends Methods<Theirs>> {
  readonly #port: Port;
  readonly #pending = new Map<number, { resolve(result: unknown): void; reject(failure: unknown): void }>();
  #calls = 0;
  #broken: { readonly cause: unknown } | undefined;

  constructor(port: Port, ours: object) {
    this.#port = port;
    port.on("message", (message: Message) => {
      if ("call" in message) return void this.#serve(ours, message);
      const pending = this.#pending.get(message.answers);
      this.#pending.delete(message.answers);
      if (message.failure) pending?.reject(revived(message.failure));
      else pending?.resolve(message.result);
    });
  }

  call<Name extends keyof Theirs & string>(
    method: Name,
    ...parameters: Parameters<Theirs[Name]>
  ): Promise<Awaited<ReturnType<Theirs[Name]>>> {
    return new Promise((resolve, reject) => {
      if (this.#broken) throw this.#broken.cause;
      const call = this.#calls++;
      this.#port.postMessage({ call, method, parameters });
      this.#pending.set(call, { resolve, reject });
    });
  }

  /** A call whose failure some later call will show. */
  tell<Name extends keyof Theirs & string>(method: Name, ...parameters: Parameters<Theirs[Name]>): void {
    this.call(method, ...parameters).catch(() => {});
  }

  /** Fails every call, now and later. */
  close(cause: unknown): void {
    this.#broken ??= { cause };
    for (const pending of this.#pending.values()) pending.reject(cause);
    this.#pending.clear();
    this.#port.close();
  }

  async #serve(ours: object, { call, method, parameters }: Extract<Message, { call: number }>): Promise<void> {
    try {
      const result: unknown = await Reflect.apply(Reflect.get(ours, method), ours, parameters);
      this.#port.postMessage({ answers: call, result });
    } catch (thrown) {
      this.#port.postMessage({ answers: call, failure: flattened(thrown) });
    }
  }
}

function flattened(thrown: unknown): Failure {
  if (thrown instanceof JobError) return { message: thrown.message, hint: thrown.hint, stack: undefined };
  const { message, stack = message } = thrown instanceof Error ? thrown : new Error(String(thrown));
  return { message, hint: undefined, stack };
}

function revived({ message, hint, stack }: Failure): Error {
  if (stack !== undefined) return Object.assign(new Error(message), { stack });
  return new JobError(message, hint === undefined ? {} : { hint });
}
