import type { BrokerError } from '../../../connection/broker-error';
import { hashOf, toPartition } from '../../../message/partitioned';
import { ConfirmChannel } from '../../../publishing/confirm-channel';
import type { Outgoing } from '../../../publishing/outgoing';
import { Send } from '../../../publishing/send';
import { SECOND } from '../../../support/duration';
import { isEncodingError, NonRetryableError } from '../../../support/errors';
import { Fifo } from '../../../support/fifo';
import { messageOf, quote } from '../../../support/text';
import { backoff, ignore, sleep } from '../../../support/waiting';
import { PartitionNames } from '../../plans/partition-names';
import type { QueuePlan } from '../../plans/queue-plan';
import type { HeldMessage } from '../../state/held-message';
import { State } from '../../state/states';
import type { SourceContext } from '../source';
import type { Layout } from './layout';

const MAX_PAUSE = SECOND;
/** After a partition has refused a message, moves to it go one at a time for this long. */
const CAUTION = 10 * SECOND;
/** A message that has not been moved by then shows in `health()`. */
const SLOW = 5 * SECOND;
/** On 3.10, a channel that first meets a quorum queue during an election gets nothing but nacks from it ever after. */
const NACKS_PER_CHANNEL = 3;

/** The messages on their way to one partition. */
class Lane {
  readonly partition: number;
  readonly waiting = new Fifo<HeldMessage>();
  /** These go first, once every move that is under way has been answered. */
  readonly failed: HeldMessage[] = [];
  unanswered = 0;
  /** The channel on which the partition has accepted a move, and so keeps the order of the next ones. */
  trustedOn: ConfirmChannel | undefined;
  refusedAt = -Infinity;
  failures = 0;

  constructor(partition: number) {
    this.partition = partition;
  }
}

class Move extends Send {
  readonly message: HeldMessage;
  readonly lane: Lane;

  constructor(copy: Outgoing, message: HeldMessage, lane: Lane) {
    super(copy, Infinity, 0, ignore, ignore, ignore);
    this.message = message;
    this.lane = lane;
  }
}

/**
 * Moves each message of a queue to its partition, and acks it once the copy is confirmed. A key keeps its order as long as
 * no copy arrives before an earlier one. A quorum queue sees to that for a channel from which it has accepted a message,
 * so only then are moves pipelined. After a failure they begin again at the oldest that is unconfirmed. A message that the
 * broker has taken back is never sent again, since another process may have moved later ones.
 */
export class Router {
  readonly #plan: QueuePlan;
  readonly #context: SourceContext;
  readonly #layout: Layout;
  readonly #entry: string;
  readonly #lanes: readonly Lane[];
  readonly #repeats = new WeakSet<HeldMessage>();
  readonly #closing = new AbortController();
  readonly #unsubscribe: () => void;
  #channel: ConfirmChannel | undefined;
  #isOpening = false;
  #turn = 0;
  #failure: string | undefined;

  constructor(plan: QueuePlan, context: SourceContext, layout: Layout) {
    this.#plan = plan;
    this.#context = context;
    this.#layout = layout;
    this.#entry = PartitionNames.entry(plan.name, plan.partitions!);
    this.#lanes = Array.from({ length: plan.partitions! }, (_, partition) => new Lane(partition));
    this.#unsubscribe = context.publishing.changes.subscribe(this.#pumpAll);
  }

