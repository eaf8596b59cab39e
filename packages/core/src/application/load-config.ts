import type { PlaceholderValues } from '../config/placeholders';
import { check } from '../support/check';
import { OptionPath } from '../support/option-path';
import { is } from '../support/schema';
import type { RabbitConfig } from './rabbit-application';

/** The options of `loadConfig`. */
export interface LoadConfigOptions {
  /** The active profiles. Default: `SPRING_PROFILES_ACTIVE`, otherwise the file's `spring.profiles.active`. */
  readonly profiles?: string | readonly string[];
  /**
   * Values for the file's placeholders. A key that is not here is looked up in the environment, and then among the
   * file's own keys.
   * Default: none.
   */
  readonly properties?: PlaceholderValues;
}

const optionsSchema = is.object<LoadConfigOptions>({
  profiles: is.either(is.shortText, is.list(is.text)),
  properties: is.table,
});

/**
 * Reads options from the `rabbitmq` section of a YAML, JSON or `.properties` file, and from Spring Boot's
 * `spring.rabbitmq`. Also reads the files of the active profiles, if they are in the same folder. Throws a ConfigError
 * that lists the mistakes in the files.
 */
export function loadConfig(path: string, options: LoadConfigOptions = {}): RabbitConfig {
  const call = new OptionPath('loadConfig()');
  check(is.text, path, call.at('path'));
  check(optionsSchema, options, call);
  call.throwIfWrong();
  // Loaded only now, with the parsers, since a program may have no file.
  return (require('./read-config') as typeof import('./read-config')).readConfig(path, options);
}
