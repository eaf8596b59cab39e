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
export function declaredMethod({ service, member }: Pick<ListenerMethod, 'service' | 'member'>): Method {
  const prototype = Object.getPrototypeOf(service) as object | null;
  return ((prototype && Reflect.get(prototype, member)) ?? Reflect.get(service, member)) as Method;
}

export interface DeclaredEnhancer {
  readonly decorator: string;
  /** A class or an instance. */
  readonly enhancer: object;
  readonly isOnClass: boolean;
}

/** The guards, interceptors, pipes and filters on a method and its class. */
export function declaredEnhancers(method: Pick<ListenerMethod, 'service' | 'member'>): DeclaredEnhancer[] {
  const type = method.service.constructor;
  const holders = [type, declaredMethod(method)].filter((each) => each !== undefined);
  return Object.entries(DECORATORS).flatMap(([decorator, key]) =>
    holders.flatMap((holder) =>
      ((Reflect.getMetadata(key, holder) as object[] | undefined) ?? []).map((enhancer) => ({
        decorator,
        enhancer,
        isOnClass: holder === type,
      })),
    ),
  );
}
