import { existsSync } from 'node:fs';
import { dirname, extname } from 'node:path';
import { ConfigError } from '../support/errors';
import { quote } from '../support/text';
import { type ConfigNode, find } from './config-node';
import {
  type LookUp,
  PlaceholderError,
  type Properties,
  property,
  resolvePlaceholders,
  variable,
} from './placeholders';
import { readDocuments } from './read-documents';

const MAX_CHAIN = 20;
const MAX_VALUE_LENGTH = 64 * 1024;

/** The documents of a file that apply under the active profiles, and what its placeholders stand for. */
export class ConfigFile {
  readonly folder: string;
  /** For the log of the application that it configures. */
  readonly warnings: string[] = [];
  readonly #properties: Properties | undefined;
  #documents: readonly ConfigNode[];
  #values = new Map<string, string>();
  #chain = 0;

  constructor(
    path: string,
    { profiles, properties }: { profiles?: string | readonly string[]; properties?: Properties },
  ) {
    this.folder = dirname(path);
    this.#properties = properties;
    const all = readDocuments(path);
    this.#documents = all.filter((document) => conditionsOf(document).length === 0);
    const active = profiles === undefined ? this.#profilesAsked() : [profiles].flat().flatMap(splitAtCommas);
    if (active.length === 0) active.push('default');
    const stem = path.slice(0, path.length - extname(path).length);
    const beside = active.map((profile) => `${stem}-${profile}${extname(path)}`).filter(existsSync);
    this.#documents = [...all, ...beside.flatMap(readDocuments)].filter((document) =>
      conditionsOf(document).every((condition) => holds(condition, active)),
    );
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
    if (node?.kind !== 'scalar' || node.value === null || this.#values.has(path)) return this.#values.get(path);
    try {
      const value = ++this.#chain > MAX_CHAIN ? undefined : resolvePlaceholders(node.text, this.lookUp);
      if (value === undefined || value.length > MAX_VALUE_LENGTH) {
        throw new PlaceholderError(`the value at ${node.at} refers to itself, or grows past 64 KiB. Write it out.`);
      }
      this.#values.set(path, value);
      return value;
    } finally {
      this.#chain--;
    }
  }

  #profilesAsked(): string[] {
    const node = find(this.#documents, 'spring.profiles.active').at(-1)?.node;
    try {
      return splitAtCommas(process.env.SPRING_PROFILES_ACTIVE ?? resolvePlaceholders(textOf(node), this.lookUp));
    } catch (error) {
      throw new ConfigError(`${node!.at}, spring.profiles.active: ${(error as PlaceholderError).message}`);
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
