import type { PlaceholderValues } from '../config/placeholders';
import { check } from '../support/check';
import { OptionPath } from '../support/option-path';
import { is } from '../support/schema';
import type { RabbitConfig } from './rabbit-application';

/** The options of `loadConfig`. */
export interface LoadConfigOptions {
  /** Default: `SPRING_PROFILES_ACTIVE`, else the file's `spring.profiles.active`. */
  readonly profiles?: string | readonly string[];
  /** Values for the file's placeholders. The environment is asked next, and then the file's own keys. Default: none. */
  readonly properties?: PlaceholderValues;
}

const optionsSchema = is.object<LoadConfigOptions>({
  profiles: is.either(is.shortText, is.list(is.text)),
  properties: is.table,
});

/**
 * Reads options from the `rabbitmq` section of a YAML, JSON or `.properties` file, and from Spring Boot's
 * `spring.rabbitmq`. The files of the active profiles are read too, if they lie beside it. Throws a ConfigError with
 * the mistakes in them.
 */
export function loadConfig(path: string, options: LoadConfigOptions = {}): RabbitConfig {
  const call = new OptionPath('loadConfig()');
  check(is.text, path, call.at('path'));
  check(optionsSchema, options, call);
  call.throwIfWrong();
  // Loaded only now, with the parsers, since a program may have no file.
  return (require('./read-config') as typeof import('./read-config')).readConfig(path, options);
}
