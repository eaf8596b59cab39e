import type { ListenerMethod } from '#internal';
import type { ContextId } from '@nestjs/core';
import { declaredMethod, type Method } from './declared-enhancers';
import type { Provider } from './find-providers';
import { openScope } from './message-scope';
import { deliveriesOf, type Invoke, type NestPipeline } from './nest-pipeline';

/** What a listener calls instead of a method that needs a scope or Nest's parameters, and runs no enhancers. */
export function plainHandler({ member, picks }: ListenerMethod, provider: Provider): Invoke {
  return async (payload, given) => {
    const { instance } = provider.isScoped
      ? await openScope(provider, deliveriesOf(given))
      : { instance: provider.service };
    // Nest awaits the value of a parameter decorator.
    const args = await Promise.all(picks.map((pick) => pick(payload, given)));
    return (Reflect.get(instance, member) as Method).apply(instance, args);
  };
}

/** What a listener calls instead of a method that has enhancers. */
export function enhancedHandler(method: ListenerMethod, provider: Provider, pipeline: NestPipeline): Invoke {
  const { service } = provider;
  const declared = declaredMethod(method);
  const methodOf = (instance: object) => Reflect.get(instance, method.member) as Method;
  const bind = (instance: object, contextId?: ContextId) => {
    const current = methodOf(instance);
    return pipeline.bind(instance, current === declared ? declared : withMetadataOf(declared, current), contextId);
  };

  if (provider.isScoped || pipeline.hasScopedGlobals) {
    return async (payload, given) => {
      const { instance, contextId } = await openScope(provider, deliveriesOf(given));
      await pipeline.loadScopedGlobals(contextId);
      return bind(instance, contextId)(payload, given);
    };
  }

  let bound: { to: Method; invoke: Invoke } | undefined;
  return (payload, given) => {
    // A test may put a spy on the method at any time.
    if (bound?.to !== methodOf(service)) bound = { to: methodOf(service), invoke: bind(service) };
    return bound.invoke(payload, given);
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
