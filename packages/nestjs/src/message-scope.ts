import { isDeepStrictEqual } from 'node:util';
import { type ContextId, ContextIdFactory, ModuleRef } from '@nestjs/core';
import { REQUEST_CONTEXT_ID } from '@nestjs/core/router/request/request-constants';
import { type Delivery, Message } from 'leveret';
import type { Provider } from './find-providers';

/** Opens Nest's request scope for a message, as its router does for an HTTP request, and gives the provider's instance in it. */
export async function openScope(
  { module, wrapper, service, isScoped }: Provider,
  deliveries: readonly Delivery[],
): Promise<{ instance: object; contextId: ContextId }> {
  const request = requestOf(deliveries);
  const moduleRef = module.getProviderByKey<ModuleRef>(ModuleRef).instance;
  // This asks the application's strategy for durable providers, and finds the scope again for the same request.
  const contextId = ContextIdFactory.getByRequest(request);
  if (!(REQUEST_CONTEXT_ID in request)) {
    Object.defineProperty(request, REQUEST_CONTEXT_ID, { value: contextId });
    const { payload } = contextId;
    moduleRef.registerRequestByContextId(
      wrapper.isDependencyTreeDurable() ? payload : Object.assign(request, payload),
      contextId,
    );
  }
  const instance = isScoped ? await moduleRef.resolve<object>(wrapper.token, contextId, { strict: true }) : service;
  return { instance, contextId };
}

/** For a batch it is the first delivery, with only the headers that all share. One tenant's header must not stand for all. */
function requestOf(deliveries: readonly Delivery[]): Delivery {
  const [first, ...others] = deliveries as [Delivery, ...Delivery[]];
  const all = Object.entries(first.headers);
  const shared = all.filter(([name, value]) => others.every(({ headers }) => isDeepStrictEqual(headers[name], value)));
  if (shared.length === all.length) return first;
  const headers = Object.fromEntries(shared);
  const message = new Message(first.message.body, { ...first.message.properties, headers });
  return new Proxy(first, {
    get: (target, key) => (key === 'headers' ? headers : key === 'message' ? message : Reflect.get(target, key)),
  });
}
