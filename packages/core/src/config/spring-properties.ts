import { check } from '../support/check';
import { OptionPath } from '../support/option-path';
import { suggest } from '../support/suggest';
import { printable } from '../support/text';
import type { ConfigFile } from './config-file';
import { type ConfigNode, find, isEmpty, MAX_PROBLEMS, normalize, showKey } from './config-node';
import type { Origin } from './origins';
import { IGNORED_SPRING_KEYS, SPRING_KEYS } from './spring-keys';
import type { ValueReader } from './value-reader';

const ALL_KEYS = [...Object.keys(SPRING_KEYS), ...IGNORED_SPRING_KEYS];
const BY_NORMAL_FORM = new Map(ALL_KEYS.map((key) => [normalize(key), key]));
const BY_VARIABLE = new Map(ALL_KEYS.map((key) => [normalize(`spring.rabbitmq.${key}`).replaceAll('.', ''), key]));
const MAX_KEY_LENGTH = 100;

/** The keys under `spring.rabbitmq`, from the file and from the environment. It knows which have been asked for. */
export class SpringProperties {
  readonly #reader: ValueReader;
  readonly #problems: string[];
  readonly #given = new Map<string, { node: ConfigNode; where: string }>();
  readonly #hasSection: boolean;
  readonly #used = new Set<string>();

  constructor(file: ConfigFile, reader: ValueReader, problems: string[]) {
    this.#reader = reader;
    this.#problems = problems;
    const sections = find(file.documents, 'spring.rabbitmq');
    this.#hasSection = sections.length > 0;
    for (const { node, at } of sections) this.#gather(node, at, '');
    for (const [name, text = ''] of Object.entries(process.env)) {
      const key = BY_VARIABLE.get(normalize(name));
      const node = { kind: 'scalar', at: name, text: text.replaceAll('${', '\\${'), value: text } as const;
      if (key) this.#given.set(key, { node, where: `The environment variable ${name}` });
    }
  }

  get isGiven(): boolean {
    return this.#hasSection || this.#given.size > 0;
  }

  /** Where each key stands that nobody has asked for. */
  get unused(): string[] {
    return [...this.#given].flatMap(([key, { where }]) => (this.#used.has(key) ? [] : [where]));
  }

  hasUnder(prefix: string): boolean {
    return [...this.#given.keys()].some((key) => key.startsWith(`${prefix}.`));
  }

  /** Gives nothing for a value that is wrong, which it reports. */
  get<T>(key: string): T | undefined {
    const { node, where } = this.#given.get(key) ?? {};
    const schema = SPRING_KEYS[key];
    if (!node || !schema) return undefined;
    this.#used.add(key);
    return check(schema, this.#reader.read(node, schema, key) as T, new OptionPath(where!, this.#problems));
  }

  originOf(key: string): Origin | undefined {
    const { where } = this.#given.get(key) ?? {};
    return where === undefined ? undefined : { where };
  }

  #gather(node: ConfigNode, at: string, path: string): void {
    const key = BY_NORMAL_FORM.get(normalize(path));
    if (!key && node.kind === 'map' && path.length < MAX_KEY_LENGTH) {
      for (const entry of node.entries) this.#gather(entry.node, entry.at, path ? `${path}.${entry.key}` : entry.key);
      return;
    }
    // As in Spring, an empty password is empty rather than guest's.
    if ((isEmpty(node) && key !== 'password') || this.#problems.length > MAX_PROBLEMS) return;
    const where = printable(`${at}, spring.rabbitmq${path && '.'}${showKey(path)}`);
    if (key) return void this.#given.set(key, { node, where });
    const isSection = path === '' || ALL_KEYS.some((each) => normalize(each).startsWith(`${normalize(path)}.`));
    const problem = isSection
      ? 'this is a section. Indent its keys below it.'
      : `neither Spring Boot nor Leveret has this key. ${suggest(path, ALL_KEYS)}`;
    this.#problems.push(`${where}: ${problem}`);
  }
}
