import type { OnUndeclared } from '../../conversion/declared-properties';
import type { MessageConverter } from '../../conversion/message-converter';
import { aboutThisPayload } from '../../conversion/other-payloads';
import { type Bodies, notEncrypted, originOf, withOrigin } from '../../body/bodies';
import { isSealed } from '../../body/layers';
import { conform, decodePlainJson, readPayload } from '../../conversion/read-payload';
import { handleUndeclared, logDropped } from '../../conversion/unknown-properties';
import type { Delivery } from '../../message/delivery';
import { Message } from '../../message/message';
import { postProcess } from '../../message/message-post-processor';
import type { WireMessage } from '../../message/wire';
import { AsyncContext } from '../../support/async-context';
import type { Log } from '../../support/log';
import { andThen, isPromise, type MaybePromise, observe, type Outcome } from '../../support/maybe-async';
import type { Handler } from '../options/handlers';
import type { Interceptor } from '../options/listener-options';
import type { ListenerSettings } from '../options/listener-settings';
import { finalResult } from './final-result';
import type { Replier } from './replier';
import { selectHandler } from './select-handler';

/** A delivery, with what the pipeline needs to know and to note on it. */
export interface PipelineDelivery extends Delivery {
  /** Post-processors may replace it. */
  message: Message;
  /** The message as it came, for as long as nobody has asked for `message`, which may then be changed. */
  readonly untouched: WireMessage | undefined;
  /** Where a reply should go, if one should. */
  readonly replyTo: string | undefined;

  handler: Handler | undefined;
  /** There if it was read ahead for its key, or is known to be unreadable. */
  reading: Outcome<unknown> | undefined;
  isPostProcessed: boolean;
  hasReachedHandler: boolean;
  /** The async context of this attempt: the innermost one that its interceptors have entered so far. */
  context: AsyncContext;
  /** Whether this result of its handler is still wanted as a reply. */
  takesReply(result: unknown): boolean;
}

export interface PipelineContext {
  readonly converter: MessageConverter;
  /** The plugins' and the application's. The list grows with `use()`, which may follow `listen()`. */
  readonly interceptors: readonly Interceptor[];
  readonly bodies: Bodies;
  readonly logger: Log;
}

/** Fetches and decrypts the body of a delivery. */
export type Open = (delivery: PipelineDelivery) => MaybePromise<Message>;

const NONE: readonly never[] = [];

/** Carries a delivery to its handler: intercept, decode, dispatch, validate, handle, reply. */
export class Pipeline {
  readonly #settings: ListenerSettings;
  readonly #context: PipelineContext;
  readonly #replier: Replier;
  readonly #open: Open;
  readonly #interceptors: readonly Interceptor[];
  readonly #onUndeclared: OnUndeclared | undefined;

  constructor(settings: ListenerSettings, context: PipelineContext, replier: Replier, open: Open) {
    this.#open = open;
    this.#settings = settings;
    this.#context = context;
    this.#replier = replier;
    this.#interceptors = settings.interceptors ?? [];
    this.#onUndeclared = handleUndeclared(settings.unknownProperties, logDropped(context.logger, settings.id));
  }

