import type { offsetCommitV7 } from "@platformatic/kafka";
import { expandVariables } from "../../../connectors/variables.ts";
import { regexpTest, type Pattern } from "../../../functions/text/regexp.ts";
import type { Host } from "../../../job/host.ts";
import { JobError } from "../../../job/job-error.ts";
import { quoted } from "../../../job/printable.ts";

export interface TopicPartition {
  readonly topic: string;
  readonly partition: number;
}

export interface MessagePlace extends TopicPartition {
  readonly offset: number;
}

/** A table has one of these. */
export interface TopicsSpec {
  /** Names, with semicolons between. */
  readonly topics?: string;
  readonly pattern?: Pattern | null;
}

export interface Topics {
  /** Missing if a pattern chooses them. */
  readonly names: readonly string[] | undefined;
  /** The name, if there is just one. */
  readonly only?: string | undefined;
  /** As a message names them. */
  readonly label: string;
  includes(topic: string): boolean;
}

export function topicsOf({ topics, pattern }: TopicsSpec, host: Host): Topics {
  if (topics === undefined) {
    const includes = (topic: string): boolean => !!pattern && regexpTest(topic, pattern);
    return { names: undefined, label: "the topics of 'topic-pattern'", includes };
  }
  const listed = expandVariables(topics, host).split(";");
  const names = [...new Set(listed.map((name) => name.trim()))];
  const illegal = names.find((name) => !/^[\w.-]{1,249}$/.test(name));
  if (illegal !== undefined) {
    throw new JobError(`${quoted(illegal)} cannot be the name of a topic`, {
      hint: "a name has letters, digits, '.', '_' and '-'; put ';' between several",
    });
  }
  const label = `${names.length === 1 ? "topic" : "topics"} ${names.map((name) => quoted(name)).join(", ")}`;
  return { names, only: names.length === 1 ? names[0] : undefined, label, includes: (topic) => names.includes(topic) };
}

/** As messages and checkpoints name a partition. */
export function partitionName({ topic, partition }: TopicPartition): string {
  return `topic '${topic}', partition ${partition}`;
}

export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group === undefined) groups.set(key, [item]);
    else group.push(item);
  }
  return groups;
}

/** Partitions as requests list them: under their topics. */
export function byTopic<Item extends TopicPartition, Entry>(
  items: readonly Item[],
  entryOf: (item: Item) => Entry,
): { name: string; partitions: Entry[] }[] {
  const groups = groupBy(items, ({ topic }) => topic);
  return Array.from(groups, ([name, group]) => ({ name, partitions: group.map(entryOf) }));
}

/** A group's offsets, as the requests that commit them list them. */
export function committedOffsets(places: readonly MessagePlace[]): offsetCommitV7.OffsetCommitRequestTopic[] {
  return byTopic(places, ({ partition, offset }) => ({
    partitionIndex: partition,
    committedOffset: BigInt(offset),
    committedLeaderEpoch: -1,
    committedMetadata: "",
  }));
}
