// Interval literals. In Flink a leading field has two digits, and only DAY and YEAR can be declared with more.
const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

export function dayTimeInterval(millis: number): string {
  const [sign, length] = [millis < 0 ? "-" : "", Math.abs(millis)];
  const days = Math.floor(length / DAY);
  if (length > 0 && length % DAY === 0) return `INTERVAL '${sign}${days}' ${leading("DAY", days)}`;
  for (const [unit, size] of [
    ["HOUR", HOUR],
    ["MINUTE", MINUTE],
  ] as const)
    if (length > 0 && length % size === 0 && length < 100 * size) return `INTERVAL '${sign}${length / size}' ${unit}`;
  if (length < 100 * SECOND) return `INTERVAL '${sign}${length / SECOND}' SECOND`;
  const time = new Date(length % DAY).toISOString().slice(11, 23).replace(".000", "");
  return `INTERVAL '${sign}${days} ${time}' ${leading("DAY", days)} TO SECOND`;
}

export function yearMonthInterval(months: number): string {
  const [sign, length] = [months < 0 ? "-" : "", Math.abs(months)];
  const years = Math.floor(length / 12);
  if (length > 0 && length % 12 === 0) return `INTERVAL '${sign}${years}' ${leading("YEAR", years)}`;
  if (length < 100) return `INTERVAL '${sign}${length}' MONTH`;
  return `INTERVAL '${sign}${years}-${length % 12}' ${leading("YEAR", years)} TO MONTH`;
}

function leading(unit: string, count: number): string {
  return count < 100 ? unit : `${unit}(${String(count).length})`;
}
