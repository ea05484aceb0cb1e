import { expect, test } from "vitest";
import { systemClock } from "../job/host.ts";
import { keepsStateToTheEnd } from "./measure.ts";

const [anyOrder, inOrder] = [() => ({ bounded: true, anyOrder: true }), () => ({ bounded: true })];
const broken = () => {
  throw new Error("no such variable");
};

test.each([
  [[anyOrder, anyOrder], true],
  [[anyOrder, inOrder], false],
  [[broken], false],
])("state is kept to the end only if every source may be read in any order %#", (sources, kept) => {
  const wire = (job) => sources.forEach((source, index) => job.read(`t${index}`, source).into(() => () => {}));
  expect(keepsStateToTheEnd({ name: "job", wire }, { clock: systemClock })).toBe(kept);
});
