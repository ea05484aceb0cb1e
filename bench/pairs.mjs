// For benchmarks that time two ways of running in turns.

export function countOf(options, name) {
  const count = Number(options[name]);
  if (!Number.isInteger(count) || count < 1) throw new Error(`--${name} must be a count, and is ${options[name]}`);
  return count;
}

export function median(values) {
  const sorted = values.toSorted((left, right) => left - right);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}
