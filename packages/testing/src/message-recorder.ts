import {
  Changes,
  checkArguments,
  describeDestination,
  formatDuration,
  is,
  messageOf,
  observers,
  printable,
  quote,
  toMillis,
  until,
} from '#internal';
import {
  ConfigError,
  type Delivery,
  type Duration,
  type Interceptor,
  type RabbitApplication,
  RabbitError,
} from 'leveret';

/** One attempt to handle a message, as a MessageRecorder recorded it. */
export interface RecordedMessage {
  /** The listener that received the message. */
  readonly listenerId: string;
  /** The message and where it came from. */
  readonly delivery: Delivery;
  /** What the handler returned, if the message was handled. */
  readonly result?: unknown;
  /** The error, if the message was parked. */
  readonly error?: unknown;
}

/** Which message to wait for. An omitted option matches any message. You can pass the result of a send directly. */
export interface WaitOptions {
  /** The id that the message was sent with. Default: any id. */
  readonly messageId?: string;
  /** The queue that the message was consumed from. Default: any queue. */
  readonly queue?: string;
  /** How long to wait. Default: `4s`, which is below the five-second test timeout of vitest and jest. */
  readonly timeout?: Duration;
}

type Fate = 'handled' | 'parked';

const HISTORY_LINES = 30;
const waitSchema = is.object<WaitOptions>({
  messageId: is.text,
  queue: is.text,
  timeout: is.duration(0),
});

/**
 * Records what happens to an application's messages, so that a test can wait for a message. The test can start waiting
 * after the message has been handled.
 */
export class MessageRecorder {
  /** The recording interceptor. Put it first in the application's `interceptors`. */
  readonly interceptor: Interceptor = (context, next) => this.#intercept(context, next);
  readonly #unclaimed: Record<Fate, RecordedMessage[]> = { handled: [], parked: [] };
  readonly #history: string[] = [];
  readonly #changes = new Changes();
  /** Those whose handler has returned, and which wait for their ack. */
  readonly #returned = new Map<Delivery, RecordedMessage>();
  #isAttached = false;

  constructor() {
    observers.set(this.interceptor, (events) => this.#observe(events));
  }

  /**
   * Resolves to the first matching message whose handler has returned and which is acked. Each message is returned
   * once.
   */
  handled(options: WaitOptions = {}): Promise<RecordedMessage> {
    return this.#wait('handled', options);
  }

  /** Resolves to the first matching message that is stored in its parking queue. Each message is returned once. */
  parked(options: WaitOptions = {}): Promise<RecordedMessage> {
    return this.#wait('parked', options);
  }

  async #wait(fate: Fate, options: WaitOptions): Promise<RecordedMessage> {
    checkArguments(`recorder.${fate}()`, [waitSchema, options]);
    if (!this.#isAttached) {
      throw new ConfigError(
        'The recorder is not attached to an application. Create the application with interceptors: [recorder.interceptor].',
      );
    }
    // An ack counts from the call, and its event comes only once it is written.
    for (const delivery of this.#returned.keys()) this.#review(delivery);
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

  #observe(events: Pick<RabbitApplication, 'on'>): void {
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
    events.on('settled', ({ delivery }) => this.#review(delivery));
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
      for (const delivery of deliveries) {
        this.#returned.set(delivery, { listenerId, delivery, result });
        this.#review(delivery);
      }
    }
  }

  #review(delivery: Delivery): void {
    const record = this.#returned.get(delivery);
    if (!record || delivery.state === 'open') return;
    this.#returned.delete(delivery);
    if (delivery.state !== 'acked') return;
    this.#note(delivery, 'was handled');
    this.#record('handled', record);
  }

  #note({ message, queue }: Delivery, what: string): void {
    const id = message.properties.messageId;
    const subject = id === undefined ? 'a message with no id' : `the message ${quote(id)}`;
    this.#history.push(`${subject} from ${quote(queue)} ${what}`);
  }

  #record(fate: Fate, record: RecordedMessage): void {
    this.#unclaimed[fate].push(record);
    this.#changes.notify();
  }
}
