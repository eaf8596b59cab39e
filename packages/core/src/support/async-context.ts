import { AsyncResource } from 'node:async_hooks';

/** Where a resource keeps the values of AsyncLocalStorages: up to Node 22, and from Node 24 on. */
const STORE_KEYS = ['kResourceStore', 'context_frame'];

/** The values of every AsyncLocalStorage at one moment. */
export class AsyncContext {
  /** One in which no AsyncLocalStorage has a value. */
  static readonly clean = new AsyncContext();

  static {
    // Node has no API for an empty context, and Leveret may be loaded inside a request.
    const resource = AsyncContext.clean.#resource;
    for (const key of Object.getOwnPropertySymbols(resource))
      if (STORE_KEYS.includes(key.description!)) Reflect.set(resource, key, undefined);
  }

  readonly #resource = new AsyncResource('Leveret', { requireManualDestroy: true });

  /** Calls `work` in a copy of the current context, which it is given. An `enterWith()` in it ends with the call. */
  static fork<T>(this: void, work: (context: AsyncContext) => T): T {
    const context = new AsyncContext();
    return context.#resource.runInAsyncScope(work, undefined, context);
  }

  /** Like `fork`, with a copy of this context. */
  run<T>(work: (context: AsyncContext) => T): T {
    return this.#resource.runInAsyncScope(AsyncContext.fork<T>, undefined, work);
  }
}
