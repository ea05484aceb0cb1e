// The entry point of the worker threads of `sqlc run`. It is bundled on its own, without the compiler.
import { serveWorker, startedWith } from "../../runtime/node/threads/serve.ts";
import { linkPipeline, type StrippedPipeline } from "./load-pipeline.ts";

const given = startedWith();
if (given) serveWorker(await linkPipeline(given.data as StrippedPipeline), given);
