import { CLOSING_GRACE, type Link } from '../../connection/link';
import type { Delivery } from '../../message/delivery';
import { ConfigError } from '../../support/errors';
import { OptionPath } from '../../support/option-path';
import { quote } from '../../support/text';
import { backoff, Changes, settled, sleep } from '../../support/waiting';
import { isStream } from '../../topology/declarations';
import { explainRefusal } from '../../topology/declare';
import { toSettings } from '../options/listener-settings';
import { QueuePlan } from '../plans/queue-plan';
import { Intake } from '../scheduling/intake';
import { Settler } from '../settling/settler';
import { Consumer } from '../sources/queue/consumer';
import type { HeldMessage } from '../state/held-message';
import { RunState } from '../state/run-state';
import type { ListenerContext } from './listener-context';

const MAX_PAUSE = 100;
const MAX_IDLE_CHANNELS = 16;

interface PullChannel {
  readonly link: Link;
  readonly run: RunState;
  readonly opened: Promise<Consumer>;
  consumer?: Consumer;
  callers: number;
}

/**
 * Takes single messages for the template. They are settled as a listener's are, with its defaults. It waits by asking
 * again: a consumer that came and went would delete an auto-delete queue, and would never be a single active one.
 */
export class Receiver {
  readonly changes = new Changes();
  readonly #context: ListenerContext;
  readonly #channels = new Map<string, PullChannel>();
  #stopping = new AbortController();

  constructor(context: ListenerContext) {
    this.#context = context;
  }

  /** Whether no failed message is on its way to another queue. */
  get isIdle(): boolean {
    return [...this.#channels.values()].every(({ run }) => run.copies === 0);
  }

  async receive(queue: string, timeout: number): Promise<Delivery | undefined> {
    const { clock, topology } = this.#context;
    // The broker would close the whole connection.
    if (isStream(topology.registry.queues.get(queue)))
      throw new ConfigError(`receive() cannot read from ${quote(queue)}, which is a stream. Read it with a listener.`);
    const deadline = clock.now() + timeout;
    const { signal } = this.#stopping;
    try {
      for (let polls = 0; ; polls++) {
        const delivery = await topology.withLink((link) => this.#pull(link, queue), signal);
        const timeLeft = deadline - clock.now();
        if (delivery || timeLeft <= 0) return delivery;
        if (!(await sleep(Math.min(timeLeft, backoff(polls, MAX_PAUSE)), signal, clock))) return undefined;
      }
    } catch (error) {
      throw explainRefusal(error, `Nothing can be received from the queue ${quote(queue)}`);
    }
  }

  /** Ends the waiting for messages, and the trying again of copies. */
  stop(): void {
    this.#stopping.abort();
    for (const { run } of this.#channels.values()) run.stop(new Set());
  }

  /** Flushes what was settled, and requeues what is still open. */
  async close(): Promise<void> {
    const closes = [...this.#channels.values()].flatMap(({ consumer }) => consumer?.closeSafely() ?? []);
    this.#channels.clear();
    this.#stopping = new AbortController();
    await settled(Promise.all(closes), { timeout: CLOSING_GRACE });
  }

  async #pull(link: Link, queue: string): Promise<Delivery | undefined> {
    const known = this.#channels.get(queue);
    const channel = known?.link === link && !known.consumer?.loss ? known : this.#open(link, queue);
    channel.callers++;
    try {
      const consumer = (channel.consumer = await channel.opened);
      for (let message; (message = await consumer.pull());) if (message.state.is === 'open') return message.attempt;
      return undefined;
    } finally {
      channel.callers--;
      if (!channel.consumer) this.#channels.delete(queue);
    }
  }

  #open(link: Link, queue: string): PullChannel {
    if (this.#channels.size >= MAX_IDLE_CHANNELS) this.#closeIdle();
    const { topology, clock } = this.#context;
    const identity = { id: `receive(${queue})`, queues: [{ name: queue }], handlers: [] };
    const tuned = toSettings(identity, { acknowledgeMode: 'manual' }, new OptionPath('template.receive()'));
    const settings = { ...tuned, propagation: this.#context.sender.propagation };
    const plan = new QueuePlan({ name: queue }, settings, topology.registry, topology.mode);
    const settler = new Settler(settings, this.#context);
    const intake = new Intake({ settler });
    let pulled: HeldMessage | undefined;
    const run = new RunState(clock, {
      settler,
      arrived(message) {
        intake.add((pulled = message));
        pulled = undefined;
        if (message.state.is === 'waiting') handOut(message, settler);
      },
      moved: (message, from) => {
        if (message.state.is === 'lost') settler.lost(message, from);
        // No handler is there to be called again, so a local retry goes back to the queue.
        if (message.state.is === 'waiting' && message !== pulled) settler.requeue(message);
        this.changes.notify();
      },
    });
    const channel = { link, run, opened: Consumer.openToPull(link, { settings, plan, run }), callers: 0 };
    this.#channels.set(queue, channel);
    return channel;
  }

  #closeIdle(): void {
    for (const [queue, { consumer, callers }] of this.#channels) {
      if (!consumer || callers > 0 || consumer.messages.size > 0) continue;
      void consumer.closeSafely();
      this.#channels.delete(queue);
    }
  }
}

/** The caller settles the message later, like a handler with manual acks that has returned. */
function handOut(message: HeldMessage, settler: Settler): void {
  const call = message.window.run.beginCall(false);
  message.start(call);
  call.run.endCall(call);
  settler.complete(message.attempt, undefined);
}
