import { once } from "node:events";
import { createServer } from "node:http";
import { JobError } from "../../job/job-error.ts";
import type { Job } from "../../job/job.ts";
import type { Log } from "../log.ts";
import { systemReason } from "../system-reason.ts";
import { metricsText } from "./metrics.ts";

/** Serves `/metrics` and `/health`. Returns what stops it. */
export async function serveMetrics(
  address: { readonly port: number; readonly host: string },
  jobs: readonly Job[],
  log: Log,
): Promise<() => void> {
  const answer = async (path: string | undefined): Promise<[status: number, body: string]> => {
    if (path === "/metrics") return [200, await metricsText(jobs, Date.now())];
    if (path !== "/health") return [404, "try /metrics or /health\n"];
    const statuses = jobs.map(({ status }) => status).filter((status) => status !== "finished");
    const trouble = jobs.length === 0 ? "starting" : statuses.find((status) => status !== "running");
    return trouble === undefined ? [200, "ok\n"] : [503, `${trouble}\n`];
  };
  const server = createServer(({ url }, response) => {
    void answer(url?.split("?")[0]).then(([status, body]) =>
      response.writeHead(status, { "content-type": "text/plain; version=0.0.4; charset=utf-8" }).end(body),
    );
  });
  await once(server.listen(address.port, address.host), "listening").catch((failure: unknown) => {
    throw new JobError(`cannot serve metrics on ${address.host}:${address.port}: ${systemReason(failure)}`);
  });
  const bound = server.address();
  if (typeof bound === "object") log("info", `serving metrics at http://${address.host}:${bound?.port}/metrics`);
  return () => server.close().closeAllConnections();
}
