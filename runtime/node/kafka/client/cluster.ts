import {
  Connection,
  findCoordinatorV2,
  metadataV8,
  ProtocolError,
  type Broker,
  type ConnectionOptions,
} from "@platformatic/kafka";
import { expandVariables } from "../../../connectors/variables.ts";
import type { Host } from "../../../job/host.ts";
import { JobError } from "../../../job/job-error.ts";
import { printable, quoted } from "../../../job/printable.ts";
import { at } from "../../../types/at.ts";
import { retry, stillTrying } from "../../servers/retry.ts";
import { hintFor, isRefusal, isTransient, partsOf, reasonOf } from "./failures.ts";
import { groupBy, type TopicPartition } from "./partitions.ts";
import { saslOptions, tlsOptions, type SecuritySpec } from "./security.ts";

/** Text may hold `${NAME}`, here and in all that extends this. */
export interface ClusterSpec extends SecuritySpec {
  readonly servers: string;
  readonly clientId?: string;
  readonly connectMillis?: number;
  readonly requestMillis?: number;
  /** How long a failing request is repeated. */
  readonly patienceMillis?: number;
}

const COORDINATOR_KINDS = { group: 0, transaction: 1 };
/** A topic that has only just been created takes a moment to reach every broker. */
const NEW_TOPIC_MILLIS = 5000;
const ignore = (): void => {};

/**
 * Connections to a cluster's brokers, and what is known of who leads what. The versions of the requests are those that
 * every broker from Kafka 2.3 to Kafka 4 takes; copies need 2.5.
 */
export class Cluster {
  readonly #host: Host;
  readonly #name: string;
  readonly #seeds: readonly Broker[];
  readonly #clientId: string;
  readonly #options: ConnectionOptions;
  readonly #patienceMillis: number;
  readonly #createsTopics: boolean;
  readonly #closing = new AbortController();
  readonly #connections = new Map<string, { readonly connection: Connection; readonly ready: Promise<void> }>();
  readonly #coordinators = new Map<string, Broker>();
  /** For each topic, the leader of each partition that has one. */
  readonly #leaders = new Map<string, readonly (Broker | undefined)[]>();
  readonly #seenTopics = new Set<string>();
  #brokers: readonly Broker[] = [];
  #warned = false;