  /** Why the oldest of these messages has not been moved. */
  problemOf([oldest]: Iterable<HeldMessage>): string | undefined {
    const isMoving = oldest && oldest.state.is !== 'delayed' && !oldest.attempt.reading?.failed;
    if (!isMoving || oldest.clock.now() - oldest.receivedAt < SLOW) return undefined;
    const why =
      oldest.state.is === 'arriving'
        ? `${oldest.attempt.label} is still being decoded.`
        : (this.#context.publishing.problem ?? this.#failure ?? 'The broker does not confirm them.');
    return `The messages of ${quote(this.#plan.name)} cannot be moved to their partitions. ${why}`;
  }

  /** For a message that has been read for its key, in the order of the queue. */
  add(message: HeldMessage): void {
    const { reading } = message.attempt;
    if (reading?.failed) return failUnmoved(message, reading.error);
    const hash = message.key === undefined ? undefined : hashOf(String(message.key as string | number));
    message.noteKey(hash);
    const lane = this.#lanes[(hash ?? this.#turn++) % this.#lanes.length]!;
    lane.waiting.push(message);
    this.#pump(lane);
  }

  close(): void {
    this.#closing.abort();
    this.#unsubscribe();
    void this.#channel?.channel.close();
  }

  readonly #pumpAll = (): void => {
    for (const lane of this.#lanes) this.#pump(lane);
  };

  #pump(lane: Lane): void {
    for (let message; lane.failed.length === 0 && (message = lane.waiting.peek()); lane.waiting.shift()) {
      if (message.state.is !== 'waiting') continue;
      if (!message.window.run.mayStart(message)) return;
      const channel = this.#channel;
      if (!channel) return void this.#open();
      const mustWait =
        !channel.hasRoom || !channel.channel.isOpen || (lane.unanswered > 0 && lane.trustedOn !== channel);
      if (mustWait || !this.#write(message, lane, channel)) return;
    }
  }

  /** False if the channel is closing. */
  #write(message: HeldMessage, lane: Lane, channel: ConfirmChannel): boolean {
    const { wire, key, clock } = message;
    try {
      const properties: Outgoing['properties'] = toPartition(
        wire,
        key as number | undefined,
        this.#repeats.has(message),
        clock.date(),
      );
      properties.mandatory = true;
      const copy = { exchange: this.#entry, routingKey: String(lane.partition), body: wire.content, properties };
      channel.write(new Move(copy, message, lane));
    } catch (cause) {
      if (!isEncodingError(cause)) return false;
      failUnmoved(message, new NonRetryableError(`It cannot be moved to its partition: ${cause.message}`, { cause }));
      return true;
    }
    lane.unanswered++;
    message.move(State.copying);
    return true;
  }

  #answered({ message, lane, returned }: Move, accepted: boolean): void {
    lane.unanswered--;
    if (accepted && returned === undefined) {
      if (!message.isFinished) message.ack();
      if (lane.trustedOn !== this.#channel && performance.now() - lane.refusedAt > CAUTION)
        lane.trustedOn = this.#channel;
      lane.failures = 0;
    } else {
      const name = quote(PartitionNames.queue(this.#plan.name, lane.partition));
      this.#failure = accepted ? `${name} is missing.` : `${name} refuses them. It may be full, or down.`;
      lane.refusedAt = performance.now();
      this.#fail(message, lane);
    }
    if (lane.unanswered === 0 && lane.failed.length > 0) void this.#rewind(lane, returned !== undefined);
  }

  #closed(moves: readonly Move[], refusal: BrokerError | undefined): void {
    this.#channel = undefined;
    if (refusal) this.#failure = `${refusal.message}.`;
    for (const { message, lane } of moves) {
      this.#repeats.add(message);
      this.#fail(message, lane);
      if (--lane.unanswered === 0) void this.#rewind(lane, !!refusal);
    }
    queueMicrotask(this.#pumpAll);
  }

  #fail(message: HeldMessage, lane: Lane): void {
    lane.trustedOn = undefined;
    lane.failed.push(message);
    if (!message.isFinished) message.move(State.waiting);
  }

  async #rewind(lane: Lane, mayBeDeleted: boolean): Promise<void> {
    if (!(await sleep(backoff(lane.failures++, MAX_PAUSE), this.#closing.signal))) return;
    const { link } = this.#context.topology;
    if (mayBeDeleted && link)
      await this.#layout.restore(link).catch((error: unknown) => (this.#failure = messageOf(error)));
    if (lane.failures % NACKS_PER_CHANNEL === 0 && this.#channel?.unanswered === 0) await this.#channel.channel.close();
    for (const message of lane.failed.splice(0).sort((a, b) => b.sequence - a.sequence)) lane.waiting.unshift(message);
    this.#pump(lane);
  }

  async #open(): Promise<void> {
    const { link } = this.#context.publishing;
    if (!link || this.#isOpening || this.#closing.signal.aborted) return;
    this.#isOpening = true;
    try {
      const opened = await ConfirmChannel.open(link, {
        answered: (move, accepted) => this.#answered(move as Move, accepted),
        progressed: this.#pumpAll,
        closed: (moves, refusal) => this.#closed(moves as Move[], refusal),
      });
      if (this.#closing.signal.aborted) void opened.channel.close();
      else if (opened.channel.isOpen) this.#channel = opened;
    } catch (error) {
      this.#failure = messageOf(error);
      await sleep(MAX_PAUSE, this.#closing.signal);
    }
    this.#isOpening = false;
    this.#pumpAll();
  }
}

/** It goes to the recoverer as from a handler, but needs no slot, so it blocks nothing. */
function failUnmoved(message: HeldMessage, error: unknown): void {
  const { run } = message.window;
  const call = run.beginCall(false);
  message.start(call);
  run.endCall(call);
  message.attempt.fail(error);
}
