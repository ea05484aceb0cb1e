// Drives real Apache Flink, embedded in one JVM, as the reference for results and for speed.
import { execFileSync, spawn } from "node:child_process";
import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const FLINK_VERSION = "2.2.0";

const LOOPBACK = {
  "rest.address": "127.0.0.1",
  "rest.bind-address": "127.0.0.1",
  "rest.bind-port": "0",
  "jobmanager.bind-host": "127.0.0.1",
  "taskmanager.bind-host": "127.0.0.1",
  "taskmanager.host": "127.0.0.1",
};

/** Flink's lib folder: $FLINK_HOME/lib, or conda-forge's build, installed on first use. */
export function flinkLib() {
  if (process.env.FLINK_HOME) return join(process.env.FLINK_HOME, "lib");
  const prefix = join(homedir(), ".cache", `flink-${FLINK_VERSION}`);
  if (!existsSync(join(prefix, "conda-meta"))) {
    mkdirSync(dirname(prefix), { recursive: true });
    const spec = `apache-flink-libraries=${FLINK_VERSION}`;
    execFileSync("micromamba", ["create", "-yq", "-p", prefix, "-c", "conda-forge", "--no-deps", spec], {
      stdio: "ignore",
    });
  }
  const jar = readdirSync(prefix, { recursive: true }).find((file) => /flink-dist-[^/]*\.jar$/.test(file));
  return join(prefix, dirname(jar));
}

/** Splits a script at semicolons outside quotes, comments and statement sets. */
export function splitStatements(script) {
  const tokens = script.match(/'(?:[^']|'')*'|`[^`]*`|--[^\n]*|\/\*[\s\S]*?\*\/|[^'`;/-]+|[\s\S]/g) ?? [];
  const statements = [];
  let current = "";
  for (const token of tokens) {
    if (token.startsWith("--")) continue;
    const insideSet = /\bSTATEMENT\s+SET\s+BEGIN\b/i.test(current) && !/;\s*END\s*$/i.test(current);
    if (token !== ";" || insideSet) current += token;
    else [statements[statements.length], current] = [current, ""];
  }
  return [...statements, current].map((statement) => statement.trim()).filter(Boolean);
}

/** Starts a JVM. Every SET in a script applies to the whole script; relative paths start at `dir`. */
export function startFlink({ jvmFlags = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx3g"] } = {}) {
  const worker = join(dirname(fileURLToPath(import.meta.url)), "FlinkWorker.java");
  const opens = ["lang", "util", "time", "net", "nio"].map((name) => `--add-opens=java.base/java.${name}=ALL-UNNAMED`);
  const classPath = [join(flinkLib(), "*"), process.env.FLINK_EXTRA_JARS].filter(Boolean).join(":");
  const locale = ["-Duser.timezone=UTC", "-Dfile.encoding=UTF-8", "-Duser.language=en", "-Duser.country=US"];
  const jvm = spawn("java", [...jvmFlags, ...opens, ...locale, "-cp", classPath, worker], {
    stdio: ["pipe", "pipe", process.env.FLINK_LOG ? "inherit" : "ignore"],
  });
  const replies = createInterface({ input: jvm.stdout })[Symbol.asyncIterator]();
  return {
    async run(script, { dir = ".", config = {}, timeoutSeconds = 60, timed = false, sharedCluster = false } = {}) {
      const request = { config: { ...LOOPBACK, ...config }, statements: [], timeoutSeconds, timed, sharedCluster };
      const absolute = (_, key, path) => `${key}'${resolve(dir, path)}'`;
      for (const statement of splitStatements(script.replace(/('path'\s*=\s*)'([^':]+)'/g, absolute))) {
        const setting = /^SET\s+'([^']+)'\s*=\s*'([^']*)'$/i.exec(statement);
        if (setting) request.config[setting[1]] = setting[2];
        else request.statements.push(statement);
      }
      jvm.stdin.write(JSON.stringify(request) + "\n");
      const { value, done } = await replies.next();
      if (done) throw new Error("The Flink JVM stopped. Set FLINK_LOG=1 to see why.");
      return JSON.parse(value);
    },
    stop: () => jvm.stdin.end(),
  };
}
