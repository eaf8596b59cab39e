import { AsyncLocalStorage } from 'node:async_hooks';
import type { MessageConverter } from '../../conversion/message-converter';
import { aboutThisPayload } from '../../conversion/other-payloads';
import type { PayloadLimits } from '../../conversion/payload-limits';
import { conform, decodePlainJson, readPayload } from '../../conversion/read-payload';
import type { Delivery } from '../../message/delivery';
import { Message } from '../../message/message';
import { postProcess } from '../../message/message-post-processor';
import type { WireMessage } from '../../message/wire';
import type { Log } from '../../support/log';
import { andThen, isPromise, type MaybePromise, observe, type Outcome } from '../../support/maybe-async';
import type { Handler } from '../options/handlers';
import type { Interceptor } from '../options/listener-options';
import type { ListenerSettings } from '../options/listener-settings';
import { expectFinished } from './expect-finished';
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
  /** There if it was read ahead, for its key. */
  reading: Outcome<unknown> | undefined;
  isPostProcessed: boolean;
  hasReachedHandler: boolean;
  /** Runs a function in the async context that the interceptors gave the handler, for a log entry about it. */
  inContext: ((write: () => void) => void) | undefined;
  /** Whether this result of its handler is still wanted as a reply. */
  takesReply(result: unknown): boolean;
}

export interface PipelineContext {
  readonly converter: MessageConverter;
  /** The plugins' and the application's. The list grows with `use()`, which may follow `listen()`. */
  readonly interceptors: readonly Interceptor[];
  readonly limits: PayloadLimits;
  readonly logger: Log;
}

const NONE: readonly never[] = [];

/** Carries a delivery to its handler: intercept, decode, dispatch, validate, handle, reply. */
export class Pipeline {
  readonly #settings: ListenerSettings;
  readonly #context: PipelineContext;
  readonly #replier: Replier;
  readonly #interceptors: readonly Interceptor[];

  constructor(settings: ListenerSettings, context: PipelineContext, replier: Replier) {
    this.#settings = settings;
    this.#context = context;
    this.#replier = replier;
    this.#interceptors = settings.interceptors ?? [];
  }

  /** Throws what any step threw. It settles nothing but the members of a batch that cannot be read. */
  run(deliveries: readonly PipelineDelivery[]): MaybePromise<unknown> {
    if (this.#context.interceptors.length + this.#interceptors.length > 0) return this.#intercept(deliveries);
    const result = this.#handle(deliveries);
    return this.#mayReply(deliveries) ? andThen(result, (value) => this.#reply(deliveries[0]!, value)) : result;
  }

  /** Gives the payload. If an interceptor calls `next()` again, it is decoded anew, and post-processed only once. */
  read(delivery: PipelineDelivery): MaybePromise<unknown> {
    const { reading } = delivery;
    if (reading?.failed) throw reading.error;
    if (reading && !delivery.hasReachedHandler) return reading.value;
    const { postProcessors = NONE, handlers, converter = this.#context.converter } = this.#settings;
    const isDue = postProcessors.length > 0 && !delivery.isPostProcessed;
    const wire = isDue ? undefined : delivery.untouched;
    if (wire) {
      const { type } = (delivery.handler = selectHandler(handlers, delivery));
      const value = decodePlainJson(wire.content, wire.properties, type, converter, this.#context.limits);
      if (value !== undefined) return conform(value, type);
    }
    const { message: given } = delivery;
    // On a copy, since one may fail after another has changed it.
    const processed = isDue
      ? postProcess(new Message(Buffer.from(given.body), given.properties), postProcessors)
      : given;
    return andThen(processed, (message) => {
      delivery.message = message;
      delivery.isPostProcessed = true;
      delivery.handler = selectHandler(handlers, delivery);
      return readPayload(message, delivery.handler.type, converter, this.#context.limits);
    });
  }

  async #intercept(deliveries: readonly PipelineDelivery[]): Promise<unknown> {
    const context = { listenerId: this.#settings.id, deliveries };
    const shared = this.#context.interceptors;
    const mayReply = this.#mayReply(deliveries);
    const isLogged = this.#context.logger.isStructured;
    // The reply follows the interceptors, which may change it or commit first, yet belongs to the trace that they began.
    let inContext = <T>(reply: () => T) => reply();
    const step = async (index: number): Promise<unknown> => {
      const interceptor = shared[index] ?? this.#interceptors[index - shared.length];
      if (interceptor) return expectFinished(await interceptor(context, () => step(index + 1)));
      if (mayReply || isLogged) inContext = AsyncLocalStorage.snapshot();
      if (isLogged) for (const delivery of deliveries) delivery.inContext = inContext;
      try {
        return expectFinished(await this.#handle(deliveries));
      } finally {
        for (const delivery of deliveries) delivery.hasReachedHandler = true;
      }
    };
    const result = await step(0);
    return mayReply ? inContext(() => this.#reply(deliveries[0]!, result)) : result;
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
    if (!delivery.takesReply(expectFinished(result))) return result;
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

function hasSendTo(handler: Handler): boolean {
  return handler.sendTo !== undefined;
}
