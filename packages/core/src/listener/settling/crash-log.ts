import { randomUUID } from 'node:crypto';
import type { Link } from '../../connection/link';
import type { WireMessage } from '../../message/wire';
import { SECOND } from '../../support/duration';
import { ConnectionError } from '../../support/errors';
import { isRecord } from '../../support/schema';
import { messageOf, quote } from '../../support/text';
import { ignore, settled } from '../../support/waiting';
import { declare } from '../../topology/declare';
import { crashLogOf } from '../plans/helper-names';
import type { QueuePlan } from '../plans/queue-plan';
import type { HeldMessage } from '../state/held-message';
import { fingerprintOf } from '../state/history';
import type { CopyContext } from './copier';

/** How many processes have died while they held a message, and how many of those were running it alone. */
export type Crashes = readonly [held: number, alone: number];

type Counts = Record<string, Crashes>;
/** What is recorded of a message, or of a whole producer batch. */
interface Entry {
  readonly id: string;
  readonly wire: WireMessage;
  /** As the earlier processes have left them. */
  readonly found: Crashes;
  isRunningAlone: boolean;
  /** How many messages in hand it stands for. */
  users: number;
  /** They stay as long as their batch, since a crash brings back the finished members too. */
  readonly members: Entry[];
}

/** By writer. */
type Records = Map<string, Counts>;

/** After a restart of the broker a whole backlog is marked as redelivered, so only its start is watched. */
const WATCH_TIME = 10 * SECOND;
/** A message waits no longer for the log. */
const PATIENCE = 2 * SECOND;
const TIME_TO_FORGET = 500;

/**
 * Counts the crashes of each message, in the queue `<queue>.crashes`. Before a new process handles messages that may
 * have been delivered before, it stores a record of them. It removes its records when those messages are finished, or
 * at a stop. So a record that another process finds there has outlived its writer.
 *
 * A window of producer batches has too many members to record each. So they are recorded only for a batch that was running
 * alone when a process died.
 */
export class CrashLog {
  readonly #name: string;
  readonly #plan: QueuePlan;
  readonly #context: CopyContext;
  readonly #listenerId: string;
  readonly #writer = randomUUID();
  /** The last of a message's entries is the one that counts its runs. */
  readonly #inHand = new Map<HeldMessage, Entry[]>();
  /** By the message or the batch that each stands for. */
  readonly #entries = new Map<WireMessage, Entry>();
  readonly #ids = new WeakMap<WireMessage, string>();
  /** The writers of records that this process has read and replaced. */
  readonly #replaced = new Set<string>();
  #records: Promise<Records | undefined> | undefined;
  #nextRead: Promise<Records | undefined> | undefined;
  #turn: Promise<unknown> = Promise.resolve();
  #nextWrite: Promise<unknown> | undefined;
  /** By partition, since a process can take one over at any time. */
  readonly #watchesUntil = new Map<number | undefined, number>();
  #hasFailed = false;

  constructor(plan: QueuePlan, context: CopyContext, listenerId: string) {
    this.#name = crashLogOf(plan.home);
    this.#plan = plan;
    this.#context = context;
    this.#listenerId = listenerId;
  }

