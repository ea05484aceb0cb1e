// V8 takes longer to read the compiler than the compiler takes to compile most scripts. So the build saves V8's
// bytecode for the command's largest chunk. Node.js 20 can do that only for scripts, so the chunk becomes a script
// behind a small module that imports and exports for it. Another version of V8 ignores the bytecode and reads the text.
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";

/** Compiling these makes bytecode of the functions that most scripts need. */
const REHEARSED = ["top-products", "click-sessions", "sales-report"];

/** `outputs` are those of esbuild's metafile. */
export async function cacheLargestChunk(command, outputs) {
  const { transform } = await import("esbuild");
  const [[path, chunk]] = Object.entries(outputs).sort(([, a], [, b]) => b.bytes - a.bytes);
  const { code } = await transform(readFileSync(path, "utf8"), {
    format: "cjs",
    define: { "import.meta.url": "moduleUrl" },
    supported: { "dynamic-import": false },
  });
  writeFileSync(`${path}.script`, `(function (require, module, moduleUrl) { "use strict"; ${code}\n})`);
  writeFileSync(path, loaderOf(basename(path), chunk));
  for (const name of REHEARSED) {
    const args = [command, "run", `fixtures/examples/${name}/${name}.sql`];
    spawnSync(process.execPath, args, { env: { ...process.env, SQLC_SAVE_BYTECODE: "1" } });
  }
}

/** esbuild has made each `import()` a promise of what `require` gives, so that is a thenable for a lazy import. */
function loaderOf(name, { imports, exports }) {
  const eager = imports.filter(({ kind }) => kind === "import-statement");
  const specifiers = [...new Set(eager.map(({ path, external }) => (external ? path : `./${basename(path)}`)))];
  return `import { existsSync as exists$, readFileSync as read$, writeFileSync as write$ } from "node:fs";
import { Script as Script$ } from "node:vm";
${specifiers.map((specifier, index) => `import * as $${index} from "${specifier}";`).join("\n")}

function load$() {
  const linked = { ${specifiers.map((specifier, index) => `"${specifier}": { ...$${index} }`).join(", ")} };
  const require = (specifier) => linked[specifier] ?? { then: (...settle) => import(specifier).then(...settle) };
  const [text, bytecode] = ["script", "bytecode"].map((ending) => new URL("./${name}." + ending, import.meta.url));
  const cachedData = exists$(bytecode) ? read$(bytecode) : undefined;
  const script = new Script$(read$(text, "utf8"), { filename: text.href, cachedData });
  if (process.env.SQLC_SAVE_BYTECODE) process.on("exit", () => write$(bytecode, script.createCachedData()));
  const module = {};
  script.runInThisContext()(require, module, import.meta.url);
  return module.exports;
}

export const { ${exports.join(", ")} } = load$();
`;
}
