import { checkArguments, is, HarnessApplication, quote } from '#internal';
import type {
  BatchOptions,
  Delivery,
  ListenerOptions,
  MessageContext,
  MessageContract,
  PayloadFor,
  PayloadType,
  RabbitApplicationOptions,
  RabbitEvents,
  RabbitTemplate,
  ResultFor,
} from 'leveret';
import type { DeliverOptions, Outcome, SentMessage } from './harness-types.js';
import { OpenBroker } from './open-broker.js';

/** Hands messages straight to an application's listeners, one attempt at a time. It opens no socket and routes nothing. */
export class RabbitHarness {
  /** A template that only records its messages in `sent`. */
  readonly template: RabbitTemplate;
  readonly #application: HarnessApplication;
  readonly #broker = new OpenBroker({
    answer: (request) => this.#application.replyTo(request, this.#responder),
    awaitsReplies: () => this.#application.awaitsReplies,
  });
  #responder: (request: SentMessage) => unknown = noResponder;

  /** Takes the options of a RabbitApplication. The connection options are validated, but not used. */
  constructor(options: RabbitApplicationOptions = {}) {
    this.#application = new HarnessApplication(options, this.#broker);
    this.template = this.#application.rabbit.template;
  }

  /** Every message that the template has sent, oldest first. This includes replies and requests. */
  get sent(): readonly SentMessage[] {
    return this.#broker.log.sent;
  }

  /** The current context, as `RabbitApplication.context` gives it. */
  get context(): MessageContext {
    return this.#application.rabbit.context;
  }

  /** Calls `work` in a context, as `RabbitApplication.withContext()` does. */
  withContext<T>(values: MessageContext, work: () => T): T {
    return this.#application.rabbit.withContext(values, work);
  }

  /** Adds services. Use it for a service whose constructor needs the harness's template. */
  register(...services: object[]): this {
    this.#application.rabbit.register(...services);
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
    await this.#application.rabbit.listen(options as Required<ListenerOptions>, handler as () => unknown);
  }

  /**
   * Rejects for the mistakes that an application finds before it connects. The delivery methods call it automatically.
   */
  start(): Promise<void> {
    return this.#application.rabbit.start();
  }

  /** Subscribes to an application event, such as `paused`. Returns a function that unsubscribes. */
  on<Name extends keyof RabbitEvents>(event: Name, subscriber: (event: RabbitEvents[Name]) => unknown): () => void {
    return this.#application.rabbit.on(event, subscriber);
  }

  /**
   * Answers the template's requests. The return value of `responder` is the reply. If `responder` throws, the caller
   * gets a RemoteError.
   */
  onRequest(responder: (request: SentMessage) => unknown): this {
    checkArguments('harness.onRequest()', [is.function, responder]);
    this.#responder = responder;
    return this;
  }

  /**
   * Converts the payload, and delivers it to the listener with this id for one attempt. A `Message` is delivered
   * unchanged.
   */
  async deliver(listenerId: string, payload: unknown, options: DeliverOptions = {}): Promise<Outcome> {
    return (await this.#application.deliver(listenerId, [payload], options, 'harness.deliver()'))[0]!;
  }

  /** Delivers the payloads to a batch listener as one batch. Resolves to the outcome of each payload. */
  async deliverBatch(
    listenerId: string,
    payloads: readonly unknown[],
    options: DeliverOptions = {},
  ): Promise<Outcome[]> {
    const list = is.code('an array of at least one payload', (value) => Array.isArray(value) && value.length > 0);
    checkArguments('harness.deliverBatch()', [list, payloads]);
    return await this.#application.deliver(listenerId, payloads, options, 'harness.deliverBatch()');
  }

  /**
   * Delivers each message in a file from `leveret dlq export`, as a replay would: one at a time, for one attempt each.
   * Resolves to the outcomes, in the order of the file.
   */
  async deliverExported(listenerId: string, path: string | URL): Promise<Outcome[]> {
    const file = is.code("a file's path or URL", (value) => typeof value === 'string' || value instanceof URL);
    checkArguments('harness.deliverExported()', [is.text, listenerId], [file, path]);
    return await this.#application.deliverExported(listenerId, path);
  }
}

function noResponder({ routingKey }: SentMessage): never {
  throw new Error(
    `A RabbitHarness routes nothing, so the request with the key ${quote(routingKey)} has no listener. Provide a reply with harness.onRequest().`,
  );
}
