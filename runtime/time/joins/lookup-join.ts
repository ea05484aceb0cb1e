import type { LookupFactory } from "../../job/lookup.ts";
import type { OperatorContext } from "../../job/operator.ts";
import type { SqlValue } from "../../types/sql-value.ts";

/** Enough to make a round trip worth its cost, and few enough that the rows die young. */
const BATCH_ROWS = 1024;

export interface LookupJoinSpec<Left, Right> {
  readonly table: LookupFactory<Right>;
  /** Takes each left row, in the order in which they came, with the table's rows for its key. */
  emit(left: Left, found: readonly Right[]): void;
}

/** Looks rows up, in batches if that means waiting. The returned function takes a row and its key, which is `undefined` if it holds a NULL. */
export function lookupJoin<Left, Right>(
  context: OperatorContext,
  spec: LookupJoinSpec<Left, Right>,
): (row: Left, key: readonly SqlValue[] | undefined) => void {
  const lookUp = spec.table(context);
  const { atOnce } = lookUp;
  if (atOnce !== undefined) return (row, key) => spec.emit(row, key === undefined ? [] : atOnce(key));
  let rows: Left[] = [];
  let keys: (readonly SqlValue[] | undefined)[] = [];
  /** The watermark when the first row of the batch came. Passing a later one on would make that row late. */
  let heldWatermark = Infinity;

  context.on({
    outputWatermark: () => heldWatermark,
    async drain() {
      if (rows.length === 0) return;
      const [batch, batchKeys] = [rows, keys];
      [rows, keys] = [[], []];
      const wanted = batchKeys.filter((key) => key !== undefined);
      const found = wanted.length === 0 ? [] : await lookUp(wanted);
      let answer = 0;
      batch.forEach((row, index) => spec.emit(row, (batchKeys[index] && found[answer++]) ?? []));
      heldWatermark = Infinity;
    },
  });

  return (row, key) => {
    if (rows.length === 0) heldWatermark = context.watermark;
    keys.push(key);
    if (rows.push(row) >= BATCH_ROWS) context.requestDrain();
  };
}
