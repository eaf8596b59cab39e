import { currentJob, methodsOf } from '#internal';
import type { Provider } from './find-providers';

type Methods = Record<string, (...args: unknown[]) => unknown>;

/** For a provider that is no singleton: it has the decorators of the class, and passes each call on to a new instance. */
export function standIn(prototype: object, resolve: NonNullable<Provider['resolve']>): object {
  const service = Object.create(prototype) as Methods;
  for (const name of methodsOf(prototype)) {
    const call = async (...args: unknown[]) => {
      // A method's arguments need not include the delivery. A batch's unreadable members have failed by now.
      const deliveries = currentJob.getStore()?.deliveries ?? [];
      const instance = (await resolve(deliveries.find(({ isSettled }) => !isSettled) ?? deliveries[0])) as Methods;
      return instance[name]!(...args);
    };
    // A proxy keeps the method's length, which tells whether it takes a payload.
    service[name] = new Proxy(service[name]!, { apply: (_method, _this, args: unknown[]) => call(...args) });
  }
  return service;
}
