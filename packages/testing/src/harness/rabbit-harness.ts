import { randomUUID } from 'node:crypto';
import {
  checkArguments,
  checkOptions,
  Composer,
  DIRECT_REPLY_TO,
  HeaderNames,
  is,
  ListenerSet,
  LONGEST_TIMER,
  messageSchema,
  quote,
  Runtime,
  Setup,
  toWire,
  type WireMessage,
} from '#internal';
import {
  type BatchOptions,
  ConfigError,
  type Delivery,
  type ListenerOptions,
  type PayloadType,
  type RabbitApplicationOptions,
  type RabbitTemplate,
  type PayloadOf,
} from 'leveret';
import { attempt } from './attempt.js';
import type { DeliverOptions, Outcome, SentMessage } from './harness-types.js';
import { SendLog } from './send-log.js';

const deliverSchema = {
  ...messageSchema,
  fields: {
    ...messageSchema.fields,
    exchange: is.shortText,
    routingKey: is.shortText,
    queue: is.text,
    attempt: is.integer(1),
    redelivered: is.boolean,
    request: is.boolean,
  },
};

/** An application's listeners and template, with no broker. It opens no socket and routes nothing. */
export class RabbitHarness {
  /** What it sends goes to `sent`, and nowhere else. */
  readonly template: RabbitTemplate;
  readonly #log = new SendLog(() => this.#runtime.listenerContext);
  readonly #runtime: Runtime;
  readonly #listeners: ListenerSet;
  readonly #setup: Setup;
  #reading: Promise<unknown> = Promise.resolve();

  /** Takes a RabbitApplication's options. Those of the connection are checked, and not used. */
  constructor(options: RabbitApplicationOptions = {}) {
    const checked = checkOptions(options);
    const use = () => Promise.resolve();
    this.#runtime = new Runtime(checked, { wake: () => true, use }, this.#log.standIns);
    this.#listeners = new ListenerSet(this.#runtime.listenerContext, use);
    this.#setup = new Setup(checked, this.#runtime.topology, this.#listeners);
    this.template = this.#runtime.template;
  }

  /** All that went through the template, oldest first, replies and requests included. */
  get sent(): readonly SentMessage[] {
    return this.#log.sent;
  }

  /** Adds services, so that one can be built with the template. */
  register(...services: object[]): this {
    this.#setup.register(services);
    return this;
  }

  /** Adds a listener of batches. */
  listen<Type extends PayloadType | undefined = undefined>(
    options: ListenerOptions<Type> & Required<Pick<ListenerOptions, 'queue'>> & { readonly batch: BatchOptions },
    handler: (payloads: PayloadOf<Type>[], deliveries: Delivery[]) => unknown,
  ): Promise<void>;
  /** Adds a listener with no decorators. */
  listen<Type extends PayloadType | undefined = undefined>(
    options: ListenerOptions<Type> & Required<Pick<ListenerOptions, 'queue'>>,
    handler: (payload: PayloadOf<Type>, delivery: Delivery) => unknown,
  ): Promise<void>;
  async listen(options: ListenerOptions, handler: (payload: never, delivery: never) => unknown): Promise<void> {
    const { declarations } = this.#setup.addListener(options, handler as Parameters<Setup['addListener']>[1]);
    this.#runtime.topology.registry.add(declarations);
  }

  /** Rejects for the mistakes that an application finds before it connects. A delivery calls it first. */
  async start(): Promise<void> {
    await (this.#reading = this.#reading.then(() => this.#setup.readServices(new AbortController().signal)));
    this.#setup.verify(true);
  }

  /** Answers the template's requests: what `responder` returns is the reply, and what it throws is a RemoteError. */
  onRequest(responder: (request: SentMessage) => unknown): this {
    checkArguments('harness.onRequest()', [is.function, responder]);
    this.#log.responder = responder;
    return this;
  }

  /** Converts the payload, and gives it to the listener with this id for one attempt. A `Message` goes as it is. */
  async deliver(listenerId: string, payload: unknown, options: DeliverOptions = {}): Promise<Outcome> {
    checkArguments('harness.deliver()', [is.text, listenerId], [deliverSchema, options]);
    return (await this.#deliver(listenerId, [payload], options))[0]!;
  }

  /** Gives the payloads to a listener of batches as one batch, and gives the outcome of each. */
  async deliverBatch(
    listenerId: string,
    payloads: readonly unknown[],
    options: DeliverOptions = {},
  ): Promise<Outcome[]> {
    const list = is.code('a list of one payload or more', (value) => Array.isArray(value) && value.length > 0);
    checkArguments('harness.deliverBatch()', [is.text, listenerId], [list, payloads], [deliverSchema, options]);
    return await this.#deliver(listenerId, payloads, options);
  }

  async #deliver(listenerId: string, payloads: readonly unknown[], options: DeliverOptions): Promise<Outcome[]> {
    await this.start();
    const container = this.#listeners.get(listenerId);
    const { settings, queues } = container;
    const { queue = queues[0]!, exchange = '', routingKey = queue, redelivered = false, attempt: number = 1 } = options;
    const listener = `The listener ${quote(listenerId)}`;
    const plan = container.plans().find(({ name }) => name === queue);
    if (!plan)
      throw new ConfigError(
        `${listener} does not consume ${quote(queue)}. Choose from: ${queues.map(quote).join(', ')}.`,
      );
    const size = settings.batch?.size ?? 1;
    if (payloads.length > size)
      throw new ConfigError(
        `${listener} takes ${size} at a time, not ${payloads.length}. Deliver fewer, or raise batch.size.`,
      );

    const context = this.#runtime.listenerContext;
    // It stands for someone else's message, so the template's defaults and interceptors have no part in it.
    const composer = new Composer(settings.converter ?? context.converter, {});
    const wires: WireMessage[] = [];
    for (const payload of payloads) {
      const { body, properties } = await composer.compose(payload, options);
      if (number > 1) properties.headers[HeaderNames.retryCount] = number - 1;
      if (options.request) {
        properties.replyTo ??= DIRECT_REPLY_TO;
        properties.correlationId ??= randomUUID();
        properties.expiration = LONGEST_TIMER;
        properties.headers[HeaderNames.deadline] = Date.now() + LONGEST_TIMER;
      }
      const fields = { exchange, routingKey, redelivered, deliveryTag: wires.length + 1 };
      wires.push({ fields, properties: toWire(properties), content: Buffer.from(body) });
    }
    const outcomes = await attempt({ settings, plan, context }, wires, number);
    await this.#log.quiet();
    return outcomes;
  }
}
