import { check } from '../support/check';
import { OptionPath } from '../support/option-path';
import { nearest, suggest } from '../support/suggest';
import { printable } from '../support/text';
import type { ConfigFile } from './config-file';
import { type ConfigNode, find, findLast, isEmpty } from './config-node';
import { normalize, showKey, splitKey } from './key-path';
import type { Origin } from './origins';
import { MAX_PROBLEMS } from './refusal';
import { IGNORED_SPRING_KEYS, SPRING_KEYS } from './spring-keys';
import { springVariable, springVariableNames } from './spring-variables';
import { isUnset, type ValueReader } from './value-reader';

const ALL_KEYS = [...Object.keys(SPRING_KEYS), ...IGNORED_SPRING_KEYS];
const BY_NORMAL_FORM = new Map(ALL_KEYS.map((key) => [normalize(key), key]));
const MAX_KEY_LENGTH = 100;

/** The keys under `spring.rabbitmq`, from the file and from the environment. It knows which have been asked for. */
export class SpringProperties {
  readonly #root: string;
  readonly #reader: ValueReader;
  readonly #problems: string[];
  readonly #given = new Map<string, { node: ConfigNode; where: string }>();
  readonly #hasSection: boolean;
  readonly #used = new Set<string>();

  /** `root` is where the keys are: `spring.rabbitmq`, or the same inside a binder. */
  constructor(file: ConfigFile, root: string, reader: ValueReader, problems: string[]) {
    this.#root = root;
    this.#reader = reader;
    this.#problems = problems;
    const sections = find(file.documents, root);
    this.#hasSection = sections.length > 0;
    for (const { node, at } of sections) this.#gather(node, at, '');
    const addresses = findLast(file.documents, `${root}.addresses`);
    if (addresses) this.#give('addresses', addresses.node, this.#where(addresses.at, 'addresses'));
    const names = springVariableNames();
    for (const key of ALL_KEYS) {
      const node = springVariable(`spring.rabbitmq.${key}`, names);
      if (node) this.#give(key, node, `The environment variable ${node.at}`);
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
    return check(
      schema,
      this.#reader.read(node, schema, `${this.#root}.${key}`) as T,
      new OptionPath(where!, this.#problems),
    );
  }

  report(key: string, problem: string): void {
    new OptionPath(this.#given.get(key)!.where, this.#problems).report(problem);
  }

  originOf(key: string): Origin | undefined {
    const { where } = this.#given.get(key) ?? {};
    return where === undefined ? undefined : { where };
  }

  #gather(node: ConfigNode, at: string, path: string): void {
    // A list's keys have to be seen together.
    if (normalize(splitKey(path)[0]) === 'addresses') return;
    const key = BY_NORMAL_FORM.get(normalize(path.replace(/(?<=patterns)\[\d+\]$/i, '')));
    if (!key && node.kind === 'map' && path.length < MAX_KEY_LENGTH) {
      for (const entry of node.entries) this.#gather(entry.node, entry.at, path ? `${path}.${entry.key}` : entry.key);
    } else if (key) {
      this.#give(key, node, this.#where(at, path));
    } else if (!isEmpty(node) && this.#problems.length <= MAX_PROBLEMS) {
      this.#problems.push(`${this.#where(at, path)}: ${problemWith(path)}`);
    }
  }

  /** As in Spring, an empty value hides an earlier one, and an empty password is empty rather than guest's. */
  #give(key: string, node: ConfigNode, where: string): void {
    const schema = SPRING_KEYS[key];
    const hasNoValue = isEmpty(node) || (node.kind === 'list' && node.items.length === 0 && key === 'addresses');
    if (key !== 'password' && (hasNoValue || (schema && isUnset(node, schema)))) this.#given.delete(key);
    else this.#given.set(key, { node, where });
  }

  #where(at: string, path: string): string {
    return printable(`${at}, ${this.#root}${path && '.'}${showKey(path)}`);
  }
}

function problemWith(path: string): string {
  if (path === '' || ALL_KEYS.some((each) => normalize(each).startsWith(`${normalize(path)}.`)))
    return 'this is a section. Put its keys below it.';
  if (BY_NORMAL_FORM.has(normalize(path.replace(/\[\d*\]$/, '')))) return 'this takes one value. Remove the index.';
  if (path.includes(':')) return 'there is no such key. Put a space after the colon.';
  const fix = nearest(path, ALL_KEYS) ? suggest(path, ALL_KEYS) : 'Check its spelling.';
  return (
    `neither Spring Boot nor Leveret has this key. ${fix} If it is the Java application's own, move it out of ` +
    'spring.rabbitmq.'
  );
}
