import { checkArguments, contractSchema, is, messageSchema, OfflineApplication } from '#internal';
import {
  type BatchOptions,
  type Delivery,
  type ListenerOptions,
  type PayloadType,
  type RabbitApplicationOptions,
  type RabbitEvents,
  type RabbitTemplate,
  type MessageContract,
  type PayloadFor,
  type ResultFor,
} from 'leveret';
import type { DeliverOptions, Outcome, SentMessage } from './harness-types.js';

const deliverSchema = {
  ...messageSchema,
  fields: {
    ...messageSchema.fields,
    message: contractSchema,
    exchange: is.shortText,
    routingKey: is.shortText,
    queue: is.text,
    attempt: is.integer(1),
    redelivered: is.boolean,
    offset: is.integer(0),
    request: is.boolean,
  },
};

/** An application's listeners and template, with no broker. It opens no socket and routes nothing. */
export class RabbitHarness {
  /** What it sends goes to `sent`, and nowhere else. */
  readonly template: RabbitTemplate;
  readonly #offline: OfflineApplication;

  /** Takes a RabbitApplication's options. Those of the connection are checked, and not used. */
  constructor(options: RabbitApplicationOptions = {}) {
    this.#offline = new OfflineApplication(options);
    this.template = this.#offline.rabbit.template;
  }

  /** All that went through the template, oldest first, replies and requests included. */
  get sent(): readonly SentMessage[] {
    return this.#offline.sends.sent;
  }

  /** Adds services, so that one can be built with the template. */
  register(...services: object[]): this {
    this.#offline.rabbit.register(...services);
    return this;
  }

  /** Adds a listener of batches. */
  listen<
    Type extends PayloadType | undefined = undefined,
    Contract extends MessageContract | undefined = MessageContract | undefined,
  >(
    options: ListenerOptions<Type, Contract> &
      Required<Pick<ListenerOptions, 'queue'>> & { readonly batch: BatchOptions },
    handler: (payloads: PayloadFor<Type, Contract>[], deliveries: Delivery[]) => unknown,
  ): Promise<void>;
  /** Adds a listener with no decorators. */
  listen<
    Type extends PayloadType | undefined = undefined,
    Batch = undefined,
    Contract extends MessageContract | undefined = MessageContract | undefined,
  >(
    // `Batch` is without `undefined` only if the options surely have one, and then a handler of one payload is wrong.
    options: ListenerOptions<Type, Contract> &
      Required<Pick<ListenerOptions, 'queue'>> &
      ({ readonly batch: Batch } | { readonly batch?: unknown }),
    handler: undefined extends Batch
      ? (payload: PayloadFor<Type, Contract>, delivery: Delivery) => ResultFor<Contract>
      : 'with batch, the handler takes lists',
  ): Promise<void>;
  async listen(options: ListenerOptions, handler: (payload: never, delivery: never) => unknown): Promise<void> {
    await this.#offline.rabbit.listen(options as Required<ListenerOptions>, handler as () => unknown);
  }

  /** Rejects for the mistakes that an application finds before it connects. A delivery calls it first. */
  start(): Promise<void> {
    return this.#offline.rabbit.start();
  }

  /** Subscribes to an event of the application, such as `paused`, and gives the function that ends the subscription. */
  on<Name extends keyof RabbitEvents>(event: Name, subscriber: (event: RabbitEvents[Name]) => unknown): () => void {
    return this.#offline.rabbit.on(event, subscriber);
  }

  /** Answers the template's requests: what `responder` returns is the reply, and what it throws is a RemoteError. */
  onRequest(responder: (request: SentMessage) => unknown): this {
    checkArguments('harness.onRequest()', [is.function, responder]);
    this.#offline.sends.responder = responder;
    return this;
  }

  /** Converts the payload, and gives it to the listener with this id for one attempt. A `Message` goes as it is. */
  async deliver(listenerId: string, payload: unknown, options: DeliverOptions = {}): Promise<Outcome> {
    checkArguments('harness.deliver()', [is.text, listenerId], [deliverSchema, options]);
    return (await this.#offline.deliver(listenerId, [payload], options))[0]!;
  }

  /** Gives the payloads to a listener of batches as one batch, and gives the outcome of each. */
  async deliverBatch(
    listenerId: string,
    payloads: readonly unknown[],
    options: DeliverOptions = {},
  ): Promise<Outcome[]> {
    const list = is.code('a list of one payload or more', (value) => Array.isArray(value) && value.length > 0);
    checkArguments('harness.deliverBatch()', [is.text, listenerId], [list, payloads], [deliverSchema, options]);
    return await this.#offline.deliver(listenerId, payloads, options);
  }

  /**
   * Gives the listener each message in a file that `leveret dlq export` wrote, as a replay would: one at a time, for one
   * attempt. Gives their outcomes, in the order of the file.
   */
  async deliverExported(listenerId: string, path: string | URL): Promise<Outcome[]> {
    const file = is.code("a file's path or URL", (value) => typeof value === 'string' || value instanceof URL);
    checkArguments('harness.deliverExported()', [is.text, listenerId], [file, path]);
    return await this.#offline.deliverExported(listenerId, path);
  }
}
