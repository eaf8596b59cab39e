import { isPayloadType, type PayloadType } from '../conversion/payload-type';
import { type Member, parameterTypesOf } from '../decorators/metadata';
import type { ParameterAnnotation } from '../decorators/parameter-decorators';
import { finalResult } from '../listener/handling/final-result';
import { inAttempt, type PipelineDelivery } from '../listener/handling/pipeline';
import { checkRunnable, type Handler } from '../listener/options/handlers';
import type { Delivery } from '../message/delivery';
import type { OptionPath } from '../support/option-path';
import { ignore } from '../support/waiting';

type Method = (...args: unknown[]) => unknown;
type Pick = Handler['invoke'];

/** A method that a listener calls, for an integration that wants to call it in its own way. */
export interface ListenerMethod {
  readonly service: object;
  readonly member: Member;
  /** How each of its arguments comes from the payload and the delivery. */
  readonly picks: readonly Pick[];
  /** -1 if it takes no payload. */
  readonly payloadIndex: number;
  readonly place: OptionPath;
  /** Runs an Observable that the method has returned. */
  readonly finalResult: (result: unknown, deliveries: readonly Delivery[]) => unknown;
  /** Makes the current async context that of the attempt, in which its recoverer runs. */
  readonly keepContext: (deliveries: readonly Delivery[]) => void;
}

/** A parameter with a decorator of the integration's. */
export type ForeignParameter = { readonly index: number } & (
  | { readonly from: 'payload' }
  | { readonly from: 'pick'; readonly pick: Pick }
);

export interface MethodWrapper {
  parametersOf(service: object, member: Member, place: OptionPath): ForeignParameter[];
  /** Gives what to call instead of the method, or nothing to leave it alone. */
  wrap(method: ListenerMethod): Handler['invoke'] | undefined;
  /** Reports what would be skipped for these methods, which a plugin calls directly. */
  checkUnwrapped(service: object, members: readonly Member[], place: OptionPath): void;
}

type Parameter = ParameterAnnotation | ForeignParameter;

const PAYLOAD_AND_DELIVERY: readonly Pick[] = [(payload) => payload, (_, delivery) => delivery];

/** A service's method as a handler: what its payload is read as, and which argument goes where. */
export function methodHandler(
  service: object,
  member: Member,
  own: readonly ParameterAnnotation[],
  declaredType: PayloadType | undefined,
  place: OptionPath,
  { mayBeUnchecked = false, wrapper }: { mayBeUnchecked?: boolean; wrapper?: MethodWrapper } = {},
): Handler {
  // Looked up at each call, so that a test's spy on the method is seen.
  const call = (...args: unknown[]) => (service as Record<Member, Method>)[member]!(...args);
  const parameters = [...own, ...(wrapper?.parametersOf(service, member, place) ?? [])];
  const reflected = parameterTypesOf(service, member);
  const arity = reflected?.length ?? arityOf((service as Record<Member, Method>)[member]!);
  const sources = parameters.length === 0 ? undefined : toSources(parameters, arity, place);
  const index = sources ? sources.findIndex((source) => source?.from === 'payload') : arity > 0 ? 0 : -1;
  const emitted = reflected?.[index];
  const usable = emitted !== Object && isPayloadType(emitted) ? emitted : undefined;
  const type = declaredType ?? usable;
  const isList = emitted === Array || index < 0;
  const takes = usable ? 'one' : isList ? 'list' : emitted === Object ? 'other' : undefined;
  checkRunnable((service as Record<Member, Method>)[member], place);
  if (!type && index >= 0 && !mayBeUnchecked) reportUnusable(emitted, place);
  const picks = sources?.map(toPick) ?? PAYLOAD_AND_DELIVERY;
  const wrapped = wrapper?.wrap({ service, member, picks, payloadIndex: index, place, finalResult, keepContext });
  if (wrapped) return { type, takes, invoke: wrapped };
  if (!sources) return { type, takes, invoke: call };
  return { type, takes, invoke: (payload, deliveries) => call(...picks.map((pick) => pick(payload, deliveries))) };
}

function keepContext(deliveries: readonly Delivery[]): void {
  inAttempt(deliveries as readonly PipelineDelivery[], ignore);
}

/** A method that another decorator has wrapped takes `...args` or reads `arguments`, and its length is 0. */
function arityOf(method: Method): number {
  return method.length || Number(/^[^(]*\(\s*[^\s)]|\barguments\b/.test(String(method)));
}

function toSources(parameters: readonly Parameter[], arity: number, place: OptionPath) {
  const length = Math.max(arity, ...parameters.map(({ index }) => index + 1));
  let hasPayload = parameters.some(({ from }) => from === 'payload');
  return Array.from({ length }, (_, index): Parameter | undefined => {
    const source = parameters.find((each) => each.index === index);
    if (source?.from === 'header' && typeof source.name !== 'string')
      place.report('@Header needs the name of a header. For all headers, use @Headers().');
    if (source) return source;
    // As in Spring, the one parameter that has no decorator is the payload; after it comes the delivery, as ever.
    if (!hasPayload) {
      hasPayload = true;
      return { from: 'payload', index };
    }
    if (index === 1) return { from: 'delivery', index };
    place.report(
      `parameter ${index + 1} would receive no value. Decorate it with @Payload(), @Header(name), @Headers() or @Ctx().`,
    );
    return undefined;
  });
}

function toPick(source: Parameter | undefined): Pick {
  switch (source?.from) {
    case 'pick':
      return source.pick;
    case 'header':
      return ofEach(({ headers }) => (Object.hasOwn(headers, source.name) ? headers[source.name] : undefined));
    case 'headers':
      return ofEach(({ headers }) => headers);
    case 'delivery':
      return (_, delivery) => delivery;
    default:
      return (payload) => payload;
  }
}

/** In a batch it gives a list. */
function ofEach(pick: (delivery: Delivery) => unknown): Pick {
  return (_, given) => (Array.isArray(given) ? given.map(pick) : pick(given as Delivery));
}

function reportUnusable(reflected: unknown, place: OptionPath): void {
  const why =
    reflected === undefined
      ? 'the compiler emitted no type for it (tsx, esbuild and standard decorators never do, and tsc needs emitDecoratorMetadata)'
      : reflected === Array
        ? 'the compiler emits only Array for an array type'
        : `the compiler emitted only ${(reflected as { name?: string }).name} for it, as it does for an interface, a union or a class from "import type"`;
  place.report(
    `its payload cannot be checked, because ${why}. Add "type" to the decorator: a class or a Standard Schema, or ` +
      'Object to take unchecked JSON.',
  );
}
