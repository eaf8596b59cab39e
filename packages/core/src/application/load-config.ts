import { ConfigFile } from '../config/config-file';
import { find, isEmpty } from '../config/config-node';
import { mergeOptions } from '../config/merge-options';
import { filesOf, locateIn } from '../config/origins';
import type { Properties } from '../config/placeholders';
import { fromSpringBoot } from '../config/spring-boot';
import { SpringProperties } from '../config/spring-properties';
import { ValueReader } from '../config/value-reader';
import { toEndpoints } from '../connection/connection-options';
import { check } from '../support/check';
import { ConfigError } from '../support/errors';
import { Place } from '../support/place';
import { is } from '../support/schema';
import { printable } from '../support/text';
import { configSchema, type RabbitConfig } from './application-options';
import { checkEach } from './check-options';

export interface LoadConfigOptions {
  /** Default: `SPRING_PROFILES_ACTIVE`, else the file's `spring.profiles.active`. */
  readonly profiles?: string | readonly string[];
  /** Values for the file's placeholders. The environment is asked next, and then the file's own keys. */
  readonly properties?: Properties;
}

const optionsSchema = is.object<LoadConfigOptions>({
  profiles: is.either(is.shortText, is.list(is.text)),
  properties: is.table,
});

/**
 * Reads options from the `rabbitmq` section of a YAML or JSON file, and from Spring Boot's `spring.rabbitmq`. Throws a
 * ConfigError with every mistake in them.
 */
export function loadConfig(path: string, options: LoadConfigOptions = {}): RabbitConfig {
  const call = new Place('loadConfig()');
  check(is.text, path, call.at('path'));
  check(optionsSchema, options, call);
  call.throwIfWrong();
  const file = new ConfigFile(path, options);
  // A name may yet get its value from the application's `properties`, so that alone is no mistake until the start.
  const { config, problems } = read(path, file, true);
  if (problems.length > 0) throw new ConfigError(read(path, file, false).problems);
  file.warnings.push(...strayOptions(file));
  filesOf.set(config, file);
  return config;
}

function read(path: string, file: ConfigFile, toleratesOpenNames: boolean) {
  const problems: string[] = [];
  const reader = new ValueReader(file, toleratesOpenNames);
  const sections = find(file.documents, 'rabbitmq');
  const isSpring = find(file.documents, 'spring').length > 0;
  const spring = isSpring ? new SpringProperties(file, reader, problems) : undefined;
  if (sections.length === 0 && !spring?.isGiven) {
    problems.push(
      `${printable(path)}: it has no settings for RabbitMQ. Put them under "rabbitmq:" or "spring.rabbitmq".`,
    );
  }
  let config: object = spring ? fromSpringBoot(spring, file) : {};
  for (const { node, at, key } of sections.filter((section) => !isEmpty(section.node))) {
    if (node.kind === 'map') config = mergeOptions(config, reader.read(node, configSchema, key) as object, 'replace');
    else
      problems.push(`${at}, ${key}: this is a section. Indent its keys below it, each with a space after its colon.`);
  }
  const place = new Place(locateIn(config, printable(path)), problems);
  toEndpoints(checkEach(configSchema, config, place), place);
  return { config: config as RabbitConfig, problems: [...new Set(problems)] };
}

/** Other sections are not ours to judge, but these have likely slipped out of ours. */
function strayOptions({ documents }: ConfigFile): string[] {
  return ['listener', 'listeners', 'exchanges', 'queues']
    .flatMap((name) => find(documents, name))
    .map(
      ({ at, key }) =>
        `${at}, ${key}: this is outside the section "rabbitmq", and is ignored. If it is meant for Leveret, indent it.`,
    );
}