  watches({ partition }: QueuePlan): boolean {
    if (!this.#watchesUntil.has(partition)) this.#watchesUntil.set(partition, performance.now() + WATCH_TIME);
    return !this.#hasFailed && performance.now() < this.#watchesUntil.get(partition)!;
  }

  /** Records a message, and gives its crashes so far. Nothing if the log cannot be used now. It never rejects. */
  async add(message: HeldMessage): Promise<Crashes | undefined> {
    if (this.#context.publishing.problem) return undefined;
    const whole = message.bundle?.batch ?? message.wire;
    const id = this.#ids.get(whole) ?? (message.offset === undefined ? fingerprintOf(whole) : `@${message.offset}`);
    this.#ids.set(whole, id);
    let records = await inTime((this.#records ??= this.#readAgain()));
    // That may have been read before a process that is alive gave the message back.
    if (records && [...records.values()].some((counts) => id in counts)) records = await inTime(this.#readAgain());
    if (!records || message.isFinished || message.window.run.stopping.aborted) return undefined;
    const entries = [this.#enter(whole, id, records)];
    const [held, alone] = entries[0]!.found;
    if (whole !== message.wire && alone > 0) {
      entries.push(this.#enter(message.wire, `${id}.${message.index}`, records));
      entries[0]!.members.push(entries[1]!);
    }
    this.#inHand.set(message, entries);
    await this.#write();
    return [held, entries.at(-1)!.found[1]];
  }

  /** Records that a message is about to run alone, or that the process has survived that. */
  async noteAlone(message: HeldMessage, isRunning: boolean): Promise<void> {
    const entry = this.#inHand.get(message)?.at(-1);
    // A batch counts as running until its last member is finished.
    if (!entry || entry.isRunningAlone === isRunning || (!isRunning && entry.users > 1)) return;
    entry.isRunningAlone = isRunning;
    await this.#write();
  }

  /** How many processes have died while they held this message. */
  crashesOf(message: HeldMessage): number {
    return this.#inHand.get(message)?.[0]!.found[0] ?? 0;
  }

  remove(message: HeldMessage): void {
    if (this.#leave(message) && this.#inHand.size === 0) void this.#write();
  }

  /** To be awaited before the messages go back, so that the next process does not take that for a crash. */
  async forget({ partition }: QueuePlan): Promise<void> {
    const { size } = this.#inHand;
    for (const message of this.#inHand.keys()) if (message.plan.partition === partition) this.#leave(message);
    if (this.#inHand.size < size) void this.#write();
    await settled(this.#turn, { timeout: TIME_TO_FORGET });
  }

  #enter(wire: WireMessage, id: string, records: Records): Entry {
    let entry = this.#entries.get(wire);
    if (!entry) {
      let [held, alone] = [0, 0];
      for (const [writer, { [id]: counts }] of records) {
        if (!counts) continue;
        [held, alone] = [Math.max(held, counts[0]), Math.max(alone, counts[1])];
        this.#replaced.add(writer);
      }
      this.#entries.set(
        wire,
        (entry = { id, wire, found: [held, alone], isRunningAlone: false, users: 0, members: [] }),
      );
    }
    entry.users++;
    return entry;
  }

  #leave(message: HeldMessage): boolean {
    const [entry, member] = this.#inHand.get(message) ?? [];
    if (member) member.isRunningAlone = false;
    if (entry && --entry.users === 0) for (const { wire } of [entry, ...entry.members]) this.#entries.delete(wire);
    return this.#inHand.delete(message);
  }

  #readAgain(): Promise<Records | undefined> {
    return (this.#nextRead ??= this.#inTurn((link) => {
      this.#nextRead = undefined;
      return this.#read(link);
    }).finally(() => (this.#nextRead = undefined)));
  }

  /** The messages that arrive while one record is being stored share the next. */
  #write(): Promise<unknown> {
    this.#nextWrite ??= this.#inTurn((link) => {
      this.#nextWrite = undefined;
      return this.#inHand.size > 0 ? this.#store() : this.#clear(link);
    }).finally(() => (this.#nextWrite = undefined));
    return settled(this.#nextWrite, { timeout: PATIENCE });
  }

  async #read(link: Link): Promise<Records> {
    await declare(link, this.#plan.crashLog!);
    const records: Records = new Map();
    // A writer's later record replaces its earlier ones.
    await this.#visit(link, (record) => void records.set(record.properties.messageId ?? '', countsIn(record)));
    return records;
  }

  #store(): Promise<void> {
    // Of two copies of one message, the one that has run alone most often counts.
    const entries = [...this.#entries.values()].map(
      ({ id, found: [held, alone], isRunningAlone }) => [id, [held + 1, alone + Number(isRunningAlone)]] as const,
    );
    const counts = Object.fromEntries(entries.sort(([, a], [, b]) => a[1] - b[1]));
    const properties = { messageId: this.#writer, contentType: 'application/json', deliveryMode: 2, mandatory: true };
    const { copies } = this.#context;
    const record = { exchange: this.#name, routingKey: '', body: Buffer.from(JSON.stringify(counts)), properties };
    return copies.publish(record, copies.deadlineIn(PATIENCE)).catch(ignore);
  }

  #clear(link: Link): Promise<void> {
    return this.#visit(
      link,
      ({ properties: { messageId = '' } }) => messageId === this.#writer || this.#replaced.has(messageId),
    );
  }

  /** Removes the records for which `visit` returns true. Closing the channel puts the others back. */
  #visit(link: Link, visit: (record: WireMessage) => boolean | undefined): Promise<void> {
    return link.borrow(async (channel) => {
      for (let record; (record = await channel.get(this.#name));) if (visit(record)) channel.ack(record, false);
      await channel.close();
    });
  }

  #inTurn<T>(work: (link: Link) => Promise<T>): Promise<T | undefined> {
    return (this.#turn = this.#turn
      .then(() => this.#context.topology.withLink(work))
      .catch((error: unknown) => this.#fail(error)));
  }

  #fail(error: unknown): undefined {
    if (this.#hasFailed || error instanceof ConnectionError) return;
    this.#hasFailed = true;
    this.#context.logger.warn(
      `Listener ${quote(this.#listenerId)} cannot use ${quote(this.#name)}, so it may not find a message that crashes the ` +
        `process. ${messageOf(error)}`,
      { event: 'listener.warning', listenerId: this.#listenerId, queue: this.#plan.name, error },
    );
  }
}

async function inTime<T>(promise: Promise<T>): Promise<T | undefined> {
  return (await settled(promise, { timeout: PATIENCE })) ? promise : undefined;
}

/** Empty for whatever else someone has sent there. */
function countsIn({ content }: WireMessage): Counts {
  try {
    const counts: unknown = JSON.parse(content.toString());
    const isPair = (value: unknown) => Array.isArray(value) && value.length === 2 && value.every(Number.isSafeInteger);
    return isRecord(counts) && Object.values(counts).every(isPair) ? (counts as Counts) : {};
  } catch {
    return {};
  }
}
