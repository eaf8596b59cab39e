import { existsSync } from 'node:fs';
import { dirname, extname } from 'node:path';
import { ConfigError } from '../support/errors';
import { printable, quote } from '../support/text';
import { type ConfigNode, find, type ScalarNode } from './config-node';
import {
  type LookUp,
  PlaceholderError,
  type PlaceholderValues,
  property,
  resolvePlaceholders,
  variable,
} from './placeholders';
import { readDocuments } from './read-documents';

const MAX_CHAIN = 20;
const MAX_PROFILES = 100;

/** The documents of a file that apply under the active profiles, and what its placeholders stand for. */
export class ConfigFile {
  readonly folder: string;
  /** For the log of the application that it configures. */
  readonly warnings: string[] = [];
  readonly #properties: PlaceholderValues | undefined;
  #documents: readonly ConfigNode[];
  #values = new Map<ConfigNode, string | PlaceholderError>();
  #chain = 0;

  constructor(
    path: string,
    { profiles, properties }: { profiles?: string | readonly string[]; properties?: PlaceholderValues },
  ) {
    this.folder = dirname(path);
    this.#properties = properties;
    const all = readDocuments(path);
    this.#documents = all.filter((document) => conditionsOf(document).length === 0);
    const active = this.#activeProfiles(
      profiles === undefined ? process.env.SPRING_PROFILES_ACTIVE : [profiles].flat().join(),
    );
    if (active.length > MAX_PROFILES)
      throw new ConfigError(`${printable(path)}: over ${MAX_PROFILES} profiles are active. Use fewer.`);
    const stem = path.slice(0, path.length - extname(path).length);
    const beside = active.map((profile) => `${stem}-${profile}${extname(path)}`).filter(existsSync);
    this.#documents = [...all, ...beside.flatMap(readDocuments)].filter((document) => {
      const [platform] = find([document], 'spring.config.activate.on-cloud-platform');
      if (platform)
        this.warnings.push(`${platform.at}, on-cloud-platform: this document is left out. Tie it to a profile.`);
      return !platform && conditionsOf(document).every((condition) => holds(condition, active));
    });
    this.#values = new Map();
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

  #valueAt(path: string): string | undefined {
    const node = find(this.#documents, path).at(-1)?.node;
    if (node?.kind !== 'scalar' || node.value === null) return undefined;
    const value = this.#values.get(node) ?? this.#resolve(node);
    this.#values.set(node, value);
    if (typeof value === 'string') return value;
    throw value;
  }

  #resolve({ text, at }: ScalarNode): string | PlaceholderError {
    try {
      if (++this.#chain <= MAX_CHAIN) return resolvePlaceholders(text, this.lookUp);
      return new PlaceholderError(
        `the value at ${at} refers to itself, or through over ${MAX_CHAIN} others. Write it out.`,
      );
    } catch (error) {
      if (error instanceof PlaceholderError) return error;
      throw error;
    } finally {
      this.#chain--;
    }
  }

  /** In Spring's order, where later ones win: the included, then the active, each followed by its group. */
  #activeProfiles(asked: string | undefined): string[] {
    const named = [
      ...this.#profilesAt('include'),
      ...(asked === undefined ? this.#profilesAt('active') : splitAtCommas(asked)),
    ];
    const active = new Set<string>();
    const add = (profile: string) => {
      if (active.has(profile) || active.size > MAX_PROFILES) return;
      active.add(profile);
      this.#profilesAt(`group.${profile}`).forEach(add);
    };
    (named.length > 0 ? named : this.#profilesAt('default', 'default')).forEach(add);
    return [...active];
  }

  #profilesAt(key: string, fallback = ''): string[] {
    const node = find(this.#documents, `spring.profiles.${key}`).at(-1)?.node;
    try {
      return splitAtCommas(resolvePlaceholders(textOf(node), this.lookUp) || fallback);
    } catch (error) {
      throw new ConfigError(printable(`${node!.at}, spring.profiles.${key}: ${(error as PlaceholderError).message}`));
    }
  }
}

/** Before Boot 2.4, `spring.profiles` itself tied a document to a profile. */
function conditionsOf(document: ConfigNode): ConfigNode[] {
  return [...find([document], 'spring.config.activate.on-profile'), ...find([document], 'spring.profiles')]
    .map(({ node }) => node)
    .filter((node) => textOf(node) !== '');
}

function holds(condition: ConfigNode, active: readonly string[]): boolean {
  const text = textOf(condition);
  if (/[()]/.test(text)) {
    throw new ConfigError(`${condition.at}: the profiles ${quote(text)} have brackets. Write it with ! & and | alone.`);
  }
  const isTrue = (term: string) =>
    term.startsWith('!') ? !active.includes(term.slice(1).trim()) : active.includes(term);
  return text.split(/[,|]/).some((choice) => choice.split('&').every((term) => isTrue(term.trim())));
}

function textOf(node: ConfigNode | undefined): string {
  if (node?.kind === 'list') return node.items.map(textOf).join();
  return node?.kind === 'scalar' && node.value !== null ? node.text : '';
}

export function splitAtCommas(text: string): string[] {
  return text
    .split(',')
    .map((part) => part.trim())
    .filter(Boolean);
}
