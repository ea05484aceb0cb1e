import type { Plugin } from "esbuild";
import { isBuiltin } from "node:module";
import { join, resolve } from "node:path";
import { at } from "../../runtime/types/at.ts";
import { RUNTIME_MODULE } from "../../templates/code/imports.ts";
import { sourceOf } from "../extensions/user-file.ts";
import { packageRoot } from "./package-root.ts";
import { blamingUserFiles, userSpecifiers } from "./user-modules.ts";

const ENTRY = `
import pipeline from "pipeline";
import { main } from "./runtime/node/main.ts";
await main(pipeline);
`;

/** How a built program starts, so that no other file is ever overwritten. */
export const BUNDLE_MARK = "#!/usr/bin/env node\n// Built by sqlc.";

/** Some connectors' libraries are CommonJS, and look for a `require`. */
const BANNER = `${BUNDLE_MARK} Do not edit.
import { createRequire as __createRequire } from "node:module";
const require = __createRequire(import.meta.url);`;

/**
 * esbuild makes every top-level constant a `var`, and V8 assumes that those of a module change. In a function it sees that
 * they do not, and folds constants and calls to them, which takes about 5% off a job.
 */
const IN_FUNCTION = { before: "await (async function () {", after: "})();" };

/** A function cannot hold an import statement, so Node's own modules are required. */
const requireBuiltins: Plugin = {
  name: "builtins",
  setup(build) {
    build.onResolve({ filter: /^(node:|[a-z_\d/]+$)/ }, ({ path, kind }) =>
      kind === "import-statement" && isBuiltin(path) ? { path, namespace: "builtin", sideEffects: false } : undefined,
    );
    build.onLoad({ filter: /./, namespace: "builtin" }, ({ path }) => ({
      contents: `module.exports = require(${JSON.stringify(path)});`,
    }));
  },
};

/** One ES module that runs the pipeline, with just the parts of the runtime that it reaches, and of the users' files. */
export async function bundlePipeline(code: string, folder = "."): Promise<string> {
  const { build } = await import("esbuild");
  const root = packageRoot();
  const building = build({
    stdin: { contents: ENTRY, resolveDir: root, loader: "ts", sourcefile: "main" },
    // The names that CommonJS modules get are relative to this, so they are the same on any machine.
    absWorkingDir: root,
    bundle: true,
    write: false,
    platform: "node",
    format: "esm",
    target: "node20",
    tsconfigRaw: {},
    // Names are kept, for stack traces.
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 200,
    banner: { js: `${BANNER}\n${IN_FUNCTION.before}` },
    footer: { js: IN_FUNCTION.after },
    logLevel: "silent",
    plugins: [requireBuiltins, supply(code, root, folder)],
  });
  const { outputFiles } = await blamingUserFiles(building);
  return at(outputFiles, 0).text;
}

/** Serves the pipeline from memory, and the runtime from this package whatever is installed beside the script. */
function supply(code: string, root: string, folder: string): Plugin {
  const userFiles = new Map(userSpecifiers(code).map((path) => [path, sourceOf(resolve(folder, path))]));
  return {
    name: "sqlc",
    setup(build) {
      build.onResolve({ filter: /^pipeline$/ }, () => ({ path: "pipeline", namespace: "generated" }));
      // The Kafka library's compression reads a WebAssembly file from beside itself; this entry has it inline.
      build.onResolve({ filter: /^@platformatic\/wasm-utils$/ }, ({ path, kind, resolveDir }) =>
        build.resolve(`${path}/bundled`, { kind, resolveDir }),
      );
      build.onResolve({ filter: /^\./, namespace: "generated" }, ({ path }) => ({ path: userFiles.get(path) }));
      build.onLoad({ filter: /./, namespace: "generated" }, () => ({ contents: code, loader: "ts" }));
      build.onResolve({ filter: new RegExp(`^${RUNTIME_MODULE}$`), namespace: "generated" }, () => ({
        path: join(root, "runtime/node/for-programs.ts"),
        sideEffects: false,
      }));
      build.onResolve({ filter: new RegExp(`^${RUNTIME_MODULE}(/[a-z/]+)?$`) }, ({ path }) => ({
        path: join(root, "runtime", path.slice(RUNTIME_MODULE.length), "index.ts"),
        sideEffects: false,
      }));
    },
  };
}
