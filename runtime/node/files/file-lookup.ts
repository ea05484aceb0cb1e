import { operatorState } from "../../checkpoint/operator-state.ts";
import type { Lookup } from "../../job/lookup.ts";
import type { OperatorContext } from "../../job/operator.ts";
import type { SqlValue } from "../../types/sql-value.ts";
import { reportInput } from "./dead-letters.ts";
import type { ListedFile } from "./listing.ts";
import { PieceReader } from "./piece-reader.ts";
import { TableFiles, type FileTable } from "./table-files.ts";

export interface FileLookupSpec<Row> extends FileTable<Row> {
  /** Each value is one that `===` compares. */
  readonly keyOf: (row: Row) => readonly SqlValue[];
  /** How long the rows are kept before the files are read again. Without this, they are read once. */
  readonly reloadMillis?: number;
}

/** A level for each column of the key. */
interface Index<Row> {
  readonly rows: Row[];
  children?: Map<SqlValue, Index<Row>>;
}

/** Holds the whole table in memory, in each copy. The first reports on its bad records. */
export function fileLookup<Row>(context: OperatorContext, spec: FileLookupSpec<Row>): Lookup<Row> {
  const { keyOf, reloadMillis = Infinity } = spec;
  const { host, share } = context;
  const { clock } = host;
  // Each file's size and time when it was last loaded.
  const loaded = operatorState(context, "loaded files", { versions: new Map<string, string>() });
  let isRereading = false;
  const heard = reportInput(context, spec, () => isRereading);
  const report = share.index === 0 ? heard : heard.unheard({ lenient: spec.deadLetterPath !== undefined });
  const files = new TableFiles(spec, context, report);
  const reader = new PieceReader(files, host, report, 1);
  let index: Index<Row> = { rows: [] };
  let loadedAt = 0;
  let piped: Row[] | undefined;

  const read = async (file: ListedFile, order: number): Promise<Row[]> => {
    const rows: Row[] = [];
    const cursor = reader.cursor(
      { file, order, start: 0, end: Infinity },
      (row) => rows.push(row),
      () => undefined,
    );
    try {
      while (await cursor.refill()) while (cursor.next());
    } finally {
      await cursor.close();
    }
    return rows;
  };
  const load = async (): Promise<void> => {
    const root: Index<Row> = { rows: [] };
    const versions = new Map<string, string>();
    for (const [order, file] of files.list(false).entries()) {
      versions.set(file.name, `${file.size} ${file.modified}`);
      isRereading = versions.get(file.name) === loaded.versions.get(file.name);
      // A pipe can be read only once, and by one copy.
      if (!file.regular) piped ??= await share.agree("rows", () => read(file, order));
      for (const row of piped ?? (await read(file, order)))
        keyOf(row).reduce<Index<Row>>(childOrNew, root).rows.push(row);
    }
    loaded.versions = versions;
    [index, loadedAt] = [root, clock.now()];
  };
  context.on({ open: load });

  const find = (key: readonly SqlValue[]): readonly Row[] => {
    let found: Index<Row> | undefined = index;
    for (const value of key) found = found?.children?.get(value);
    return found?.rows ?? [];
  };
  const findAll: Lookup<Row> = async (keys) => {
    if (clock.now() - loadedAt >= reloadMillis) await load();
    return keys.map(find);
  };
  return reloadMillis === Infinity ? Object.assign(findAll, { atOnce: find }) : findAll;
}

function childOrNew<Row>(parent: Index<Row>, value: SqlValue): Index<Row> {
  const child = (parent.children ??= new Map<SqlValue, Index<Row>>()).get(value) ?? { rows: [] };
  parent.children.set(value, child);
  return child;
}
