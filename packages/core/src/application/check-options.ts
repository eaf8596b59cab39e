import { resolvePlaceholders } from '../config/placeholders';
import { type Endpoint, toEndpoints } from '../connection/connection-options';
import { check, type ResolveName } from '../support/check';
import { Place } from '../support/place';
import { isRecord } from '../support/schema';
import { applicationSchema, type RabbitApplicationOptions } from './application-options';

export interface CheckedOptions {
  /** Without those that are wrong. */
  readonly options: RabbitApplicationOptions;
  readonly endpoints: readonly Endpoint[];
  readonly resolveName: ResolveName;
  /** Where the options stand. Its problems are the application's: any one keeps it from connecting. */
  readonly place: Place;
}

/** Does not throw, so that `start()` can tell of these mistakes together with those in the services. */
export function checkOptions(given: RabbitApplicationOptions): CheckedOptions {
  const place = new Place('RabbitApplication');
  const resolveName: ResolveName = (name, at) => resolvePlaceholders(name, given.properties ?? {}, at);
  const parts = isRecord(given) ? Object.entries(given).map(([key, value]) => ({ [key]: value })) : [given];
  const options: RabbitApplicationOptions = Object.assign(
    {},
    ...parts.map((part) => check(applicationSchema, part, place, resolveName)),
  );
  return { options, endpoints: toEndpoints(options, place), resolveName, place };
}
