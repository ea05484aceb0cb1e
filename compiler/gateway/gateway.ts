import { unescape } from "node:querystring";
import { JobError } from "../../runtime/job/job-error.ts";
import { printable } from "../../runtime/job/printable.ts";
import { causesOf, isNetworkFailure } from "../../runtime/node/servers/causes.ts";
import { sendHttp, Unavailable, urlBelow } from "../../runtime/node/servers/http.ts";
import { retry, stillTrying } from "../../runtime/node/servers/retry.ts";
import { systemReason } from "../../runtime/node/system-reason.ts";
import { isList, isObject, memberOf, parseExactJson, type Json } from "./exact-json.ts";
import { FlinkFailure } from "./flink-failure.ts";
import type { Secrets } from "./secrets.ts";

export const DEFAULT_LIMITS = {
  requestMillis: 60_000,
  /** For how long a request that can safely be repeated is. */
  retryMillis: 60_000,
  /** By default, the gateway closes a session that has been silent for ten minutes. */
  heartbeatMillis: 15_000,
  /** A page holds up to 5,000 rows. */
  replyMegabytes: 256,
};

export type Limits = typeof DEFAULT_LIMITS;

/** What a proxy says while the gateway behind it is away. */
const PASSING_STATUSES = [408, 429, 502, 503, 504];

/** The REST API of a Flink SQL Gateway. Every request goes below the one address, whatever a reply may point to. */
export class Gateway {
  readonly label: string;
  readonly limits: Limits;
  readonly #address: URL;
  readonly #secrets: Secrets;
  readonly #warn: (message: string) => void;

  constructor(address: URL, secrets: Secrets, warn: (message: string) => void, limits = DEFAULT_LIMITS) {
    this.label = `the gateway at ${address.origin}`;
    this.limits = limits;
    this.#address = address;
    this.#secrets = secrets;
    this.#warn = warn;
  }

  /** Sends a request once. It throws `FlinkFailure` if Flink says no, and `JobError` if something else goes wrong. */
  request(method: "GET" | "POST" | "DELETE", path: string, body?: object): Promise<Json> {
    return this.#explaining(this.#send(method, path, body));
  }

  /** A GET that is repeated while the network is down. */
  insist(path: string, signal?: AbortSignal): Promise<Json> {
    const reply = retry(() => this.#send("GET", path), {
      patience: (failure) =>
        failure instanceof Unavailable || isNetworkFailure(failure) ? this.limits.retryMillis : 0,
      lasting: (failure, patience) => this.#warn(stillTrying(this.#problem(failure), patience)),
      signal,
    });
    return this.#explaining(reply);
  }

  /** Some text that a reply must have. */
  textIn(reply: Json | undefined, key: string): string {
    const text = memberOf(reply, key);
    if (typeof text !== "string") throw this.strangeReply(`has no ${key}`);
    return text;
  }

  strangeReply(fault: string): JobError {
    return new JobError(`${this.label} gave a reply that ${fault}`, {
      hint: "it must be the REST address of Flink's SQL Gateway, whose usual port is 8083, and not the JobManager's",
    });
  }

  async #send(method: string, path: string, body?: object): Promise<Json> {
    const { username, password } = this.#address;
    const { status, text } = await sendHttp(urlBelow(this.#address, `/v2${path}`), {
      method,
      body,
      headers: { accept: "application/json", "content-type": "application/json" },
      auth: username || password ? unescape(`${username}:${password}`) : undefined,
      limitMillis: this.limits.requestMillis,
      limitMegabytes: this.limits.replyMegabytes,
    });
    if (PASSING_STATUSES.includes(status)) throw new Unavailable(`HTTP ${status}`);
    if (status === 401 || status === 403) {
      const hint = "give a proxy's user and password in the address, as in https://user:password@host";
      throw new JobError(`${this.label} refused the request: HTTP ${status}`, { hint });
    }
    const reply = parseExactJson(text);
    if (status === 200 && isObject(reply)) return reply;
    const errors = memberOf(reply, "errors");
    const trace = isList(errors) && status !== 404 ? errors.at(-1) : undefined;
    if (typeof trace === "string") throw new FlinkFailure(trace, this.#secrets);
    throw this.strangeReply(status === 200 ? "is not a JSON object" : `has the status ${status}`);
  }

  async #explaining(reply: Promise<Json>): Promise<Json> {
    try {
      return await reply;
    } catch (failure) {
      throw failure instanceof JobError || failure instanceof FlinkFailure
        ? failure
        : new JobError(this.#problem(failure));
    }
  }

  #problem(failure: unknown): string {
    return `cannot reach ${this.label}: ${printable(systemReason(causesOf(failure).at(-1)).trim())}`;
  }
}
