import { type Link, matchesKey, parkingQueueOf, quote } from '#internal';
import { Broker, countsOf } from '../broker.js';
import { readSource, type Source, type SourceOptions } from '../source.js';
import { count, Exit, interruption, tell, UsageError } from '../terminal.js';
import { renewalCount } from './delivery-limit.js';
import type { ParkedMessage } from './parked-message.js';
import { factsOf, type QueueFacts } from './queue-facts.js';
import { Sweep, type Verdict } from './sweep.js';

export interface DlqOptions extends SourceOptions {
  readonly json?: boolean;
  readonly from?: string;
  readonly unmarked?: boolean;
  readonly error?: string;
  readonly id?: string;
  readonly key?: string;
  readonly limit?: number;
}

/** The failed messages of one queue, in a dead-letter queue that may hold those of others too. */
export class DeadLetters {
  private constructor(
    readonly queue: string,
    readonly from: string,
    /** How many were in it at the start. */
    readonly total: number,
    readonly link: Link,
    readonly source: Source | undefined,
    readonly broker: Broker,
    private readonly options: DlqOptions,
  ) {}

  static async open(queue: string, options: DlqOptions): Promise<DeadLetters> {
    const { from = parkingQueueOf(queue) } = options;
    if (from === queue)
      throw new UsageError("QUEUE is the listener's queue, and --from its dead-letter queue. They cannot be one.");
    const source = await readSource(options);
    const broker = Broker.need(options, source);
    const link = await broker.connect();
    const counts = await countsOf(link, from);
    if (!counts) {
      await link.close();
      const advice = options.from ? '' : " Give the listener's queue, and a dead-letter queue of your own as --from.";
      throw new Error(`The queue ${quote(from)} does not exist.${advice}`);
    }
    if (counts.consumers > 0)
      tell(`${quote(from)} has ${count(counts.consumers, 'consumer')}. What they hold is left out.`);
    return new DeadLetters(queue, from, counts.ready, link, source, broker, options);
  }

  factsOf(queue: string): Promise<QueueFacts> {
    return factsOf(queue, this.source, this.broker.management);
  }

  /** Gives `judge` the queue's own messages that pass the filters, `limit` at most, from the first `scan`. */
  async sweep(judge: (message: ParkedMessage) => Verdict, { limit = Infinity, scan = Infinity }) {
    const { queue, from, options } = this;
    const tally = { matched: 0, ofOtherQueues: 0, unmarked: 0 };
    const renewal = renewalCount(from, options.from !== undefined, await this.factsOf(from));
    const signal = interruption();
    let passedOver = 0;
    const { problem, ...swept } = await Sweep.run(this.broker, this.link, {
      queue: from,
      total: Math.min(this.total, scan),
      renewalCount: renewal,
      signal,
      // The more that are passed over, the further it reads ahead.
      wanted: () => (tally.matched < limit ? limit - tally.matched + passedOver : 0),
      judge: (message) => {
        const origin = message.queue ?? (options.unmarked || from === parkingQueueOf(queue) ? queue : undefined);
        if (origin !== queue) tally[origin === undefined ? 'unmarked' : 'ofOtherQueues']++;
        if (origin === queue && tally.matched < limit && passes(message, options)) {
          tally.matched++;
          return judge(message);
        }
        passedOver++;
        return 'keep';
      },
    });
    if (problem) tell(problem);
    if (signal.aborted) tell('Interrupted. The rest is still parked.');
    return {
      report: { queue, from, inQueue: this.total, read: swept.read, ...tally, unconfirmed: swept.failed },
      removed: swept.removed,
      code: signal.aborted ? Exit.interrupted : problem ? Exit.problem : Exit.ok,
      remarks: [
        ...(tally.ofOtherQueues > 0 ? [`Left alone: ${count(tally.ofOtherQueues, 'message')} of other queues.`] : []),
        ...(tally.unmarked > 0
          ? [`Left alone: ${count(tally.unmarked, 'message')} with no queue named. --unmarked includes such.`]
          : []),
        ...(swept.failed > 0 ? [`Still parked, since no copy was confirmed: ${count(swept.failed, 'message')}.`] : []),
      ],
    };
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.broker[Symbol.asyncDispose]();
  }
}

function passes(message: ParkedMessage, { error, id, key }: DlqOptions): boolean {
  return (
    (error === undefined || message.error.toLowerCase().includes(error.toLowerCase())) &&
    (id === undefined || message.wire.properties.messageId === id) &&
    (key === undefined || matchesKey(key, message.routingKey))
  );
}
