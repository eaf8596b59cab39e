import { type Annotation, annotationsOf, type Member } from '../decorators/metadata';
import type { ParameterAnnotation } from '../decorators/parameter-decorators';
import { type ListenerOptions, listenerSchema } from '../listener/listener-options';
import { check } from '../support/check';
import { toMillis } from '../support/duration';
import { Place } from '../support/place';
import { isRecord, type Schema } from '../support/schema';
import { suggest } from '../support/suggest';
import { messageOf, quote, show } from '../support/text';
import { settled } from '../support/waiting';
import { type ExchangeDefinition, exchangeSchema, type QueueDefinition, queueSchema } from '../topology/definitions';
import { DEFAULT_START_TIMEOUT, type RabbitApplicationOptions, type ServiceClass } from './application-options';
import type { Blueprint } from './blueprint';
import type { CheckedOptions } from './check-options';
import { methodHandler } from './method-handler';
import { classNameOf, methodsOf, namedHandlers } from './named-handlers';

/** The instance for an entry of `services`, or nothing if a mistake was reported. */
export async function instantiate(
  service: object,
  { resolve, startTimeout = DEFAULT_START_TIMEOUT }: RabbitApplicationOptions,
  signal: AbortSignal,
  place: Place,
): Promise<object | undefined> {
  if (typeof service !== 'function') return service;
  if (!resolve) {
    place.report(`${service.name} is a class. Give an instance (new ${service.name}()), or the option resolve.`);
    return undefined;
  }
  try {
    const resolving = Promise.resolve(resolve(service as ServiceClass));
    if (!(await settled(resolving, { signal, timeout: toMillis(startTimeout) }))) {
      throw new Error(
        "it did not finish within startTimeout. It must not wait for this application's template, admin or listen(), " +
          'which wait for it: build such a service after connect(), and register() it.',
      );
    }
    const instance = await resolving;
    if (isRecord(instance)) return instance;
    place.report(`resolve gave ${show(instance)} for ${service.name}. Have it give an instance.`);
  } catch (error) {
    place.report(`resolve failed for ${service.name}: ${messageOf(error)}`);
  }
  return undefined;
}

/** Adds what a service's decorators say to the blueprint. */
export function readService(
  service: object,
  blueprint: Blueprint,
  { options, resolveName, place: root }: CheckedOptions,
): void {
  const { problems } = root;
  const className = classNameOf(service);
  const annotations = annotationsOf(service);
  const named = namedHandlers(options).filter((each) => each.className === className);
  if (annotations.length === 0 && named.length === 0) {
    new Place(className, problems).report(
      'it is among the services, but has no @RabbitListener, @Queue or @Exchange. Add one, or take it out.',
    );
  }
  for (const { id, method, type } of named) {
    const place = root.at('listeners').at(id);
    const methods = methodsOf(service);
    const parameters = annotations.filter((each) => each.member === method && each.decorator === 'Parameter');
    if (methods.includes(method)) {
      const handler = methodHandler(
        service,
        method,
        parameters.map((each) => each.value as ParameterAnnotation),
        type,
        place,
        { mayBeUnchecked: true },
      );
      blueprint.addListener({ id }, handler, place, id);
    } else place.at('handler').report(`${className} has no method ${quote(method)}. ${suggest(method, methods)}`);
  }

  for (const member of new Set<Member | undefined>(annotations.map((each) => each.member))) {
    const name = member === undefined ? className : `${className}.${String(member)}`;
    const place = new Place(name, problems);
    const given = (decorator: Annotation['decorator']) =>
      annotations.filter((each) => each.member === member && each.decorator === decorator).map((each) => each.value);
    const checked = <T>(decorator: Annotation['decorator'], schema: Schema) =>
      given(decorator).flatMap(
        (value) => check(schema, value as T, new Place(`@${decorator} on ${name}`, problems), resolveName) ?? [],
      );

    for (const exchange of checked<ExchangeDefinition>('Exchange', exchangeSchema))
      blueprint.addExchange(exchange, place);
    const queues = checked<QueueDefinition>('Queue', queueSchema);
    const listeners = checked<ListenerOptions>('RabbitListener', listenerSchema);
    const parameters = given('Parameter') as ParameterAnnotation[];
    if (given('RabbitListener').length === 0) {
      for (const queue of queues) blueprint.addQueue(queue, place);
      if (parameters.length > 0 && !named.some(({ method }) => method === member))
        place.report('it has parameter decorators, but nothing calls it. Add @RabbitListener.');
    } else if (member === undefined) {
      place.report('@RabbitListener goes on a method.');
    } else if (queues.length === given('Queue').length) {
      for (const options of listeners) {
        blueprint.addListener(
          options,
          methodHandler(service, member, parameters, options.type, place),
          place,
          name,
          queues,
        );
      }
    }
  }
}
