import { chooseSections, noSettings, type Sections } from '../config/choose-sections';
import { ConfigFile } from '../config/config-file';
import { find } from '../config/config-node';
import { showKey } from '../config/key-path';
import { mergeOptions } from '../config/merge-options';
import { filesOf, locateIn } from '../config/origins';
import { refusal } from '../config/refusal';
import { fromSpringBoot } from '../config/spring-boot';
import { SpringProperties } from '../config/spring-properties';
import { ValueReader } from '../config/value-reader';
import { toEndpoints } from '../connection/connection-options';
import { OptionPath } from '../support/option-path';
import { suggest } from '../support/suggest';
import { printable } from '../support/text';
import { configSchema } from '../model/application-options';
import { checkEach } from '../model/check-options';
import type { RabbitConfig } from './rabbit-application';

const TLS_OPTIONS =
  'ca cert key passphrase servername minVersion maxVersion rejectUnauthorized ciphers ecdhCurve sigalgs crl'.split(' ');

export function readConfig(path: string, options: ConstructorParameters<typeof ConfigFile>[1]): RabbitConfig {
  const file = new ConfigFile(path, options);
  const sections = chooseSections(file, configSchema);
  // A name may yet get its value from the application's `properties`, so that alone is no mistake until the start.
  const { config, problems, hasOpenNames } = read(file, sections, true);
  if (problems.length > 0) throw refusal(hasOpenNames ? read(file, sections, false).problems : problems);
  file.warnings.push(...strayOptions(file, config));
  filesOf.set(config, file);
  return config;
}

function read(file: ConfigFile, sections: Sections, toleratesOpenNames: boolean) {
  const { own, springPath } = sections;
  const problems = [...sections.problems];
  const reader = new ValueReader(file, toleratesOpenNames);
  const spring = springPath === undefined ? undefined : new SpringProperties(file, springPath, reader, problems);
  if (own.length === 0 && !spring?.isGiven && problems.length === 0) problems.push(noSettings(file));
  let config: object = spring ? fromSpringBoot(spring, file) : {};
  for (const section of own)
    config = mergeOptions(config, reader.read(section, configSchema, 'rabbitmq') as object, 'replace');
  const place = new OptionPath(locateIn(config, printable(file.path)), problems);
  const checked = checkEach(configSchema, config, place);
  toEndpoints(checked, place);
  // Node ignores what it does not know, so `tls: { enabled: false }` would turn TLS on.
  for (const key of Object.keys(checked.tls ?? {}).filter((each) => !TLS_OPTIONS.includes(each))) {
    place
      .at('tls')
      .at(key)
      .report(`this TLS option is not supported in a configuration file. ${suggest(showKey(key), TLS_OPTIONS)}`);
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
