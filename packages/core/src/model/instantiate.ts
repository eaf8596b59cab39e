import { toMillis } from '../support/duration';
import type { OptionPath } from '../support/option-path';
import { isRecord } from '../support/schema';
import { messageOf, show } from '../support/text';
import { settled } from '../support/waiting';
import { DEFAULT_START_TIMEOUT, type ApplicationOptions, type ServiceClass } from './application-options';

/** The instance for an entry of `services`, or nothing if a mistake was reported. */
export async function instantiate(
  service: object,
  { resolve, startTimeout = DEFAULT_START_TIMEOUT }: ApplicationOptions,
  signal: AbortSignal | undefined,
  place: OptionPath,
): Promise<object | undefined> {
  if (typeof service !== 'function') return service;
  if (!resolve) {
    place.report(`${service.name} is a class. Pass an instance (new ${service.name}()), or set the resolve option.`);
    return undefined;
  }
  try {
    const resolving = Promise.resolve(resolve(service as ServiceClass));
    if (!(await settled(resolving, { signal, timeout: toMillis(startTimeout) }))) {
      throw new Error(
        "it did not finish within startTimeout. It must not wait for this application's template, admin or listen(), " +
          'because they wait for resolve. Create such a service after connect(), and register() it.',
      );
    }
    const instance = await resolving;
    if (isRecord(instance)) return instance;
    place.report(`resolve returned ${show(instance)} for ${service.name}. Expected an instance.`);
  } catch (error) {
    place.report(`resolve failed for ${service.name}: ${messageOf(error)}`);
  }
  return undefined;
}
