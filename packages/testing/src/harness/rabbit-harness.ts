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

/** Runs an application's listeners and template without a broker. It opens no socket and routes no messages. */
export class RabbitHarness {
  /** A template that only records its messages in `sent`. */
  readonly template: RabbitTemplate;
  readonly #offline: OfflineApplication;

  /** Takes the options of a RabbitApplication. The connection options are validated, but not used. */
  constructor(options: RabbitApplicationOptions = {}) {
    this.#offline = new OfflineApplication(options);
    this.template = this.#offline.rabbit.template;
  }

  /** Every message that the template has sent, oldest first. This includes replies and requests. */
  get sent(): readonly SentMessage[] {
    return this.#offline.sends.sent;
  }

  /** Adds services. Use it for a service whose constructor needs the harness's template. */
  register(...services: object[]): this {
    this.#offline.rabbit.register(...services);
    return this;
  }

  /** Adds a batch listener. */
  listen<
    Type extends PayloadType | undefined = undefined,
    Contract extends MessageContract | undefined = MessageContract | undefined,
  >(
    options: ListenerOptions<Type, Contract> &
      Required<Pick<ListenerOptions, 'queue'>> & { readonly batch: BatchOptions },
    handler: (payloads: PayloadFor<Type, Contract>[], deliveries: Delivery[]) => unknown,
  ): Promise<void>;
  /** Adds a listener without decorators. */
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

  /**
   * Rejects for the mistakes that an application finds before it connects. The delivery methods call it automatically.
   */
  start(): Promise<void> {
    return this.#offline.rabbit.start();
  }

  /** Subscribes to an application event, such as `paused`. Returns a function that unsubscribes. */
  on<Name extends keyof RabbitEvents>(event: Name, subscriber: (event: RabbitEvents[Name]) => unknown): () => void {
    return this.#offline.rabbit.on(event, subscriber);
  }

  /**
   * Answers the template's requests. The return value of `responder` is the reply. If `responder` throws, the caller
   * gets a RemoteError.
   */
  onRequest(responder: (request: SentMessage) => unknown): this {
    checkArguments('harness.onRequest()', [is.function, responder]);
    this.#offline.sends.responder = responder;
    return this;
  }

  /**
   * Converts the payload, and delivers it to the listener with this id for one attempt. A `Message` is delivered
   * unchanged.
   */
  async deliver(listenerId: string, payload: unknown, options: DeliverOptions = {}): Promise<Outcome> {
    checkArguments('harness.deliver()', [is.text, listenerId], [deliverSchema, options]);
    return (await this.#offline.deliver(listenerId, [payload], options))[0]!;
  }

  /** Delivers the payloads to a batch listener as one batch. Resolves to the outcome of each payload. */
  async deliverBatch(
    listenerId: string,
    payloads: readonly unknown[],
    options: DeliverOptions = {},
  ): Promise<Outcome[]> {
    const list = is.code('an array of at least one payload', (value) => Array.isArray(value) && value.length > 0);
    checkArguments('harness.deliverBatch()', [is.text, listenerId], [list, payloads], [deliverSchema, options]);
    return await this.#offline.deliver(listenerId, payloads, options);
  }

  /**
   * Delivers each message in a file from `leveret dlq export`, as a replay would: one at a time, for one attempt each.
   * Resolves to the outcomes, in the order of the file.
   */
  async deliverExported(listenerId: string, path: string | URL): Promise<Outcome[]> {
    const file = is.code("a file's path or URL", (value) => typeof value === 'string' || value instanceof URL);
    checkArguments('harness.deliverExported()', [is.text, listenerId], [file, path]);
    return await this.#offline.deliverExported(listenerId, path);
  }
}
