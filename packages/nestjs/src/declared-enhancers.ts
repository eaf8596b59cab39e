import type { ListenerMethod } from '#internal';
import {
  EXCEPTION_FILTERS_METADATA,
  GUARDS_METADATA,
  INTERCEPTORS_METADATA,
  PIPES_METADATA,
} from '@nestjs/common/constants';

export type Method = (...args: unknown[]) => unknown;

const DECORATORS = {
  '@UseGuards': GUARDS_METADATA,
  '@UseInterceptors': INTERCEPTORS_METADATA,
  '@UsePipes': PIPES_METADATA,
  '@UseFilters': EXCEPTION_FILTERS_METADATA,
};

/** The function that has the decorators. The instance's own may be a bound copy or a test's spy, which has none. */
export function declaredMethod({ service, member }: ListenerMethod): Method {
  const prototype = Object.getPrototypeOf(service) as object | null;
  return ((prototype && Reflect.get(prototype, member)) ?? Reflect.get(service, member)) as Method;
}

/** The guards, interceptors, pipes and filters on a method and its class. Each is a class or an instance. */
export function declaredEnhancers(method: ListenerMethod): { decorator: string; enhancer: object }[] {
  const holders = [method.service.constructor, declaredMethod(method)].filter((each) => each !== undefined);
  return Object.entries(DECORATORS).flatMap(([decorator, key]) =>
    holders
      .flatMap((holder) => (Reflect.getMetadata(key, holder) as object[] | undefined) ?? [])
      .map((enhancer) => ({ decorator, enhancer })),
  );
}
