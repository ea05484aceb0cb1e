// Loading the command's chunks takes longer than compiling most scripts does. So the build joins the chunks that every
// run needs into one script, and saves V8's bytecode for it, which Node.js 20 cannot do for a module. Another version
// of V8 ignores the bytecode and reads the text.
import { spawnSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";

/** What `sqlc run` loads for a script over files. */
const STARTING = ["cli.ts", "compiler/commands/run.ts", "runtime/node/index.ts"];

/** Running these makes bytecode of the functions that most scripts need. */
const REHEARSED = ["top-products", "click-sessions", "sales-report"];

/** `outputs` are those of esbuild's metafile. */
export async function cacheStartUp(command, outputs) {
  const folder = dirname(command);
  const core = startingChunks(outputs);
  const { code, required } = await joinChunks(core);
  writeFileSync(join(folder, "core.script"), `(function (require, module, moduleUrl) { "use strict"; ${code}\n})`);
  writeFileSync(join(folder, "core.js"), loaderOf(required));
  for (const path of Object.keys(outputs)) {
    if (core.includes(path)) rmSync(path);
    else writeFileSync(path, importingFromCore(readFileSync(path, "utf8"), core));
  }
  for (const name of REHEARSED) {
    const args = [command, "run", `fixtures/examples/${name}/${name}.sql`];
    spawnSync(process.execPath, args, { env: { ...process.env, SQLC_SAVE_BYTECODE: "1" } });
  }
}

function startingChunks(outputs) {
  const entries = Object.keys(outputs).filter((path) => STARTING.includes(outputs[path].entryPoint));
  const reached = new Set(entries);
  for (const importer of reached)
    for (const { path, kind, external } of outputs[importer].imports)
      if (kind === "import-statement" && !external) reached.add(path);
  return [...reached].filter((path) => !entries.includes(path));
}

/** CommonJS whose export `chunks` has the exports of each, and the specifiers that it needs as it starts. */
async function joinChunks(paths) {
  const { build } = await import("esbuild");
  const required = new Set();
  const keepOthersOut = ({ path, kind }) => {
    if (paths.some((chunk) => basename(chunk) === basename(path))) return undefined;
    if (kind !== "dynamic-import") required.add(path);
    return { external: true };
  };
  const imports = paths.map((path, index) => `import * as chunk${index} from "./${path}";`);
  const { outputFiles } = await build({
    stdin: {
      contents: `${imports.join("")} export const chunks = [${paths.map((_, index) => `chunk${index}`).join()}];`,
      resolveDir: ".",
    },
    bundle: true,
    write: false,
    platform: "node",
    format: "cjs",
    define: { "import.meta.url": "moduleUrl" },
    supported: { "dynamic-import": false },
    plugins: [{ name: "chunks only", setup: (hooks) => hooks.onResolve({ filter: /./ }, keepOthersOut) }],
    logLevel: "warning",
  });
  return { code: outputFiles[0].text, required: [...required] };
}

/** esbuild has made each `import()` a promise of what `require` gives, so that is a thenable for a lazy import. */
function loaderOf(required) {
  return `import { createRequire } from "node:module";

const require = createRequire(import.meta.url);
const { existsSync, readFileSync, writeFileSync } = require("node:fs");
const { Script } = require("node:vm");

const required = ${JSON.stringify(required)};
const load = (name) => (required.includes(name) ? require(name) : { then: (...settle) => import(name).then(...settle) });
const [text, bytecode] = ["core.script", "core.bytecode"].map((name) => new URL(name, import.meta.url));
const cachedData = existsSync(bytecode) ? readFileSync(bytecode) : undefined;
const script = new Script(readFileSync(text, "utf8"), { filename: text.href, cachedData });
if (process.env.SQLC_SAVE_BYTECODE) process.on("exit", () => writeFileSync(bytecode, script.createCachedData()));
const module = {};
script.runInThisContext()(load, module, import.meta.url);

export const { chunks } = module.exports;
`;
}

function importingFromCore(text, core) {
  const names = core.map((path) => basename(path));
  const rewritten = text.replace(/^import (?:(\{[^}]*\}) from )?"\.\/(.*)";\n/gm, (statement, bindings, name) => {
    if (!names.includes(name)) return statement;
    return bindings ? `const ${bindings.replaceAll(" as ", ": ")} = coreChunks[${names.indexOf(name)}];\n` : "";
  });
  return rewritten === text ? text : `${rewritten}import { chunks as coreChunks } from "./core.js";\n`;
}
