import type { Host } from "../../../job/host.ts";
import { quoted } from "../../../job/printable.ts";
import type { SharedGroup } from "../../../job/shared-group.ts";
import { at } from "../../../types/at.ts";
import { partitionName, type TopicPartition } from "../client/partitions.ts";
import { isSuperseded, type Generation } from "../client/transaction-requests.ts";
import type { Send } from "../sink/producer.ts";
import { repeat } from "../source/repeat.ts";
import type { Subscription } from "./assignment.ts";
import type { CopyTransactions } from "./copy-transactions.ts";
import { GroupTables, type GroupTable } from "./group-tables.ts";
import { isOutdated, Membership, type MembershipSpec } from "./membership.ts";

interface MemberParts {
  readonly spec: MembershipSpec;
  readonly tables: readonly GroupTable[];
  readonly transactions: CopyTransactions;
}

/** What a copy does in one generation of its group. */
interface Term {
  generation?: Generation;
  /** Whether Kafka has refused its transaction. All that it read since its last commit is then dropped. */
  lost: boolean;
  readonly end: () => void;
}

/**
 * A running copy. It commits its output and its offsets in one transaction, which names its generation. So a copy whose
 * partitions have gone to another cannot commit, and the other starts just where the committed output ends (KIP-447).
 */
export class Member {
  readonly #group: SharedGroup;
  readonly #host: Host;
  readonly #tables: GroupTables;
  readonly #transactions: CopyTransactions;
  readonly #membership: Membership;
  readonly #stopDiscovery: (() => void) | undefined;
  #term: Term = { lost: false, end() {} };
  #subscribed: readonly TopicPartition[] = [];
  #stopped = false;

  /** It joins the group in the background. */
  constructor(group: SharedGroup, host: Host, { spec, tables, transactions }: MemberParts) {
    const fail = (failure: unknown): void => (this.#stopped ? undefined : at(tables, 0).outlet.fail(failure));
    this.#group = group;
    this.#host = host;
    this.#tables = new GroupTables(group.name, tables);
    this.#transactions = transactions;
    this.#membership = new Membership(group.name, spec, host, {
      lead: (generation, members) => this.#lead(generation, members),
      fail,
    });
    const millis = Math.min(...tables.map(({ reader }) => reader.discoveryMillis ?? Infinity));
    this.#stopDiscovery = millis === Infinity ? undefined : repeat(host.clock, millis, () => this.#discover(), fail);
    this.#run().catch(fail);
  }

  write(partitions: readonly TopicPartition[], send: Send): Promise<void> {
    return this.#unlessLost(() => this.#transactions.write(partitions, send));
  }

  /** All that has been read must have been written. */
  async commit(): Promise<void> {
    const [{ generation }, offsets] = [this.#term, this.#tables.takeProgress()];
    if (generation && offsets.length > 0) await this.#unlessLost(() => this.#transactions.commit(generation, offsets));
  }

  stop(): void {
    this.#stopped = true;
    this.#stopDiscovery?.();
    this.#tables.stop();
    this.#term.end();
  }

  /** Once it has stopped, and nothing is being written. */
  async leave(): Promise<void> {
    await this.#transactions.abandon();
    await this.#membership.leave();
  }

  async #run(): Promise<void> {
    while (!this.#stopped) {
      const ended = new Promise<void>((end) => (this.#term = { lost: false, end }));
      if (await this.#join()) await ended;
      this.#tables.stop();
      await this.#group.commit();
      if (!this.#stopped) await this.#transactions.discard();
    }
  }

  /** False if the group has changed again already. */
  async #join(): Promise<boolean> {
    try {
      this.#subscribed = await this.#tables.partitions();
      const subscription = { transactionalId: this.#transactions.id, partitions: this.#subscribed };
      const { generation, partitions, revoked } = await this.#membership.join(subscription);
      void revoked.then(this.#term.end);
      const places = await this.#tables.settledOffsets(partitions);
      this.#term.generation = generation;
      if (!this.#stopped) this.#tables.read(places);
      return true;
    } catch (failure) {
      if (isOutdated(failure) || isSuperseded(failure)) return false;
      throw failure;
    }
  }

  /** The starts are stored before anyone reads, or `latest-offset` would mean a later place to each heir of a partition. */
  async #lead(generation: Generation, members: readonly Subscription[]): Promise<void> {
    await this.#transactions.fenceAllBut(members.map(({ transactionalId }) => transactionalId));
    if (this.#subscribed.length === 0) return this.#host.warn("no topic matches 'topic-pattern'");
    const starts = await this.#tables.missingOffsets(this.#subscribed);
    if (starts.length > 0) await this.#transactions.commit(generation, starts);
  }

  /** Joining with another subscription makes the whole group rebalance. */
  async #discover(): Promise<void> {
    const spell = (partitions: readonly TopicPartition[]): string => partitions.map(partitionName).join();
    if (spell(await this.#tables.partitions()) !== spell(this.#subscribed)) this.#term.end();
  }

  async #unlessLost(work: () => Promise<void>): Promise<void> {
    const term = this.#term;
    if (term.lost) return;
    try {
      await work();
    } catch (failure) {
      if (!isOutdated(failure) && !isSuperseded(failure)) throw failure;
      if (term.lost) return;
      term.lost = true;
      term.end();
      this.#host.warn(
        `this copy was too slow for the group ${quoted(this.#group.name)}, so it drops its uncommitted rows, which are read again, and joins anew`,
      );
    }
  }
}
