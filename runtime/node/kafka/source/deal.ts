import { hashText } from "../../../values/hash.ts";
import type { TopicPartition } from "../client/partitions.ts";

/**
 * Says which of several readers has a partition. Those that are `known` go round the readers in their order, and a
 * topic's later partitions carry on its round, so readers that start from one list agree whenever they find one.
 */
export function dealPartitions(
  known: readonly TopicPartition[],
  readers: number,
): (partition: TopicPartition) => number {
  const firstTurns = new Map<string, number>();
  for (const [turn, { topic }] of known.entries()) if (!firstTurns.has(topic)) firstTurns.set(topic, turn);
  return ({ topic, partition }) => ((firstTurns.get(topic) ?? hashText(topic) >>> 0) + partition) % readers;
}
