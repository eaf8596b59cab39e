import { ConfigFile } from '../config/config-file';
import { find, firstOf, isEmpty, showKey } from '../config/config-node';
import { mergeOptions } from '../config/merge-options';
import { filesOf, locateIn } from '../config/origins';
import type { PlaceholderValues } from '../config/placeholders';
import { fromSpringBoot } from '../config/spring-boot';
import { SpringProperties } from '../config/spring-properties';
import { ValueReader } from '../config/value-reader';
import { toEndpoints } from '../connection/connection-options';
import { check } from '../support/check';
import { ConfigError } from '../support/errors';
import { OptionPath } from '../support/option-path';
import { is } from '../support/schema';
import { suggest } from '../support/suggest';
import { printable } from '../support/text';
import { configSchema } from '../model/application-options';
import { checkEach } from '../model/check-options';
import type { RabbitConfig } from './rabbit-application';

/** The options of `loadConfig`. */
export interface LoadConfigOptions {
  /** Default: `SPRING_PROFILES_ACTIVE`, else the file's `spring.profiles.active`. */
  readonly profiles?: string | readonly string[];
  /** Values for the file's placeholders. The environment is asked next, and then the file's own keys. Default: none. */
  readonly properties?: PlaceholderValues;
}

const TLS_OPTIONS =
  'ca cert key passphrase servername minVersion maxVersion rejectUnauthorized ciphers ecdhCurve sigalgs crl'.split(' ');

const optionsSchema = is.object<LoadConfigOptions>({
  profiles: is.either(is.shortText, is.list(is.text)),
  properties: is.table,
});

/**
 * Reads options from the `rabbitmq` section of a YAML or JSON file, and from Spring Boot's `spring.rabbitmq`. Throws a
 * ConfigError with every mistake in them.
 */
export function loadConfig(path: string, options: LoadConfigOptions = {}): RabbitConfig {
  const call = new OptionPath('loadConfig()');
  check(is.text, path, call.at('path'));
  check(optionsSchema, options, call);
  call.throwIfWrong();
  const file = new ConfigFile(path, options);
  // A name may yet get its value from the application's `properties`, so that alone is no mistake until the start.
  const { config, problems, hasOpenNames } = read(path, file, true);
  if (problems.length > 0) throw new ConfigError(firstOf(hasOpenNames ? read(path, file, false).problems : problems));
  file.warnings.push(...strayOptions(file, config));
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
  for (const document of file.documents) {
    // Dotted keys give the section in several parts.
    const entries = find([document], 'rabbitmq').flatMap(({ node, at, key }) => {
      if (node.kind === 'map') return node.entries;
      if (!isEmpty(node))
        problems.push(`${at}, ${key}: this is a section. Indent its keys below it, each with a space after its colon.`);
      return [];
    });
    const layer = reader.read({ kind: 'map', at: document.at, entries }, configSchema, 'rabbitmq');
    config = mergeOptions(config, layer as object, 'replace');
  }
  const place = new OptionPath(locateIn(config, printable(path)), problems);
  const checked = checkEach(configSchema, config, place);
  toEndpoints(checked, place);
  // Node ignores what it does not know, so `tls: { enabled: false }` would turn TLS on.
  for (const key of Object.keys(checked.tls ?? {}).filter((each) => !TLS_OPTIONS.includes(each))) {
    place
      .at('tls')
      .at(key)
      .report(`a file has no such TLS option. ${suggest(showKey(key), TLS_OPTIONS)}`);
  }
  return { config: config as RabbitConfig, problems: [...new Set(problems)], hasOpenNames: reader.hasOpenNames };
}

/** Other sections are not ours to judge, but these have likely slipped out of ours. */
function strayOptions({ documents }: ConfigFile, config: object): string[] {
  const isUnset = Object.keys(config).length === 0;
  return (isUnset ? Object.keys(configSchema.fields) : ['listener', 'listeners', 'exchanges', 'queues'])
    .flatMap((name) => find(documents, name))
    .map(
      ({ at, key }) =>
        `${at}, ${key}: this is outside the section "rabbitmq", and is ignored. If it is meant for Leveret, indent it.`,
    );
}
