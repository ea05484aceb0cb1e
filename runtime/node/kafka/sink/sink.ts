import { INSERT, type RowKind } from "../../../job/changes.ts";
import type { OperatorContext } from "../../../job/operator.ts";
import { Cluster, type ClusterSpec } from "../client/cluster.ts";
import { topicsOf, type MessagePlace, type TopicsSpec } from "../client/partitions.ts";
import type { OpenTransaction } from "../client/transaction-requests.ts";
import { copyIn } from "../copies/copy.ts";
import { copyOf, type OutgoingMessage } from "../records/batch-writer.ts";
import { messageEncoder, type EncodingSpec } from "./encode-messages.ts";
import { Outbox, type OutboxSpec } from "./outbox.ts";
import { Producer, type ProducerSpec } from "./producer.ts";
import { Transactions, type TransactionSpec } from "./transactions.ts";

export interface KafkaSinkSpec<Row> extends ClusterSpec, TopicsSpec, ProducerSpec, OutboxSpec, EncodingSpec<Row> {
  /** Present for exactly-once. */
  readonly transactions?: TransactionSpec;
  /** For upserts: holds back this many keys for this long, and writes only the last change of each. */
  readonly reduce?: { readonly rows: number; readonly millis: number };
}

const BUFFERED_BYTES = 1024 * 1024;
const ignore = (): void => {};

export function kafkaSink<Row>(context: OperatorContext, spec: KafkaSinkSpec<Row>): (row: Row, kind?: RowKind) => void {
  const { host } = context;
  const topics = topicsOf(spec, host);
  const cluster = new Cluster(spec, host, "writer");
  const [outbox, producer] = [new Outbox(cluster, spec, context.share.index), new Producer(cluster, spec)];
  const encode = messageEncoder(spec, topics, host.clock);
  /** A full outbox is sent while the next one fills. Whoever waits for that next hears of its failure. */
  let sending: Promise<unknown> = Promise.resolve();

  const buffer = (message: OutgoingMessage): void => {
    outbox.add(message);
    if (outbox.bytes >= BUFFERED_BYTES) context.requestDrain();
  };
  // Hooks run in the order in which they were added: what is held back is let go, and then sent, before it is prepared.
  const accept = spec.reduce === undefined ? buffer : lastOfEachKey(buffer, context, spec.reduce);
  context.on({ prepare: () => sending.then(ignore), close: () => sending.then(ignore, ignore) });
  const transactions = host.sharedGroup
    ? copyIn(host.sharedGroup, host).write(context, cluster, spec.transactions)
    : spec.transactions && new Transactions(context, cluster, spec.transactions);
  context.on({
    idempotent: spec.upsert,
    async open() {
      await spec.key?.open?.(topics.only && `${topics.only}-key`);
      await spec.value.open?.(topics.only && `${topics.only}-value`);
      for (const topic of topics.names ?? []) await outbox.learn(topic);
    },
    async drain() {
      await sending;
      if (outbox.bytes === 0) return;
      const isFull = outbox.bytes >= BUFFERED_BYTES;
      const deliveries = await outbox.take();
      const send = (transaction?: OpenTransaction): Promise<MessagePlace | null> =>
        producer.send(deliveries, `write to ${topics.label}`, transaction);
      sending = transactions?.write(deliveries, send) ?? send();
      if (isFull) sending.catch(ignore);
      else await sending;
    },
    close: () => cluster.close(),
  });

  return (row, kind = INSERT) => accept(encode(row, kind));
}

function lastOfEachKey(
  next: (message: OutgoingMessage) => void,
  context: OperatorContext,
  { rows, millis }: NonNullable<KafkaSinkSpec<never>["reduce"]>,
): (message: OutgoingMessage) => void {
  const { clock } = context.host;
  const held = new Map<string, OutgoingMessage>();
  let dueAt = Infinity;
  const flush = (): void => {
    for (const message of held.values()) next(message);
    held.clear();
    dueAt = Infinity;
  };
  context.on({ flush, advance: () => (clock.now() >= dueAt ? flush() : context.wakeAt(dueAt)) });
  return (message) => {
    if (held.size === 0) context.wakeAt((dueAt = clock.now() + millis));
    held.set(`${message.topic} ${Buffer.from(message.key ?? []).toString("latin1")}`, copyOf(message));
    if (held.size >= rows) flush();
  };
}
