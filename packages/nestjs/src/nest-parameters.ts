import type { ForeignParameter, ListenerMethod } from '#internal';
import { CUSTOM_ROUTE_ARGS_METADATA, ROUTE_ARGS_METADATA } from '@nestjs/common/constants';
import { RouteParamtypes } from '@nestjs/common/enums/route-paramtypes.enum';
import { ExecutionContextHost } from '@nestjs/core/helpers/execution-context-host';
import type { Delivery } from 'leveret';
import { declaredMethod } from './declared-enhancers';

export const CONTEXT_TYPE = 'rabbitmq';

/** A parameter with one of Nest's decorators, as Nest has recorded it. */
export interface NestParameter {
  readonly index: number;
  /** A RouteParamtypes, or a text for a decorator from `createParamDecorator()`. */
  readonly type: RouteParamtypes | string;
  readonly data?: unknown;
  readonly pipes?: readonly object[];
  readonly schema?: unknown;
  readonly factory?: (data: unknown, context: ExecutionContextHost) => unknown;
}

type Method = Pick<ListenerMethod, 'service' | 'member'>;

export function nestParametersOf({ service, member }: Method): NestParameter[] {
  const recorded = (Reflect.getMetadata(ROUTE_ARGS_METADATA, service.constructor, member) ?? {}) as Record<
    string,
    NestParameter
  >;
  return Object.entries(recorded).map(([key, parameter]) => ({
    ...parameter,
    type: key.includes(CUSTOM_ROUTE_ARGS_METADATA) ? key : (Number.parseInt(key) as RouteParamtypes),
  }));
}

/** `@Payload()` of @nestjs/microservices is recorded as `@Body()` is, and its `@Ctx()` as `@Headers()`. */
export function toForeignParameter(
  parameter: NestParameter,
  method: Method,
  place: ListenerMethod['place'],
): ForeignParameter {
  const { index, type, data, factory } = parameter;
  const picking = (pick: ListenerMethod['picks'][number]) => ({ index, from: 'pick', pick }) as const;
  const named = (holder: unknown) => (holder as Record<string, unknown> | null | undefined)?.[data as string];
  if (factory) return picking((...args) => factory(data, contextOf(args, method)));
  if (type === RouteParamtypes.BODY) return data === undefined ? { index, from: 'payload' } : picking(named);
  if (type === RouteParamtypes.REQUEST) return picking((_, delivery) => delivery);
  if (type === RouteParamtypes.HEADERS && data !== undefined)
    return picking((_, given) =>
      Array.isArray(given) ? given.map(({ headers }: Delivery) => named(headers)) : named((given as Delivery).headers),
    );
  place.report(
    type === RouteParamtypes.HEADERS
      ? `parameter ${index + 1} has Nest's @Headers() or @Ctx(), which Nest records alike. Import that decorator from "leveret".`
      : `parameter ${index + 1} has a decorator for HTTP, and a message has no such part. Use @Payload(), @Header(name), @Headers() or @Ctx() from "leveret".`,
  );
  return picking(() => undefined);
}

function contextOf(args: unknown[], method: Method): ExecutionContextHost {
  const context = new ExecutionContextHost(args, method.service.constructor as never, declaredMethod(method));
  context.setType(CONTEXT_TYPE);
  return context;
}
