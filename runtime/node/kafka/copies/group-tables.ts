import { JobError } from "../../../job/job-error.ts";
import { quoted } from "../../../job/printable.ts";
import { at } from "../../../types/at.ts";
import { partitionName, type MessagePlace, type TopicPartition } from "../client/partitions.ts";
import { Offsets, type Boundary } from "../source/offsets.ts";
import type { OffsetRange } from "../source/partition-cursor.ts";
import type { Outlet, TableReader } from "../source/table-reader.ts";

export interface GroupTable {
  readonly reader: TableReader;
  readonly start: Boundary;
  readonly outlet: Outlet;
}

interface Position {
  readonly partition: TopicPartition;
  readonly range: OffsetRange;
  committed: number;
}

/** The tables that a copy reads, at the offsets of its group. */
export class GroupTables {
  readonly #tables: readonly GroupTable[];
  readonly #offsets: Offsets;
  #positions: readonly Position[] = [];

  constructor(group: string, tables: readonly GroupTable[]) {
    this.#tables = tables;
    this.#offsets = new Offsets(at(tables, 0).reader.cluster, { group, reset: "earliest", committedOnly: true });
  }

  async partitions(): Promise<TopicPartition[]> {
    const partitions = (await Promise.all(this.#tables.map(({ reader }) => reader.partitions()))).flat();
    const shared = partitions.find((partition) => this.#tablesOf(partition).length > 1);
    if (shared === undefined) return partitions;
    throw new JobError(
      `two of the job's tables read the topic ${quoted(shared.topic)}, and a group has only one offset for each partition`,
    );
  }

  /** Where to start the partitions that the group has no offsets for. Only a table's first ones heed its startup mode. */
  async missingOffsets(partitions: readonly TopicPartition[]): Promise<MessagePlace[]> {
    const committed = await this.#offsets.committed(partitions);
    const places: MessagePlace[] = [];
    for (const { reader, start } of this.#tables) {
      const own = partitions.filter(({ topic }) => reader.topics.includes(topic));
      const missing = own.filter((partition) => !committed.has(partitionName(partition)));
      if (missing.length === 0) continue;
      const starts = await reader.offsets.starts(missing.length === own.length ? start : "earliest", missing);
      places.push(...missing.map((partition) => ({ ...partition, offset: starts.get(partitionName(partition)) ?? 0 })));
    }
    return places;
  }

  /** Where the partitions' last readers stopped. It waits for their transactions to end. */
  async settledOffsets(partitions: readonly TopicPartition[]): Promise<MessagePlace[]> {
    const offsets = await this.#offsets.settled(partitions);
    return partitions.map((partition) => ({ ...partition, offset: offsets.get(partitionName(partition)) ?? 0 }));
  }

  read(places: readonly MessagePlace[]): void {
    this.#positions = places.map(({ offset, ...partition }) => {
      const { reader, outlet } = at(this.#tablesOf(partition), 0);
      const range = { offset, stop: Infinity };
      reader.read(partition, range, outlet);
      return { partition, range, committed: offset };
    });
  }

  stop(): void {
    for (const { reader } of this.#tables) reader.stop();
  }

  /** The offsets that have moved since the last call. */
  takeProgress(): MessagePlace[] {
    const moved = this.#positions.filter(({ range, committed }) => range.offset !== committed);
    for (const position of moved) position.committed = position.range.offset;
    return moved.map(({ partition, range }) => ({ ...partition, offset: range.offset }));
  }

  #tablesOf({ topic }: TopicPartition): GroupTable[] {
    return this.#tables.filter(({ reader }) => reader.topics.includes(topic));
  }
}
