import { readPayload } from '../conversion/read-payload';
import type { Delivery } from '../message/delivery';
import type { Message } from '../message/message';
import { postProcess } from '../message/message-post-processor';
import { andThen, type MaybePromise } from '../support/maybe-async';
import type { ListenerContext } from './listener-context';
import type { Interceptor } from './listener-options';
import type { ListenerSettings } from './listener-settings';

/** Post-processors may replace its message. */
type Carried = Delivery & { message: Message };

/** Carries a delivery to its handler: intercept, decode, validate, handle. It settles nothing. */
export class Pipeline {
  readonly #settings: ListenerSettings;
  readonly #context: Pick<ListenerContext, 'converter' | 'interceptors' | 'limits'>;
  readonly #interceptors: readonly Interceptor[];

  constructor(settings: ListenerSettings, context: Pick<ListenerContext, 'converter' | 'interceptors' | 'limits'>) {
    this.#settings = settings;
    this.#context = context;
    this.#interceptors = [...context.interceptors, ...(settings.interceptors ?? [])];
  }

  /** Gives the handler's result, or throws what any step threw. */
  run(deliveries: readonly Carried[]): MaybePromise<unknown> {
    if (this.#interceptors.length === 0) return this.#handle(deliveries);
    const context = { listenerId: this.#settings.id, deliveries };
    const step = async (index: number): Promise<unknown> => {
      const interceptor = this.#interceptors[index];
      return interceptor ? interceptor(context, () => step(index + 1)) : this.#handle(deliveries);
    };
    return step(0);
  }

  #handle(deliveries: readonly Carried[]): MaybePromise<unknown> {
    const delivery = deliveries[0]!;
    return andThen(this.#read(delivery), (payload) => this.#settings.handler.invoke(payload, delivery));
  }

  #read(delivery: Carried): MaybePromise<unknown> {
    const { postProcessors = [], handler, converter = this.#context.converter } = this.#settings;
    return andThen(postProcess(delivery.message, postProcessors), (message) =>
      readPayload((delivery.message = message), handler.type, converter, this.#context.limits),
    );
  }
}