  constructor(spec: ClusterSpec, host: Host, role: "reader" | "writer") {
    const servers = expandVariables(spec.servers, host);
    this.#host = host;
    this.#name = `Kafka at ${printable(servers)}`;
    this.#seeds = parseServers(servers);
    this.#clientId = expandVariables(spec.clientId ?? "sqlc", host);
    this.#patienceMillis = spec.patienceMillis ?? (role === "reader" ? 60_000 : 120_000);
    this.#createsTopics = role === "writer";
    this.#options = {
      connectTimeout: spec.connectMillis ?? 10_000,
      requestTimeout: spec.requestMillis ?? 30_000,
      tls: spec.tls && tlsOptions(spec.tls, host),
      sasl: spec.sasl && saslOptions(spec.sasl, host),
    };
  }

  /** Repeats an attempt while its failures are of the kind that pass. `doing` completes "cannot". */
  async persist<Result>(doing: string, attempt: () => Promise<Result>, patienceMillis?: number): Promise<Result> {
    const problem = (failure: unknown): string => `cannot ${doing} on ${this.#name}: ${reasonOf(failure)}`;
    const patience = (failure: unknown): number => {
      if (failure instanceof MissingTopic) return Math.min(NEW_TOPIC_MILLIS, this.#patienceMillis);
      if (!isRefusal(failure, "CONCURRENT_TRANSACTIONS")) this.#forget();
      return isTransient(failure) ? (patienceMillis ?? this.#patienceMillis) : 0;
    };
    const lasting = (failure: unknown, millis: number): void => {
      if (this.#warned || failure instanceof MissingTopic) return;
      this.#warned = true;
      this.#host.warn(stillTrying(problem(failure), millis));
    };
    try {
      const result = await retry(attempt, { patience, lasting, signal: this.#closing.signal });
      this.#warned = false;
      return result;
    } catch (cause) {
      throw cause instanceof JobError ? cause : new JobError(problem(cause), { hint: hintFor(reasonOf(cause)), cause });
    }
  }

  /** Asks afresh for the partitions of these topics, or of all but Kafka's own. */
  async partitions(topics?: readonly string[]): Promise<TopicPartition[]> {
    const names = topics === undefined ? null : [...topics];
    const answer = await partsOf(metadataV8.api.async(await this.anyBroker(), names, this.#createsTopics));
    const brokers = new Map(answer.brokers.map((broker) => [broker.nodeId, broker]));
    this.#brokers = answer.brokers;
    const listed = answer.topics.filter(({ isInternal }) => topics !== undefined || !isInternal);
    return listed.flatMap(({ name, errorCode, partitions }) => {
      if (errorCode !== 0) throw this.#topicFailure(name, new ProtocolError(errorCode));
      const leaders = partitions
        .toSorted((a, b) => a.partitionIndex - b.partitionIndex)
        .map(({ leaderId }) => brokers.get(leaderId));
      this.#leaders.set(name, leaders);
      this.#seenTopics.add(name);
      return leaders.map((_, partition) => ({ topic: name, partition }));
    });
  }

  /** Tells clusters apart, whatever addresses lead to them. */
  id(): Promise<string | null | undefined> {
    return this.persist("ask for the cluster's id", async () => {
      const { clusterId } = await metadataV8.api.async(await this.anyBroker(), [], false);
      return clusterId;
    });
  }

  async everyBroker(): Promise<Connection[]> {
    await this.partitions([]);
    return Promise.all(this.#brokers.map((broker) => this.#connect(broker)));
  }

  /** Sends each broker a request for the partitions that it leads. It fails only once every request has settled. */
  async askLeaders<Item extends TopicPartition>(
    items: readonly Item[],
    request: (connection: Connection, items: readonly Item[]) => Promise<void>,
  ): Promise<void> {
    const unknown = new Set(items.filter((item) => this.leaderOf(item) === undefined).map(({ topic }) => topic));
    if (unknown.size > 0) await this.partitions([...unknown]);
    const requests = Array.from(groupBy(items, (item) => this.leaderOf(item)).values(), async (group) => {
      const leader = this.#brokerOf(at(group, 0));
      if (leader === undefined) throw new ProtocolError("LEADER_NOT_AVAILABLE");
      await request(await this.#connect(leader), group);
    });
    const settled = await Promise.allSettled(requests);
    const failures = settled.flatMap((each): unknown[] => (each.status === "rejected" ? [each.reason] : []));
    if (failures.length > 0) throw failures.find((failure) => !isTransient(failure)) ?? failures[0];
  }

  /** The address of the partition's leader, if that is known. */
  leaderOf(partition: TopicPartition): string | undefined {
    const broker = this.#brokerOf(partition);
    return broker && addressOf(broker);
  }

  async coordinator(kind: keyof typeof COORDINATOR_KINDS, key: string): Promise<Connection> {
    let broker = this.#coordinators.get(`${kind} ${key}`);
    if (broker === undefined) {
      const answer = await findCoordinatorV2.api.async(await this.anyBroker(), COORDINATOR_KINDS[kind], [key]);
      broker = at(answer.coordinators, 0);
      this.#coordinators.set(`${kind} ${key}`, broker);
    }
    return this.#connect(broker);
  }

  /** Fails whatever is under way. */
  close(): void {
    this.#closing.abort();
    for (const { connection } of this.#connections.values()) release(connection);
    this.#connections.clear();
  }

  #brokerOf({ topic, partition }: TopicPartition): Broker | undefined {
    return this.#leaders.get(topic)?.[partition];
  }

  #forget(): void {
    this.#leaders.clear();
    this.#coordinators.clear();
  }

  #topicFailure(topic: string, refusal: ProtocolError): Error {
    const isMissing = isRefusal(refusal, "UNKNOWN_TOPIC_OR_PARTITION") && !this.#seenTopics.has(topic);
    return isMissing ? new MissingTopic(`there is no topic ${quoted(topic)}`) : refusal;
  }

  async anyBroker(): Promise<Connection> {
    for (const { connection } of this.#connections.values()) if (connection.isConnected()) return connection;
    const candidates = new Map([...this.#seeds, ...this.#brokers].map((broker) => [addressOf(broker), broker]));
    const failures: unknown[] = [];
    for (const broker of candidates.values()) {
      try {
        return await this.#connect(broker);
      } catch (failure) {
        failures.push(failure);
      }
    }
    throw failures.find((failure) => !isTransient(failure)) ?? failures[0];
  }

  async #connect(broker: Broker): Promise<Connection> {
    this.#closing.signal.throwIfAborted();
    const address = addressOf(broker);
    let entry = this.#connections.get(address);
    if (entry === undefined || ["closing", "closed", "error"].includes(entry.connection.status)) {
      if (entry !== undefined) release(entry.connection);
      // A connection's errors also reach the requests that they fail.
      const connection = new Connection(this.#clientId, this.#options).on("error", ignore);
      // The library's own promises need Node.js 22, so it is given callbacks.
      const ready = new Promise<void>((resolve, reject) => {
        void connection.connect(broker.host, broker.port, (failure) => (failure ? reject(failure) : resolve()));
      });
      ready.catch(() => release(connection));
      this.#connections.set(address, (entry = { connection, ready }));
    }
    await entry.ready;
    return entry.connection;
  }
}

class MissingTopic extends Error {}

function release(connection: Connection): void {
  connection.close(ignore);
  connection.socket?.destroy();
}

function addressOf({ host, port }: Broker): string {
  return `${host}:${port}`;
}

function parseServers(servers: string): Broker[] {
  return servers.split(",").map((server) => {
    const [, host, port] = /^(?:\w+:\/\/)?\[?([\w.:%-]+?)\]?:(\d+)$/.exec(server.trim()) ?? [];
    if (host !== undefined && Number(port) > 0 && Number(port) < 65536) return { host, port: Number(port) };
    throw new JobError(`'properties.bootstrap.servers' must be a list of host:port, not ${quoted(servers)}`);
  });
}
