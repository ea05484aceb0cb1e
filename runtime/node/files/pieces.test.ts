import fc from "fast-check";
import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { afterAll, describe, expect, test } from "vitest";
import { Copies } from "../../../fixtures/support/copies.ts";
import { encodeFile, generateCodec } from "../../../fixtures/support/decoding.ts";
import { temporaryFolder, writeFiles } from "../../../fixtures/support/run-sql.ts";
import { Encoder } from "../../checkpoint/encoder.ts";
import { sql } from "../../types/data-type.ts";
import { fileSource } from "./file-source.ts";
import { cutUp } from "./pieces.ts";

const folder = temporaryFolder();
afterAll(() => rmSync(folder, { recursive: true }));

/** Reads a table. Each of `runs` is a number of copies, and how many steps they take before a checkpoint ends the run. */
async function read(spec, runs, saved = new Map()) {
  const outcome = { rows: [], warnings: [], cursors: 0, progress: undefined };
  for (const [count, steps = Infinity] of runs) {
    const copies = new Copies(count, folder, saved, (warning) => outcome.warnings.push(warning));
    const next = (row) => outcome.rows.push(JSON.stringify(Object.values(row)));
    const sources = copies.contexts.map((context) =>
      fileSource(next, context, { table: "t", anyOrder: true, ...spec }),
    );
    const queues = sources.map(() => []);
    const open = (source, copy) => source.open((cursor) => (outcome.cursors++, queues[copy].push(cursor)));
    try {
      await Promise.all(sources.map(open));
      for (let step = 0; step < steps && queues.flat().length > 0; step++) {
        const queue = queues[step % count];
        if (queue.length > 0 && !queue[0].next() && !(await queue[0].refill())) queue.shift();
      }
      saved = await copies.checkpoint();
      if (steps === Infinity) await copies.call("finish");
      const sum = (key) => sources.reduce((total, source) => total + source.progress()[key], 0);
      outcome.progress = [sum("read"), sum("total")];
    } finally {
      for (const source of sources) await source.close();
    }
  }
  outcome.rows.sort();
  return outcome;
}

function tableOf({ decoder }, content, spec = {}) {
  writeFiles(folder, { f: content });
  return { path: "f", decoder, splitBytes: 8, ...spec };
}

const runs = fc
  .tuple(
    fc.array(fc.tuple(fc.integer({ min: 1, max: 4 }), fc.nat(25)), { maxLength: 3 }),
    fc.integer({ min: 1, max: 4 }),
  )
  .map(([stopped, count]) => [...stopped, [count]]);

/** Whatever the cuts and the restarts, the rows and the count of bad records are those of one reader. */
function expectOneReadersResult(codec, contents, { numRuns = 60, scale = 1, lines = true } = {}) {
  const summary = ({ warnings }) =>
    warnings.filter((warning) => warning.startsWith("table")).map((text) => (lines ? text : text.split(";")[0]));
  const check = async (content, splitBytes, plan) => {
    const table = tableOf(codec, content, { splitBytes: splitBytes * scale, ignore: true });
    const [whole, cut] = [await read(table, [[1]]), await read(table, plan)];
    expect([cut.rows, summary(cut)]).toEqual([whole.rows, summary(whole)]);
  };
  return fc.assert(fc.asyncProperty(contents, fc.integer({ min: 1, max: 30 }), runs, check), {
    numRuns,
    seed: 8,
    endOnFailure: true,
  });
}

const textOf = (...tokens) =>
  fc.array(fc.constantFrom(...tokens), { maxLength: 150, size: "max" }).map((chosen) => chosen.join(""));
const PAIR = { a: sql.STRING, b: sql.STRING };
const json = generateCodec({ n: sql.INT, s: sql.STRING, d: sql.DATE }, { format: "json" });
const numbered = (count, line) => Array.from({ length: count }, (_, n) => `${line(n)}\n`).join("");