  /** Throws what any step threw. It settles nothing but the members of a batch that cannot be read. */
  run(deliveries: readonly PipelineDelivery[]): MaybePromise<unknown> {
    if (this.#context.interceptors.length + this.#interceptors.length > 0) return this.#intercept(deliveries);
    const result = this.#handle(deliveries);
    if (!this.#mayReply(deliveries)) return result;
    const final = andThen(result, (value) => finalResult(value, deliveries));
    return andThen(final, (value) => this.#reply(deliveries[0]!, value));
  }

  /** Gives the payload. If an interceptor calls `next()` again, it is decoded anew, and post-processed only once. */
  read(delivery: PipelineDelivery): MaybePromise<unknown> {
    const { reading } = delivery;
    if (reading?.failed) throw reading.error;
    if (reading && !delivery.hasReachedHandler) return reading.value;
    const { postProcessors = NONE, handlers, encrypted, converter = this.#context.converter } = this.#settings;
    const { bodies } = this.#context;
    const isDue = postProcessors.length > 0 && !delivery.isPostProcessed;
    const wire = isDue ? undefined : delivery.untouched;
    if (wire && !isSealed(wire.properties)) {
      const handler = (delivery.handler = selectHandler(handlers, delivery));
      const isRefused = handler.encrypted ?? encrypted;
      const value = isRefused
        ? undefined
        : decodePlainJson(wire.content, wire.properties, handler.type, converter, bodies.limits);
      if (value !== undefined) return conform(value, handler.type, this.#onUndeclared);
    }
    const processed = andThen(this.open(delivery), (opened) => {
      if (!isDue) return opened;
      // On a copy, since one may fail after another has changed it.
      const copy = new Message(Buffer.from(opened.body), opened.properties);
      return andThen(postProcess(copy, postProcessors), (message) => withOrigin(message, originOf(opened)));
    });
    return andThen(processed, (message) => {
      delivery.message = message;
      delivery.isPostProcessed = true;
      const handler = (delivery.handler = selectHandler(handlers, delivery));
      if ((handler.encrypted ?? encrypted) && !originOf(message)?.key) throw notEncrypted('The message');
      return readPayload(message, handler.type, converter, bodies.limitsOf(message), this.#onUndeclared);
    });
  }

  /** From then on, the delivery has the plain body. */
  open(delivery: PipelineDelivery): MaybePromise<Message> {
    const { message } = delivery;
    return isSealed(message.properties)
      ? andThen(this.#open(delivery), (opened) => (delivery.message = opened))
      : message;
  }

  /** Before Node 24, each promise costs a copy of every async context, so a step that is synchronous makes none. */
  #intercept(deliveries: readonly PipelineDelivery[]): MaybePromise<unknown> {
    const context = { listenerId: this.#settings.id, deliveries };
    const shared = this.#context.interceptors;
    const step = (index: number): MaybePromise<unknown> => {
      const interceptor = shared[index] ?? this.#interceptors[index - shared.length];
      const call = () => (interceptor ? interceptor(context, () => next(index + 1)) : this.#handle(deliveries));
      const work = () => andThen(adopted(inAttempt(deliveries, call)), (result) => finalResult(result, deliveries));
      if (interceptor) return work();
      return observe(work, (outcome) => {
        for (const delivery of deliveries) delivery.hasReachedHandler = true;
        if (outcome.failed) throw outcome.error;
        return outcome.value;
      });
    };
    const next = async (index: number): Promise<unknown> => step(index);
    const [first] = deliveries as [PipelineDelivery];
    // The reply follows the interceptors, which may change it or commit first, yet belongs to the trace that they began.
    return andThen(step(0), (result) =>
      this.#mayReply(deliveries) ? first.context.run(() => this.#reply(first, result)) : result,
    );
  }

  #handle(deliveries: readonly PipelineDelivery[]): MaybePromise<unknown> {
    if (this.#settings.batch) return this.#handleBatch(deliveries);
    const delivery = deliveries[0]!;

    return andThen(this.read(delivery), (payload) => delivery.handler!.invoke(payload, delivery));
  }

  #handleBatch(members: readonly PipelineDelivery[]): MaybePromise<unknown> {
    // If an interceptor calls `next()` again, some may have been settled the first time.
    const deliveries = members.filter(({ hasReachedHandler, state }) => !hasReachedHandler || state === 'open');
    const readings = deliveries.map((delivery) =>
      observe(
        () => this.read(delivery),
        (outcome) => outcome,
      ),
    );
    const all = readings.some(isPromise)
      ? Promise.all(readings.map((each) => Promise.resolve(each)))
      : (readings as Outcome<unknown>[]);
    return andThen(all, (outcomes) => {
      const good = deliveries.filter((delivery, index) => {
        const outcome = outcomes[index]!;
        if (outcome.failed) delivery.fail(outcome.error);
        return !outcome.failed;
      });
      const payloads = outcomes.flatMap((outcome) => (outcome.failed ? [] : [outcome.value]));
      return good[0]?.handler!.invoke(payloads, good);
    });
  }

  #mayReply(deliveries: readonly PipelineDelivery[]): boolean {
    const { batch, handlers } = this.#settings;
    return !batch && (!!deliveries[0]!.replyTo || handlers.some(hasSendTo));
  }

  #reply(delivery: PipelineDelivery, result: unknown): MaybePromise<unknown> {
    if (!delivery.takesReply(result)) return result;
    return observe(
      () => this.#replier.reply(delivery, result, delivery.handler),
      (sent) => {
        // A result that cannot be written would be the same at every attempt.
        if (sent.failed) throw aboutThisPayload(sent.error);
        return result;
      },
    );
  }
}

/** A query builder, say, has a `then` of its own that may call back twice. */
function adopted(result: unknown): unknown {
  return isPromise(result) ? Promise.resolve(result) : result;
}

function hasSendTo(handler: Handler): boolean {
  return handler.sendTo !== undefined;
}

/** Calls `work` in a copy of the current async context, and makes that the context of these deliveries' attempt. */
export function inAttempt<T>(deliveries: readonly Pick<PipelineDelivery, 'context'>[], work: () => T): T {
  return AsyncContext.fork((context) => {
    for (const delivery of deliveries) delivery.context = context;
    return work();
  });
}
