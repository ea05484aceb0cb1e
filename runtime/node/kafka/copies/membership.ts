import {
  heartbeatV3,
  joinGroupV5,
  leaveGroupV1,
  ProtocolError,
  syncGroupV3,
  type Connection,
} from "@platformatic/kafka";
import type { Host } from "../../../job/host.ts";
import { quoted } from "../../../job/printable.ts";
import { at } from "../../../types/at.ts";
import { Cluster, type ClusterSpec } from "../client/cluster.ts";
import { isRefusal, partsOf } from "../client/failures.ts";
import type { TopicPartition } from "../client/partitions.ts";
import type { Generation } from "../client/transaction-requests.ts";
import { repeat } from "../source/repeat.ts";
import {
  assign,
  readAssignment,
  readSubscription,
  writeAssignment,
  writeSubscription,
  type Subscription,
} from "./assignment.ts";

export interface MembershipSpec extends ClusterSpec {
  /** How long a copy may be silent before the group gives its partitions to the others. */
  readonly sessionMillis?: number;
  readonly heartbeatMillis?: number;
  /** How long the group waits for a copy to commit and join again. */
  readonly rebalanceMillis?: number;
}

export interface MembershipListener {
  /** In one member, before any member of a new generation learns its partitions. */
  lead(generation: Generation, members: readonly Subscription[]): Promise<void>;
  fail(failure: unknown): void;
}

export interface Assignment {
  readonly generation: Generation;
  readonly partitions: readonly TopicPartition[];
  /** Settles when the generation is over, or is about to be. */
  readonly revoked: Promise<void>;
}

/** Kafka keeps a consumer that does not speak this out of a group whose members do. */
const PROTOCOL = "sqlc";
const SESSION_MILLIS = 10_000;
const HEARTBEAT_MILLIS = 1000;
const REBALANCE_MILLIS = 60_000;
const LEAVE_PATIENCE_MILLIS = 1000;

/** Whether the group has moved on, or is about to, from the generation that a request named. */
export function isOutdated(failure: unknown): boolean {
  return isRefusal(failure, "REBALANCE_IN_PROGRESS", "ILLEGAL_GENERATION", "UNKNOWN_MEMBER_ID");
}

/** A place in a consumer group, by the classic protocol, in which every member gives up all its partitions to rebalance. */
export class Membership {
  readonly #group: string;
  readonly #host: Host;
  readonly #listener: MembershipListener;
  readonly #sessionMillis: number;
  readonly #heartbeatMillis: number;
  readonly #rebalanceMillis: number;
  readonly #cluster: Cluster;
  /** A request to join is answered only once every member has made one, and holds up its connection until then. */
  readonly #joins: Cluster;
  #memberId = "";
  #stopHeartbeats: (() => void) | undefined;

  constructor(group: string, spec: MembershipSpec, host: Host, listener: MembershipListener) {
    this.#group = group;
    this.#host = host;
    this.#listener = listener;
    this.#sessionMillis = spec.sessionMillis ?? SESSION_MILLIS;
    this.#heartbeatMillis = spec.heartbeatMillis ?? Math.min(HEARTBEAT_MILLIS, this.#sessionMillis / 3);
    this.#rebalanceMillis = spec.rebalanceMillis ?? REBALANCE_MILLIS;
    this.#cluster = new Cluster(spec, host, "reader");
    const requestMillis = Math.min(this.#rebalanceMillis + this.#sessionMillis, 2 ** 31 - 1);
    this.#joins = new Cluster({ ...spec, requestMillis }, host, "reader");
  }

  /** It throws what `isOutdated` accepts if the group changes again meanwhile. */
  async join(subscription: Subscription): Promise<Assignment> {
    this.#stopHeartbeats?.();
    const { generationId, memberId, members } = await this.#ask(this.#joins, "join", (connection) =>
      this.#requestJoin(connection, writeSubscription(subscription)),
    );
    const generation = { group: this.#group, memberId, generationId };
    const revoked = this.#startHeartbeats(generation);

    // Only the leader is told of the members.
    const subscriptions = members.map(({ metadata }) => readSubscription(metadata));
    if (members.length > 0) await this.#listener.lead(generation, subscriptions);
    const assignments = assign(subscriptions).map((partitions, index) => ({
      memberId: at(members, index).memberId,
      assignment: writeAssignment(partitions),
    }));
    const { assignment } = await this.#ask(this.#joins, "join", (connection) =>
      syncGroupV3.api.async(connection, this.#group, generationId, memberId, null, null, null, assignments),
    );
    return { generation, partitions: readAssignment(assignment), revoked };
  }

  /** Spares the others the wait for its session to time out. */
  async leave(): Promise<void> {
    this.#stopHeartbeats?.();
    this.#joins.close();
    const request = (connection: Connection): Promise<unknown> =>
      leaveGroupV1.api.async(connection, this.#group, [{ memberId: this.#memberId }]);
    if (this.#memberId !== "") await this.#ask(this.#cluster, "leave", request, LEAVE_PATIENCE_MILLIS).catch(() => {});
    this.#cluster.close();
  }

  async #requestJoin(connection: Connection, metadata: Buffer): Promise<joinGroupV5.JoinGroupResponse> {
    const timeouts = [this.#sessionMillis, this.#rebalanceMillis] as const;
    const protocols = [{ name: PROTOCOL, metadata }];
    for (;;) {
      const answer = await partsOf(
        joinGroupV5.api.async(connection, this.#group, ...timeouts, this.#memberId, null, "consumer", protocols),
      );
      if (answer.errorCode === 0) {
        this.#memberId = answer.memberId;
        return answer;
      }
      const refusal = new ProtocolError(answer.errorCode);
      if (isRefusal(refusal, "MEMBER_ID_REQUIRED")) this.#memberId = answer.memberId;
      else if (isRefusal(refusal, "UNKNOWN_MEMBER_ID")) this.#memberId = "";
      else throw refusal;
    }
  }

  /** They go on through a rebalance, to keep the session alive while the copy commits. */
  #startHeartbeats({ group, generationId, memberId }: Generation): Promise<void> {
    const request = (connection: Connection): Promise<unknown> =>
      heartbeatV3.api.async(connection, group, generationId, memberId, null);
    return new Promise((revoke) => {
      const beat = async (): Promise<void> => {
        try {
          await this.#ask(this.#cluster, "stay in", request);
        } catch (failure) {
          if (!isOutdated(failure)) throw failure;
          revoke();
        }
      };
      this.#stopHeartbeats = repeat(this.#host.clock, this.#heartbeatMillis, beat, (failure) =>
        this.#listener.fail(failure),
      );
    });
  }

  #ask<Answer>(
    cluster: Cluster,
    verb: string,
    request: (connection: Connection) => Promise<Answer>,
    patienceMillis?: number,
  ): Promise<Answer> {
    const attempt = async (): Promise<Answer> => request(await cluster.coordinator("group", this.#group));
    return cluster.persist(`${verb} the group ${quoted(this.#group)}`, attempt, patienceMillis);
  }
}
