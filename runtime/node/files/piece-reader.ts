import { createReadStream } from "node:fs";
import type { EarlierParts, FileNotes, FilePart, FileReader } from "../../formats/format.ts";
import type { InputReport } from "../../formats/input-report.ts";
import type { Changes } from "../../job/changes.ts";
import type { Host } from "../../job/host.ts";
import { DiskFile, type OpenFiles } from "./disk-file.ts";
import { DiskSearch } from "./disk-search.ts";
import type { ListedFile } from "./listing.ts";
import { PieceCursor } from "./piece-cursor.ts";
import { isWhole, type Bookmark, type Piece } from "./pieces.ts";
import { decompressed, streamFile, type ClosableFile } from "./streams.ts";
import { STANDARD_INPUT, type TableFiles } from "./table-files.ts";

interface Opening<Row> {
  readonly next: Changes<Row>;
  readonly report: InputReport;
  readonly notes: FileNotes;
  readonly from?: Bookmark | undefined;
  readonly part?: FilePart | undefined;
}

/** What is known of a file up to some part. It serves one part after another, so nothing is looked into twice. */
interface Prefix extends EarlierParts {
  /** What a reader of the whole file would have noted on reaching this byte. */
  noteBy(offset: number, topic: string): string | undefined;
}

const RECORDS_TRIED = 10;

/** Opens the pieces of one table. */
export class PieceReader<Row> {
  readonly #files: TableFiles<Row>;
  readonly #host: Host;
  readonly #report: InputReport;
  readonly #openFiles: OpenFiles = new Set();
  readonly #abreast: number;
  /** Left by the parts that were last finished, at most one for each file. */
  #finished: { readonly piece: Piece; readonly prefix: Prefix }[] = [];

  /** `abreast` is the number of files whose parts may come in turns. */
  constructor(files: TableFiles<Row>, host: Host, report: InputReport, abreast: number) {
    this.#abreast = abreast;
    this.#files = files;
    this.#host = host;
    this.#report = report;
  }

  cursor(piece: Piece, next: Changes<Row>, finished: () => void): PieceCursor {
    const { file, start, end, bookmark: from } = piece;
    let prefix: Prefix | undefined;
    const cursor: PieceCursor = new PieceCursor(piece, {
      // Whatever has the name by now will do, unless other pieces come from the file that was listed.
      open: () => this.#open(isWhole(piece) ? { ...file, inode: undefined } : file),
      decode: async (input, notes) => {
        const earlier = (prefix = isWhole(piece) ? undefined : await this.#prefixOf(piece));
        if (earlier && start > 0) notes.earlier = (topic) => earlier.noteBy(cursor.position?.[0] ?? 0, topic);
        this.#report.reading(piece.order, start);
        const part = earlier && { start, end, earlier };
        return this.#decode(file, input, { next, report: this.#report, notes, from, part });
      },
      finished: () => {
        if (prefix) this.#finished = [...this.#finished, { piece, prefix }].slice(-this.#abreast);
        finished();
      },
    });
    return cursor;
  }

  /** It also tries the first records, so that a table with the wrong options fails at the line where one reader would. */
  async cutFrom({ file, bookmark }: Piece): Promise<number | undefined> {
    const input = new DiskFile(file);
    if ((await decompressed(input)).random === undefined) return undefined;
    const reader = await this.#scout(file, { lenient: false, notes: new Map(bookmark?.notes), from: bookmark });
    const { cutFrom } = reader;
    for (let tried = 0; cutFrom !== undefined && tried < RECORDS_TRIED && reader.next(); tried++);
    return cutFrom;
  }

  async #prefixOf({ file, start }: Piece): Promise<Prefix> {
    const last = this.#finished.find(({ piece }) => piece.file.path === file.path);
    this.#finished = this.#finished.filter((each) => each !== last);
    if (last && last.piece.end <= start) return last.prefix;
    const notes: FileNotes = new Map();
    const scout = await this.#scout(file, { lenient: true, notes });
    return {
      recordStart: 0,
      search: new DiskSearch(file),
      noteBy(offset, topic) {
        while (!notes.has(topic) && (scout.position?.[0] ?? offset) < offset && scout.next());
        return notes.get(topic);
      },
    };
  }

  /** A reader whose rows and complaints go nowhere. */
  async #scout(
    file: ListedFile,
    how: Pick<Opening<Row>, "notes" | "from"> & { lenient: boolean },
  ): Promise<FileReader> {
    const opening = { ...how, next: () => undefined, report: this.#report.unheard(how) };
    const reader = await this.#decode(file, new DiskFile(file), opening);
    await reader.refill();
    return reader;
  }

  #open(file: ListedFile): ClosableFile {
    if (file.regular) return new DiskFile(file, this.#openFiles);
    const chunks = file.path === STANDARD_INPUT.path ? this.#host.input() : createReadStream(file.path);
    return streamFile(file.name, true, chunks);
  }

  async #decode(file: ListedFile, input: ClosableFile, opening: Opening<Row>): Promise<FileReader> {
    const { next, report, notes, from, part } = opening;
    const content = await decompressed(input);
    const { name, live, random } = content;
    const noted = { name, live, random, notes, part, read: () => content.read() };
    return this.#files.decoderOf(file).openFile(noted, next, report, from?.position);
  }
}
