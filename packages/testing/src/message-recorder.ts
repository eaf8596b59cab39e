import {
  Changes,
  checkArguments,
  describeDestination,
  formatDuration,
  is,
  LONGEST_TIMER,
  messageOf,
  type Observed,
  observers,
  printable,
  quote,
  type ReceivedDelivery,
  toMillis,
  until,
} from '#internal';
import { ConfigError, type Delivery, type Duration, type Interceptor, RabbitError } from 'leveret';

export interface RecordedMessage {
  readonly listenerId: string;
  readonly delivery: Delivery;
  /** Of one that was handled: what its handler returned. */
  readonly result?: unknown;
  /** Of one that was parked: why. */
  readonly error?: unknown;
}

/** What is left out matches any message. The result of a send fits as it is. */
export interface WaitOptions {
  readonly messageId?: string;
  /** The queue that it was consumed from. */
  readonly queue?: string;
  /** Default: `4s`, which is within the five seconds that vitest and jest give a test. */
  readonly timeout?: Duration;
}

type Fate = 'handled' | 'parked';

const HISTORY_LINES = 30;
const waitSchema = is.object<WaitOptions>({
  messageId: is.text,
  queue: is.text,
  timeout: is.duration(0, LONGEST_TIMER),
});

/** Notes what becomes of an application's messages, so that a test can wait for one, however late it asks. */
export class MessageRecorder {
  /** Put it first in the application's `interceptors`. */
  readonly interceptor: Interceptor = (context, next) => this.#intercept(context, next);
  readonly #unclaimed: Record<Fate, RecordedMessage[]> = { handled: [], parked: [] };
  readonly #history: string[] = [];
  readonly #changes = new Changes();
  #isAttached = false;

  constructor() {
    observers.set(this.interceptor, (application) => this.#observe(application));
  }

  /** Gives the first matching message whose handler has returned and which is acked. Each is given once. */
  handled(options: WaitOptions = {}): Promise<RecordedMessage> {
    return this.#wait('handled', options);
  }

  /** Gives the first matching message that is safe in its parking queue. Each is given once. */
  parked(options: WaitOptions = {}): Promise<RecordedMessage> {
    return this.#wait('parked', options);
  }

  async #wait(fate: Fate, options: WaitOptions): Promise<RecordedMessage> {
    checkArguments(`recorder.${fate}()`, [waitSchema, options]);
    if (!this.#isAttached) {
      throw new ConfigError(
        'The recorder belongs to no application. Build one with interceptors: [recorder.interceptor].',
      );
    }
    const { messageId, queue } = options;
    const timeout = toMillis(options.timeout ?? '4s');
    const records = this.#unclaimed[fate];
    const matches = ({ delivery }: RecordedMessage) =>
      (queue === undefined || delivery.queue === queue) &&
      (messageId === undefined || delivery.message.properties.messageId === messageId);
    let found: RecordedMessage | undefined;
    const claim = () => {
      const index = records.findIndex(matches);
      if (index >= 0) [found] = records.splice(index, 1);
      return index >= 0;
    };
    if (await until(claim, [this.#changes], { timeout })) return found!;
    const wanted = `${messageId ? ` with the id ${quote(messageId)}` : ''}${queue ? ` from ${quote(queue)}` : ''}`;
    throw new RabbitError(
      'WAIT_TIMEOUT',
      `No message${wanted} was ${fate} within ${formatDuration(timeout)}. ${this.#story}`,
    );
  }

  get #story(): string {
    const { length } = this.#history;
    if (length === 0) return 'Nothing was sent or received at all. Is the application started, and on the same vhost?';
    const heading =
      length > HISTORY_LINES ? `The last ${HISTORY_LINES} of ${length} things that happened:` : 'What happened:';
    return [heading, ...this.#history.slice(-HISTORY_LINES).map(printable)].join('\n  - ');
  }

  #observe({ events }: Observed): void {
    this.#isAttached = true;
    for (const [event, verb] of [
      ['confirm', 'was sent to'],
      ['return', 'reached no queue through'],
    ] as const) {
      events.on(event, ({ exchange, routingKey, message }) => {
        const id = quote(message.properties.messageId ?? '');
        this.#history.push(`the message ${id} ${verb} ${describeDestination(exchange, routingKey)}`);
      });
    }
    events.on('retry', ({ delivery, delay }) => this.#note(delivery, `will be retried in ${formatDuration(delay)}`));
    events.on('parked', ({ listenerId, delivery, error, queue }) => {
      this.#note(delivery, `was parked in ${quote(queue)}: ${messageOf(error)}`);
      this.#record('parked', { listenerId, delivery, error });
    });
  }

  async #intercept(
    { listenerId, deliveries }: Parameters<Interceptor>[0],
    next: () => Promise<unknown>,
  ): Promise<unknown> {
    for (const delivery of deliveries) this.#note(delivery, `began attempt ${delivery.attempt}`);
    let result: unknown;
    try {
      return (result = await next());
    } catch (error) {
      for (const delivery of deliveries) this.#note(delivery, `failed: ${messageOf(error)}`);
      throw error;
    } finally {
      for (const delivery of deliveries as readonly ReceivedDelivery[]) {
        whenAcked(delivery, () => {
          this.#note(delivery, 'was handled');
          this.#record('handled', { listenerId, delivery, result });
        });
      }
    }
  }

  #note(delivery: Delivery, what: string): void {
    this.#history.push(`${(delivery as ReceivedDelivery).label} ${what}`);
  }

  #record(fate: Fate, record: RecordedMessage): void {
    this.#unclaimed[fate].push(record);
    this.#changes.notify();
  }
}

/** An ack follows the interceptors, or comes much later if it is manual. Watched from here, it costs production nothing. */
function whenAcked(delivery: ReceivedDelivery, callback: () => void): void {
  if (delivery.isAcked) return callback();
  // Another recorder may be watching already.
  const earlier = Object.getOwnPropertyDescriptor(delivery, 'isAcked');
  let isAcked = false;
  Object.defineProperty(delivery, 'isAcked', {
    get: () => isAcked,
    set(value: boolean) {
      isAcked = value;
      earlier?.set?.(value);
      if (value) callback();
    },
  });
}