describe("a file that is read in pieces gives what one reader does", () => {
  const csvText = (...more) =>
    textOf("x", "x,y\n", ",", ",", '"', '"', '""', ',"', '",', '"\n', "\n", "\r\n", " ", ...more);

  test.each([
    ["as it is", {}, ""],
    ["with a title and a header", {}, "\ufeffReport\nb,a\n"],
    ["with spaces after its commas", { "csv.ignore-leading-spaces": "true" }, ""],
    ["without quoting", { "csv.disable-quote-character": "true" }, ""],
  ])("CSV with stray and multi-line quotes, %s", (_, options, start) => {
    const codec = generateCodec(PAIR, { format: "csv", ...options });
    const contents = csvText().map((text) => `${start}1,2\n${text}`);
    return expectOneReadersResult(codec, contents);
  });

  test("CSV in which some records end at a bare CR", () => {
    const contents = csvText("\r").map((text) => `1,2\n${text}`);
    return expectOneReadersResult(generateCodec(PAIR, { format: "csv" }), contents, { lines: false });
  });

  test("JSON lines, whose spelling of dates may show only late", () => {
    const dates = ["13/01/2024", "01/13/2024", "01/02/2024", "03/04/2024"].map((date) => `{"d":"${date}"}\n`);
    const lines = textOf('{"n":1}\n', '{"n":2}\r\n', '[{"n":3},{"n":4}]\n', '{"n":\n', "\n", '{"n":"x"}\n', ...dates);
    const contents = lines.map((text) => `{"n":0}\n${text}{"n":5}`);
    return expectOneReadersResult(json, contents);
  });

  test("raw lines", () =>
    expectOneReadersResult(generateCodec({ s: sql.STRING }, { format: "raw" }), textOf("a", "é", '"', "\n", "\r\n")));

  test.each([
    ["Avro", { format: "avro", "avro.codec": "null" }],
    ["Parquet", { format: "parquet", "parquet.block.size": "20000", "parquet.compression": "UNCOMPRESSED" }],
  ])("%s", async (_, options) => {
    const codec = generateCodec({ n: sql.INT, s: sql.STRING }, options);
    const rows = Array.from({ length: 400 }, (_row, n) => ({ n, s: String(n).padEnd(1000) }));
    const content = Buffer.from(encodeFile(codec, rows));
    await expectOneReadersResult(codec, fc.constant(content), { numRuns: 12, scale: 3000 });
    const partly = await read(tableOf(codec, content, { splitBytes: 100_000 }), [[2, 6]]);
    expect(Math.max(...partly.rows.map((row) => JSON.parse(row)[0]))).toBeGreaterThan(50);
  });
});

describe("what the start of a file shows holds for its later pieces", () => {
  const padding = numbered(7000, () => "padding;;12");
  const csv = generateCodec(
    { s: sql.STRING, x: sql.DOUBLE, n: sql.INT },
    { format: "csv", "csv.field-delimiter": ";" },
  );

  test("a decimal comma", async () => {
    const table = tableOf(csv, `${padding}a;0,5;1\n${padding}b;1.234;2\n`, { splitBytes: 10_000 });
    expect((await read(table, [[2]])).rows.slice(0, 2)).toEqual(['["a",0.5,1]', '["b",1234,2]']);
  });

  test("a character set", async () => {
    const content = Buffer.concat([Buffer.from(`${padding}é;;1\n${padding}`), Buffer.from("é;;2\n", "latin1")]);
    await expect(read(tableOf(csv, content, { splitBytes: 10_000 }), [[2]])).rejects.toThrow(/^f:14002: .*not UTF-8/);
  });
});

