import type { RowKind } from "../../runtime/job/changes.ts";
import { backOff } from "./back-off.ts";
import { isList, memberOf, type Json } from "./exact-json.ts";
import type { Gateway } from "./gateway.ts";

/** Flink's settings. Those given with a statement override the session's, for that statement alone. */
export type Configuration = Readonly<Record<string, string>>;

export interface ResultRow {
  readonly kind: RowKind;
  readonly fields: readonly Json[];
}

/** In the order of `RowKind`. */
const KINDS = ["INSERT", "UPDATE_BEFORE", "UPDATE_AFTER", "DELETE"];

/** A catalog and settings on the gateway. It runs one statement at a time, and is kept alive until it is closed. */
export class GatewaySession {
  readonly #gateway: Gateway;
  readonly #path: string;
  readonly #heartbeat: NodeJS.Timeout;
  #turn: Promise<unknown> = Promise.resolve();

  static async open(gateway: Gateway): Promise<GatewaySession> {
    const reply = await gateway.request("POST", "/sessions", { sessionName: "sqlc" });
    return new GatewaySession(gateway, gateway.textIn(reply, "sessionHandle"));
  }

  private constructor(gateway: Gateway, handle: string) {
    this.#gateway = gateway;
    this.#path = `/sessions/${encodeURIComponent(handle)}`;
    const beat = (): void => void this.#attempt("POST", `${this.#path}/heartbeat`);
    this.#heartbeat = setInterval(beat, gateway.limits.heartbeatMillis).unref();
  }

  /** Runs a statement, and gives its rows a page at a time. The signal ends it early. Its operation is always closed. */
  async *pages(statement: string, executionConfig: Configuration, signal?: AbortSignal): AsyncGenerator<ResultRow[]> {
    const gateway = this.#gateway;
    // If the reply to this is lost, the statement may be running, so it is never sent twice. A page can be asked for again.
    const accepted = await gateway.request("POST", `${this.#path}/statements`, { statement, executionConfig });
    const operation = `${this.#path}/operations/${encodeURIComponent(gateway.textIn(accepted, "operationHandle"))}`;
    try {
      for (let token = "0", misses = 0; !signal?.aborted;) {
        const page = await gateway.insist(`${operation}/result/${token}?rowFormat=JSON`, signal);
        const type = gateway.textIn(page, "resultType");
        const rows = type === "NOT_READY" ? [] : this.#rowsIn(page);
        if (rows.length > 0) yield rows;
        if (type === "EOS") return;
        token = this.#nextToken(page);
        if (rows.length > 0) misses = 0;
        else await backOff(misses++, signal);
      }
    } catch (failure) {
      if (!signal?.aborted) throw failure;
    } finally {
      await this.#attempt("DELETE", `${operation}/close`);
    }
  }

  /** Runs a statement whose result is small. Calls take turns here, since to wait at the gateway would block one of its threads. */
  execute(statement: string, configuration: Configuration, signal?: AbortSignal): Promise<ResultRow["fields"][]> {
    const result = this.#turn.then(async () => {
      const rows: ResultRow["fields"][] = [];
      for await (const page of this.pages(statement, configuration, signal))
        for (const { fields } of page) rows.push(fields);
      return rows;
    });
    this.#turn = result.catch(() => {});
    return result;
  }

  async close(): Promise<void> {
    clearInterval(this.#heartbeat);
    await this.#attempt("DELETE", this.#path);
  }

  /** If a heartbeat is missed, the next request will tell. What cannot be closed, the gateway closes once it is idle. */
  async #attempt(method: "POST" | "DELETE", path: string): Promise<void> {
    await this.#gateway.request(method, path).catch(() => {});
  }

  #rowsIn(page: Json): ResultRow[] {
    const rows = memberOf(memberOf(page, "results"), "data");
    if (!isList(rows)) throw this.#gateway.strangeReply("has no rows");
    return rows.map((row) => {
      const [kind, fields] = [KINDS.indexOf(this.#gateway.textIn(row, "kind")), memberOf(row, "fields")];
      if (kind < 0 || !isList(fields)) throw this.#gateway.strangeReply("has a malformed row");
      return { kind: kind as RowKind, fields };
    });
  }

  /** The rest of the link is wrong behind a proxy that adds a prefix. */
  #nextToken(page: Json): string {
    const token = /\/result\/(\d{1,19})(?:\?|$)/.exec(this.#gateway.textIn(page, "nextResultUri"))?.[1];
    if (token === undefined) throw this.#gateway.strangeReply("does not lead to a next page");
    return token;
  }
}
