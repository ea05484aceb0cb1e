import fc from "fast-check";
import { expect, test } from "vitest";
import { TextWindow } from "../text/window.ts";
import { plainDate, plainMillis } from "./plain-values.ts";

const window = new TextWindow({ guess: false, guessed() {}, remedy: undefined });

function read(parse, text) {
  window.replace(Buffer.from(text, "latin1"));
  return parse(window, 0, text.length);
}

/** NaN unless `Date` writes the same text back. */
function reference(iso) {
  const millis = Date.parse(iso);
  return !Number.isNaN(millis) && new Date(millis).toISOString() === iso ? millis : NaN;
}

const moment = fc.date({ min: new Date("0000-01-01Z"), max: new Date("9999-12-31Z"), noInvalidDate: true });
const spellings = fc
  .sample(fc.tuple(moment, fc.nat(22), fc.constantFrom(...Array.from("0123569/:-. \0\xb9"))), {
    seed: 8,
    numRuns: 10_000,
  })
  .flatMap(([date, at, character]) => {
    const text = date.toISOString().slice(0, -1).replace("T", " ");
    return [text, text.slice(0, at) + character + text.slice(at + 1)];
  });

test("a date is read exactly if it exists, whichever were read before it", () => {
  const dates = spellings.map((text) => text.slice(0, 10));
  expect(dates.map((text) => read(plainDate, text))).toEqual(
    dates.map((text) => reference(`${text}T00:00:00.000Z`) / 86_400_000),
  );
});

test("so is a timestamp in milliseconds", () => {
  expect(spellings.map((text) => read(plainMillis, text))).toEqual(
    spellings.map((text) => (text[10] === " " ? reference(`${text.slice(0, 10)}T${text.slice(11)}Z`) : NaN)),
  );
});
