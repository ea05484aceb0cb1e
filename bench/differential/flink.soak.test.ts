// Compares random queries' results with those of real Flink.
import { afterAll, expect, test } from "vitest";
import { conformanceCases } from "../../fixtures/support/cases.ts";
import { finalTable, type Change } from "../../fixtures/support/changelog.ts";
import { corrected } from "../../fixtures/support/corrections.ts";
import { randomScript } from "../../fixtures/support/random-query.ts";
import { BATCH } from "../../fixtures/support/rule-tests.ts";
import { runSql } from "../../fixtures/support/run-sql.ts";
import { FlinkAnswers } from "./flink-answers.ts";
import { WRONG_IN_FLINK } from "./flink-bugs.ts";

/** Flink answers 1,000 of these. */
const SEEDS = Array.from({ length: 1093 }, (_, index) => 2000 + index);

/** On a busy machine a few more may run out of time. */
const FEWEST_ANSWERS = 990;

const flink = new FlinkAnswers();
afterAll(() => flink.stop());

function tableOf(changes: readonly Change[]): string {
  try {
    const rows = finalTable(changes).map((row) => row.map((value) => value ?? "-").join());
    return rows.sort().join(" ");
  } catch (impossibleRetraction) {
    return String(impossibleRetraction);
  }
}

const typesOf = ({ columns }): string[] => columns.map(([, type]) => type.replace(" NOT NULL", ""));

let answered = 0;

test.for(SEEDS)("seed %i", async (seed, { skip }) => {
  const { files, streamTables, batchTables, query } = randomScript(seed);
  const script = (seed % 2 === 1 ? streamTables : BATCH + batchTables) + query;
  const theirs = await flink.answer(script, files);
  if ("error" in theirs) return skip(theirs.error);
  answered++;
  const ours = await runSql(script, { files });
  const wrong = WRONG_IN_FLINK[seed];
  expect(typesOf(ours), query).toEqual(typesOf(theirs));
  expect(tableOf(ours.changes), query).toBe(wrong?.rows ?? tableOf(theirs.rows));
  if (wrong) expect(tableOf(theirs.rows), "Flink is listed as wrong").not.toBe(wrong.rows);
});

test("Flink answered enough of them", () => {
  expect(answered).toBeGreaterThanOrEqual(FEWEST_ANSWERS);
});

test("each bug that excuses a difference has a corrected case", () => {
  const cases = conformanceCases().filter((testCase) => corrected(testCase) !== testCase.expected);
  const bugs = new Set(Object.values(WRONG_IN_FLINK).flatMap((wrong) => wrong.bugs));
  expect(cases.map(({ id }) => id)).toEqual(expect.arrayContaining([...bugs]));
});