describe("cutting", () => {
  const lines = numbered(100, (n) => `{"n":${n}}`);

  test.each([
    ["a small file", json, lines, { splitBytes: undefined }],
    ["a file whose order matters", json, lines, { anyOrder: false }],
    ["a file with a limit", json, lines, { limit: 100 }],
    ["a JSON document", json, `[\n${lines.replaceAll("}", "},")}]`],
    ["UTF-16", json, Buffer.from(`\ufeff${lines}`, "utf16le")],
    ["gzip", json, gzipSync(lines)],
    ["lines that end at a CR", json, lines.replaceAll("\n", "\r")],
    ["CSV with escapes", generateCodec(PAIR, { format: "csv", "csv.escape-character": "\\" }), "x\\\n,y\n".repeat(100)],
  ])("leaves whole %s", async (_, codec, content, spec) => {
    const { cursors, rows } = await read(tableOf(codec, content, spec), [[3]]);
    expect([cursors, rows.length]).toEqual([1, 100]);
  });

  test("goes through as many files abreast as there are copies, the largest first", async () => {
    const pieces = Object.entries({ small: 10, a: 800, b: 790, c: 480 }).map(([name, size]) => ({
      file: { name, size, regular: true },
      start: 0,
      end: Infinity,
    }));
    const { queued } = await cutUp(pieces, 2, 10, async () => 0);
    const order = queued.map(({ file, start }) => `${file.name} ${start}`);
    expect(order.slice(0, 12).join()).toBe("a 0,b 0,a 160,b 160,a 320,b 320,a 480,b 480,a 640,b 640,c 0,small 0");
  });

  test("counts each byte once towards progress", async () => {
    const { cursors, progress } = await read(tableOf(json, lines), [[3]]);
    expect(cursors).toBeGreaterThan(10);
    expect(progress).toEqual([lines.length, lines.length]);
  });

  test("names the true line of a bad record, after a restart too", async () => {
    const table = tableOf(json, lines.replace(":90}", ':"x"}'), { splitBytes: 100 });
    for (const plan of [[[3]], [[3, 40], [1]]]) await expect(read(table, plan)).rejects.toThrow(/^f:91: /);
  });

  test("names the first record when none can be read, before any copy starts", async () => {
    const table = { table: "t", anyOrder: true, ...tableOf(json, '{"n":"x"}\n'.repeat(100)) };
    const opening = new Copies(2, folder, new Map()).contexts.map((context) =>
      fileSource(() => {}, context, table).open(() => {}),
    );
    await expect(Promise.all(opening)).rejects.toThrow(/^f:1: /);
  });

  test("says each guess once, whichever copies make it", async () => {
    const content = `a,b\n${numbered(50, (n) => `${n},${n < 25 ? "true" : "yes"}`)}`;
    const table = tableOf(generateCodec({ a: sql.INT, b: sql.BOOLEAN }, { format: "csv" }), content);
    const { warnings } = await read(table, [[3]]);
    expect(warnings).toEqual([expect.stringContaining("a header"), expect.stringContaining("'yes' is read as TRUE")]);
  });

  test("divides the rest of a file that an early checkpoint has one bookmark in", async () => {
    const table = tableOf(json, lines);
    const mark = {
      position: [80, 11, 0],
      notes: new Map(),
      size: lines.length,
      ending: Buffer.from(lines.slice(-256)),
    };
    const encoder = new Encoder();
    encoder.value({ root: "f", halfRead: new Map([["f", mark]]) });
    const { rows, cursors } = await read(table, [[2]], new Map([["files", [encoder.take()]]]));
    expect(rows.map((row) => JSON.parse(row)[0]).sort((a, b) => a - b)).toEqual([...Array(100).keys()].slice(10));
    expect(cursors).toBeGreaterThan(10);
  });

  test("never mixes the pieces of a file with those of one that replaces it", async () => {
    const { decoder } = json;
    const replacing = {
      openFile(file, ...rest) {
        writeFiles(folder, { other: lines });
        if (file.part?.start === 0) renameSync(join(folder, "other"), join(folder, "f"));
        return decoder.openFile(file, ...rest);
      },
    };
    await expect(read(tableOf({ decoder: replacing }, lines), [[2]])).rejects.toThrow("f was replaced while it was");
  });

  test("refuses to resume pieces of a file that can no longer be cut", async () => {
    const copies = new Copies(2, folder, new Map());
    const table = { table: "t", anyOrder: true, ...tableOf(json, lines) };
    const cursors = [];
    await Promise.all(
      copies.contexts.map((context) => fileSource(() => {}, context, table).open((cursor) => cursors.push(cursor))),
    );
    await cursors[1].refill();
    const { decoder } = generateCodec({ n: sql.INT }, { format: "json", "json.layout": "document" });
    await expect(read({ ...table, decoder }, [[1]], await copies.checkpoint())).rejects.toThrow(
      "partly read in pieces",
    );
    await cursors[1].close();
  });
});

test.each([true, false])(
  "many files are each read once through changes of the copies, with anyOrder %s",
  (anyOrder) => {
    const sizes = [3, 40, 0, 7, 7, 25];
    writeFiles(
      folder,
      Object.fromEntries(sizes.map((size, file) => [`many/${file}`, numbered(size, (n) => `{"n":${100 * file + n}}`)])),
    );
    const expected = sizes.flatMap((size, file) =>
      Array.from({ length: size }, (_, n) => `[${100 * file + n},null,null]`),
    );
    const table = { path: "many", decoder: json.decoder, splitBytes: 40, anyOrder };
    const check = async (plan) => void expect((await read(table, plan)).rows).toEqual(expected.toSorted());
    return fc.assert(fc.asyncProperty(runs, check), { numRuns: 60, seed: 8 });
  },
);
