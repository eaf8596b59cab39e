import type { ListenerMethod } from '#internal';
import type { ContextId } from '@nestjs/core';
import { declaredMethod, type Method } from './declared-enhancers';
import type { Provider } from './find-providers';
import { type Invoke, NestPipeline } from './nest-pipeline';

/** What a listener calls instead of a method that has enhancers. */
export function enhancedHandler(provider: Provider, method: ListenerMethod): Invoke {
  const { service, resolve } = provider;
  const pipeline = new NestPipeline(provider, method);
  const declared = declaredMethod(method);
  const methodOf = (instance: object) => Reflect.get(instance, method.member) as Method;
  const bind = (instance: object, contextId?: ContextId) => {
    const current = methodOf(instance);
    return pipeline.bind(instance, current === declared ? declared : withMetadataOf(declared, current), contextId);
  };
  if (resolve) {
    return async (payload, delivery) => {
      const { instance, contextId } = await resolve(Array.isArray(delivery) ? delivery[0] : delivery);
      return bind(instance, contextId)(payload, delivery);
    };
  }
  let bound: { to: Method; invoke: Invoke } | undefined;
  return (payload, delivery) => {
    // A test may put a spy on the method at any time.
    if (bound?.to !== methodOf(service)) bound = { to: methodOf(service), invoke: bind(service) };
    return bound.invoke(payload, delivery);
  };
}

/** Nest reads the decorators from the function that it calls, and metadata is inherited from a prototype. */
function withMetadataOf(declared: Method, replacement: Method): Method {
  function forward(this: object, ...args: unknown[]) {
    return replacement.apply(this, args);
  }
  Object.defineProperty(forward, 'name', { value: declared.name });
  return Object.setPrototypeOf(forward, declared) as Method;
}
