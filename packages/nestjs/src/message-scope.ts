import { AsyncLocalStorage } from 'node:async_hooks';
import { methodsOf } from '#internal';
import type { Delivery, Interceptor } from 'leveret';
import type { Provider } from './find-providers';

type Methods = Record<string, (...args: unknown[]) => unknown>;

/** Gives each message an instance of its own of a provider that is no singleton. */
export class MessageScope {
  /** Made on first need, since it slows every promise down. */
  #delivery: AsyncLocalStorage<Delivery | undefined> | undefined;

  /** A method's arguments need not include the delivery, so it comes this way. */
  readonly interceptor: Interceptor = ({ deliveries }, next) =>
    this.#delivery ? this.#delivery.run(deliveries[0], next) : next();

  /** It has the decorators of the class, and passes each call on to a new instance. */
  standIn(prototype: object, resolve: NonNullable<Provider['resolve']>): object {
    const delivery = (this.#delivery ??= new AsyncLocalStorage());
    const standIn = Object.create(prototype) as Methods;
    for (const name of methodsOf(prototype)) {
      const call = async (...args: unknown[]) => ((await resolve(delivery.getStore())) as Methods)[name]!(...args);
      // A proxy keeps the method's length, which tells whether it takes a payload.
      standIn[name] = new Proxy(standIn[name]!, { apply: (_method, _this, args: unknown[]) => call(...args) });
    }
    return standIn;
  }
}
