import { dirname } from 'node:path';
import { ConfigError } from '../support/errors';
import { printable } from '../support/text';
import { type ConfigNode, find, type ScalarNode } from './config-node';
import { hasMavenToken, UNFILTERED } from './maven-token';
import {
  type LookUp,
  PlaceholderError,
  type PlaceholderValues,
  property,
  resolvePlaceholders,
  variable,
} from './placeholders';
import { activeProfiles, conditionsOf, holds, MAX_PROFILES } from './profiles';
import { filesBeside, hasProfileFiles, readDocuments } from './read-documents';

const MAX_CHAIN = 20;

/** The documents of a file that apply under the active profiles, and what its placeholders stand for. */
export class ConfigFile {
  readonly path: string;
  readonly folder: string;
  /** Those that are tied to profiles that are not active. */
  readonly inactiveDocuments: readonly ConfigNode[];
  /** For the log of the application that it configures. */
  readonly warnings: string[] = [];
  readonly #isSpring: boolean;
  readonly #properties: PlaceholderValues | undefined;
  #documents: readonly ConfigNode[];
  #values = new Map<ConfigNode, string | PlaceholderError>();
  #chain = 0;

  constructor(
    path: string,
    { profiles, properties }: { profiles?: string | readonly string[]; properties?: PlaceholderValues },
  ) {
    this.path = path;
    this.folder = dirname(path);
    this.#properties = properties;
    const all = readDocuments(path);
    this.#isSpring = find(all, 'spring').length > 0;
    this.#documents = all.filter((document) => conditionsOf(document).length === 0);
    const active = activeProfiles(profiles, {
      documents: this.#documents,
      lookUp: this.lookUp,
      isAnyTied: () => this.#documents.length < all.length || hasProfileFiles(path),
    });
    if (active.length > MAX_PROFILES)
      throw new ConfigError(`${printable(path)}: over ${MAX_PROFILES} profiles are active. Use fewer.`);
    const beside = active.flatMap((profile) => filesBeside(path, `-${profile}`));
    this.inactiveDocuments = all.filter((document) => !conditionsOf(document).every((each) => holds(each, active)));
    this.#documents = [...all, ...beside.flatMap(readDocuments)].filter((document) => {
      const [platform] = find([document], 'spring.config.activate.on-cloud-platform');
      if (platform)
        this.warnings.push(
          `${platform.at}, on-cloud-platform: this document is ignored. Activate it with a profile instead.`,
        );
      return !platform && conditionsOf(document).every((condition) => holds(condition, active));
    });
    this.#values = new Map();
    if (this.#isSpring) {
      for (const twin of filesBeside(path, '').filter((each) => each !== path && !each.endsWith('.json')))
        this.warnings.push(printable(`${twin} is not read, though Spring Boot would read it with ${path}.`));
    }
    for (const { at } of find(this.#documents, 'spring.config.import')) {
      this.warnings.push(`${at}, spring.config.import: other files are not imported.`);
    }
  }

  get documents(): readonly ConfigNode[] {
    return this.#documents;
  }

  /** As in Spring, a placeholder may also name another key of the file. */
  readonly lookUp: LookUp = (key) =>
    property(this.#properties, key) ??
    this.#valueAt(`rabbitmq.properties.${key}`) ??
    variable(key) ??
    this.#valueAt(key);

  /** Outside a Java application's file, such text is meant as it is, unless it is no valid YAML. */
  hasMavenToken(node: ScalarNode, text: string, isFreeText: boolean): boolean {
    const mayBeFiltered = this.#isSpring || node.escaped !== undefined || (!!node.isPlain && node.text.startsWith('@'));
    return mayBeFiltered && hasMavenToken(node, text, isFreeText);
  }

  #valueAt(path: string): string | undefined {
    // A longer key, such as a.b.c beside a.b, makes a section, which hides no value.
    const node = find(this.#documents, path).findLast(({ node }) => node.kind !== 'map')?.node;
    if (node?.kind !== 'scalar' || node.value === null) return undefined;
    const value = this.#values.get(node) ?? this.#resolve(node);
    this.#values.set(node, value);
    if (typeof value === 'string') return value;
    throw value;
  }

  #resolve(node: ScalarNode): string | PlaceholderError {
    const { at, problem } = node;
    if (problem) return new PlaceholderError(`it refers to ${at}, and ${problem}`);
    try {
      if (++this.#chain <= MAX_CHAIN) {
        const text = resolvePlaceholders(node.text, this.lookUp);
        return this.hasMavenToken(node, text, true)
          ? new PlaceholderError(`the value at ${at} has ${UNFILTERED}`)
          : text;
      }
      return new PlaceholderError(
        `the value at ${at} refers to itself, or goes through over ${MAX_CHAIN} references. Write the value directly.`,
      );
    } catch (error) {
      if (error instanceof PlaceholderError) return error;
      throw error;
    } finally {
      this.#chain--;
    }
  }
}
