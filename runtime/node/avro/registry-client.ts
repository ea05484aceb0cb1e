import type { RequestOptions } from "node:https";
import { expandVariables } from "../../connectors/variables.ts";
import type { Host } from "../../job/host.ts";
import { JobError } from "../../job/job-error.ts";
import type { OperatorContext } from "../../job/operator.ts";
import { printable, quoted } from "../../job/printable.ts";
import { at } from "../../types/at.ts";
import { identityIn, trustedIn } from "../kafka/client/key-stores.ts";
import { codeOf, isNetworkFailure } from "../servers/causes.ts";
import { parseHttpUrl, sendHttp, Unavailable, urlBelow } from "../servers/http.ts";
import { readOptionFile } from "../servers/option-file.ts";
import { retry, stillTrying } from "../servers/retry.ts";

/** Any text but the prefix may hold `${NAME}`. */
export interface RegistrySpec {
  /** Of the format's options. */
  readonly prefix: string;
  /** One address, or several with commas between. */
  readonly url: string;
  /** `user:password`. */
  readonly userInfo?: string;
  readonly token?: string;
  readonly truststore?: string;
  readonly truststorePassword?: string;
  readonly keystore?: string;
  readonly keystorePassword?: string;
  readonly retryMillis?: number;
}

export interface Reply {
  readonly status: number;
  readonly body: Readonly<Record<string, unknown>>;
}

const RETRY_MILLIS = 60_000;
const LIMITS = { limitMillis: 15_000, limitMegabytes: 16 };
const MEDIA_TYPE = "application/vnd.schemaregistry.v1+json";

/** Sends requests to a registry. Its messages name the server, and never a password or a token. */
export class RegistryClient {
  readonly label: string;
  readonly #host: Host;
  readonly #spec: RegistrySpec;
  readonly #urls: readonly URL[];
  readonly #tls: RequestOptions;
  readonly #closed = new AbortController();
  #failures = 0;

  constructor(context: OperatorContext, spec: RegistrySpec) {
    this.#host = context.host;
    this.#spec = spec;
    this.#urls = expandVariables(spec.url, context.host)
      .split(/,\s*(?=https?:)/)
      .map((text) => parseUrl(text.trim(), spec.prefix));
    this.#tls = { ca: this.#readStore("truststore", trustedIn), ...this.#readStore("keystore", identityIn) };
    this.label = `the schema registry at ${this.#urls.map(({ origin }) => origin).join(", ")}`;
    context.on({ close: () => this.#closed.abort() });
  }

  /** A POST if there is a body. Every request of the registry's that we make can safely be repeated. */
  async request(path: string, body?: object): Promise<Reply> {
    const { retryMillis = RETRY_MILLIS } = this.#spec;
    const problem = (failure: unknown): string =>
      `cannot reach ${this.label}: ${failure instanceof Error ? printable(failure.message || codeOf(failure)) : ""}`;
    try {
      return await retry(() => this.#attempt(path, body), {
        patience: (failure) => (failure instanceof Unavailable || isNetworkFailure(failure) ? retryMillis : 0),
        lasting: (failure, patience) => this.#host.warn(stillTrying(problem(failure), patience)),
        signal: this.#closed.signal,
      });
    } catch (failure) {
      throw failure instanceof JobError ? failure : new JobError(problem(failure));
    }
  }

  /** `action` completes "would not". */
  refusal(action: string, { status, body: { message } }: Reply): JobError {
    const { prefix } = this.#spec;
    const problem = `${this.label} would not ${action}: HTTP ${status}`;
    // What a server says of credentials may quote them.
    if (status === 401 || status === 403)
      return new JobError(problem, { hint: `check '${prefix}basic-auth.user-info' or '${prefix}bearer-auth.token'` });
    return new JobError(typeof message === "string" ? `${problem}, ${quoted(message, 500)}` : problem);
  }

  async #attempt(path: string, body: object | undefined): Promise<Reply> {
    const base = at(this.#urls, this.#failures % this.#urls.length);
    const options = {
      ...this.#tls,
      ...LIMITS,
      body,
      method: body ? "POST" : "GET",
      headers: this.#headers(base),
      signal: this.#closed.signal,
    };
    try {
      const { status, text } = await sendHttp(urlBelow(base, path), options);
      if (status >= 500 || status === 429 || status === 408) throw new Unavailable(`HTTP ${status}`);
      return { status, body: parseBody(text) };
    } catch (failure) {
      this.#failures++;
      throw failure;
    }
  }

  #headers({ username, password }: URL): Record<string, string> {
    const token = this.#expand(this.#spec.token);
    const userInfo = this.#expand(this.#spec.userInfo) ?? (username && decodeURIComponent(`${username}:${password}`));
    const authorization = token ? `Bearer ${token}` : userInfo && `Basic ${Buffer.from(userInfo).toString("base64")}`;
    return { accept: MEDIA_TYPE, "content-type": MEDIA_TYPE, ...(authorization && { authorization }) };
  }

  #readStore<Contents>(
    kind: "truststore" | "keystore",
    read: (store: Buffer, password?: string) => Contents,
  ): Contents | undefined {
    const location = this.#spec[kind];
    if (location === undefined) return undefined;
    const [store, password] = [readOptionFile(location, this.#host), this.#expand(this.#spec[`${kind}Password`])];
    try {
      return read(store, password);
    } catch (cause) {
      const reason = cause instanceof Error ? cause.message : String(cause);
      throw new JobError(`cannot read the file of '${this.#spec.prefix}ssl.${kind}.location': ${reason}`, { cause });
    }
  }

  #expand(text: string | undefined): string | undefined {
    return text && expandVariables(text, this.#host);
  }
}

function parseUrl(text: string, prefix: string): URL {
  const url = parseHttpUrl(text);
  if (url) return url;
  throw new JobError(`the option '${prefix}url' must be an address that starts with http:// or https://`);
}

/** A proxy's error page is not JSON, and its status says enough. */
function parseBody(text: string): Reply["body"] {
  try {
    return { ...JSON.parse(text) };
  } catch {
    return {};
  }
}
