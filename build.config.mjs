// Builds the package into dist/. `--install` is for npm's `prepare`; `--quick` skips the type checker's output.
import { execFileSync, execSync } from "node:child_process";
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { cacheStartUp } from "./code-cache.config.mjs";

const GRAMMAR = "compiler/syntax/grammar";
const PARSER = "compiler/syntax/parser.generated.js";
const START_RULES = ["Script", "Expression", "Type", "Identifier"];

/** `npm install --global git+...` runs `prepare` without the development dependencies that it needs. */
function installBuildTools() {
  if (existsSync("node_modules/peggy") && existsSync("node_modules/typescript")) return;
  const env = { ...process.env, npm_config_global: "false", npm_config_location: "project" };
  execSync("npm install --include=dev --ignore-scripts --no-save --prefix .", { stdio: "inherit", env });
}

/** The grammar is a file for each area of SQL. The first, `script.peggy`, has the code that all of them use. */
async function generateParser() {
  const { default: peggy } = await import("peggy");
  const others = readdirSync(GRAMMAR).filter((name) => name.endsWith(".peggy") && name !== "script.peggy");
  const files = ["script.peggy", ...others.sort()].map((name) => join(GRAMMAR, name));
  const sources = files.map((source) => ({ source, text: readFileSync(source, "utf8") }));
  try {
    writeFileSync(PARSER, peggy.generate(sources, { output: "source", format: "es", allowedStartRules: START_RULES }));
  } catch (failure) {
    throw typeof failure.format === "function" ? failure.format(sources) : failure;
  }
}

/** Members marked `@internal` are left out of the declarations, so that no program can come to depend on them. */
function compileModules() {
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "--stripInternal"], { stdio: "inherit" });
  // The parser is JavaScript, which `tsc` neither copies nor points at the compiled modules.
  const parser = readFileSync(PARSER, "utf8").replace(/^(import .*)\.ts";$/gm, '$1.js";');
  writeFileSync(join("dist", PARSER), parser);
}

/** The command is bundled because loading its hundreds of modules one by one would take longer than most runs. */
async function bundleCommand() {
  const { build } = await import("esbuild");
  const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));
  const options = {
    outdir: "dist/bin",
    bundle: true,
    splitting: true,
    platform: "node",
    format: "esm",
    target: "node20",
    external: Object.keys(dependencies).filter((name) => !["yargs", "get-east-asian-width"].includes(name)),
    logLevel: "warning",
  };
  const { metafile } = await build({ ...options, entryPoints: { sqlc: "cli.ts" }, metafile: true });
  // A worker thread has chunks of its own, so that it does not load the compiler with the command's.
  await build({ ...options, entryPoints: { thread: "compiler/script/thread.ts" }, chunkNames: "thread-[name]-[hash]" });
  chmodSync("dist/bin/sqlc.js", 0o755);
  await cacheStartUp("dist/bin/sqlc.js", metafile.outputs);
}

if (process.argv.includes("--install")) installBuildTools();
const quick = process.argv.includes("--quick");
rmSync(quick ? "dist/bin" : "dist", { recursive: true, force: true });
await generateParser();
if (!quick) compileModules();
await bundleCommand();
