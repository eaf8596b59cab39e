import { mergeOptions } from '../config/merge-options';
import { filesOf, locateIn, unresolve } from '../config/origins';
import { PlaceholderError, property, resolvePlaceholders, variable } from '../config/placeholders';
import { type Endpoint, toEndpoints } from '../connection/connection-options';
import { checkPropagated } from '../message/context';
import { check, type ResolveName } from '../support/check';
import { OptionPath } from '../support/option-path';
import { isRecord, type Schema } from '../support/schema';
import { applicationSchema, type ApplicationOptions } from './application-options';
import { checkPatterns } from './overrides';

export interface CheckedOptions {
  /** With `config` merged in, and without those that are wrong. */
  readonly options: ApplicationOptions;
  readonly endpoints: readonly Endpoint[];
  readonly resolveName: ResolveName;
  /** Where the options stand. Its problems are the application's: any one keeps it from connecting. */
  readonly place: OptionPath;
  readonly warnings: readonly string[];
}

/** Does not throw, so that `start()` can tell of these mistakes together with those in the services. */
export function checkOptions(given: ApplicationOptions): CheckedOptions {
  const config = isRecord(given?.config) ? given.config : undefined;
  const merged = config ? mergeOptions(unresolve(config), { ...given, config: undefined }, 'keep-both') : given;
  const file = filesOf.get(config ?? given);
  const place = new OptionPath(locateIn(merged, 'RabbitApplication'));
  const lookUp = (key: string) =>
    property(given.properties, key) ?? file?.lookUp(key) ?? property(config?.properties, key) ?? variable(key);
  const resolveName: ResolveName = (name, at) => {
    try {
      return resolvePlaceholders(name, lookUp);
    } catch (error) {
      if (!(error instanceof PlaceholderError)) throw error;
      at.report(error.message);
      return name;
    }
  };
  const options = checkEach(applicationSchema, merged, place, resolveName);
  checkPatterns(options.listeners, place.at('listeners'));
  checkPropagated(options.propagate, place.at('propagate'));
  // Not in the schema, since a file can give the other options of largeBodies, and only code can give this one.
  if (options.largeBodies && !options.largeBodies.store)
    place.at('largeBodies').at('store').report('this is required. Set it in code, such as to directoryStore(path).');
  checkManagementUrl(options.managementUrl, place.at('managementUrl'));
  return { options, endpoints: toEndpoints(options, place), resolveName, place, warnings: file?.warnings ?? [] };
}

/** The options that are right by themselves. */
export function checkEach(
  schema: Schema,
  given: object,
  place: OptionPath,
  resolveName?: ResolveName,
): ApplicationOptions {
  const parts = isRecord(given) ? Object.entries(given).map(([key, value]) => ({ [key]: value })) : [given];
  return Object.assign({}, ...parts.map((part) => check(schema, part, place, resolveName)));
}

/** An empty one counts as none, like an environment variable that is not set. */
function checkManagementUrl(url: string | undefined, place: OptionPath): void {
  if (url && !(URL.canParse(url) && /^https?:$/.test(new URL(url).protocol)))
    place.report(
      'Invalid URL (it is not shown). Expected the address of the management API, such as http://host:15672.',
    );
}
