import { resolve } from 'node:path';
import { expectation, hasShape, isValid, Unusable } from '../support/check';
import { ConfigError } from '../support/errors';
import type { Schema } from '../support/schema';
import { suggest } from '../support/suggest';
import { quote, show } from '../support/text';
import type { ConfigFile } from './config-file';
import {
  type ConfigNode,
  type Entry,
  firstOf,
  isEmpty,
  type MapNode,
  MAX_PROBLEMS,
  normalize,
  type ScalarNode,
  sectionsOf,
  showKey,
} from './config-node';
import { assign, type Origin } from './origins';
import { PlaceholderError, resolvePlaceholders } from './placeholders';
import { readText } from './read-documents';
import { readScalar } from './read-scalar';

type Fields = Readonly<Record<string, Schema>>;

const MAX_TEXT = 16 * 1024 * 1024;

/** Turns what stands in a file into the values that a schema describes. What is wrong becomes an Unusable. */
export class ValueReader {
  /** Whether it has left a name as it stands. */
  hasOpenNames = false;
  readonly #file: ConfigFile;
  readonly #toleratesOpenNames: boolean;
  #unknownKeys = 0;
  #textRead = 0;

  /** With `toleratesOpenNames`, a name whose placeholder has no value is left as it stands. */
  constructor(file: ConfigFile, toleratesOpenNames: boolean) {
    this.#file = file;
    this.#toleratesOpenNames = toleratesOpenNames;
  }

  /** With no schema, it is read as YAML has it. `path` is its key, as the user wrote it. */
  read(node: ConfigNode, declared: Schema | undefined, path: string): unknown {
    if (declared && needsCode(declared)) return new Unusable('this can only be given in code, beside config.');
    if (node.kind === 'scalar') return this.#scalar(node, declared);
    const kinds = node.kind === 'list' ? ['list'] : ['object', 'map', 'table'];
    const schema = declared && alternativesOf(declared).find(({ kind }) => kinds.includes(kind));
    if (node.kind === 'list') {
      const list: unknown[] = [];
      const item =
        schema?.kind === 'list' ? schema.item : declared?.kind === 'text' && declared.pem ? declared : undefined;
      node.items.forEach((each, index) => this.#set(list, index, each, item, each.at, `${path}[${index}]`));
      return schema ? list : wholeOrUnusable(list);
    }
    if (schema?.kind === 'object') return this.#object(node, schema.fields, path);
    const table = {};
    const known = (schema?.kind === 'table' && schema.known) || {};
    for (const { key, at, node: member } of node.entries) {
      const name = fieldFor(key, known);
      const each = schema?.kind === 'map' ? schema.value : name === undefined ? undefined : known[name];
      this.#set(table, name ?? key, member, each, at, `${path}.${showKey(key)}`);
    }
    return schema?.kind === 'map' ? table : wholeOrUnusable(table);
  }

  #object(node: MapNode, fields: Fields, path: string): object {
    const object = {};
    for (const entries of sectionsOf(node).values()) {
      const { key, at } = entries.at(-1)!;
      const name = fieldFor(key, fields);
      if (name === undefined && this.#unknownKeys++ > MAX_PROBLEMS) continue;
      const inner = `${path}.${showKey(key)}`;
      const member = name === undefined ? unknownKey(key, fields) : joined(entries);
      if (member instanceof Unusable) assign(object, name ?? key, member, { where: `${at}, ${inner}` });
      else this.#set(object, name!, member, fields[name!], at, inner);
    }
    return object;
  }

  #set(holder: object, key: string | number, node: ConfigNode, schema: Schema | undefined, at: string, path: string) {
    const text = schema && alternativesOf(schema).find((each) => each.kind === 'text');
    const origin: Origin = {
      where: `${at}, ${path}`,
      unresolved: text?.name && node.kind === 'scalar' && node.text.includes('${') ? node.text : undefined,
    };
    if (!isEmpty(node)) assign(holder, key, this.read(node, schema, path), origin);
    // To YAML, the binding key # is a comment, and so is a password that starts with one.
    else if (text?.secret || (text?.name && (node as ScalarNode).text === ''))
      assign(holder, key, new Unusable('it has no value. If that is empty, or starts with # or &, quote it.'), origin);
    else if (Array.isArray(holder))
      assign(holder, key, new Unusable('this item is empty. Fill it in, or remove it.'), origin);
  }

  #scalar(node: ScalarNode, schema: Schema | undefined): unknown {
    const alternatives = schema ? alternativesOf(schema) : [];
    let text: string;
    try {
      text = resolvePlaceholders(node.text, this.#file.lookUp);
    } catch (error) {
      if (!(error instanceof PlaceholderError)) throw error;
      const isName = alternatives.some((each) => each.kind === 'text' && each.name);
      if (!isName || !this.#toleratesOpenNames) return new Unusable(error.message);
      this.hasOpenNames = true;
      return node.text;
    }
    if ((this.#textRead += text.length) > MAX_TEXT) {
      throw new ConfigError(`${node.at}: the file's placeholders stand for over 16 MiB of text. Use fewer.`);
    }
    if (!schema) return asWritten(node, text);
    if (schema.kind === 'text' && schema.pem && !text.includes('-----BEGIN')) return this.#readPem(text);
    const readings = alternatives.map((each) => ({ each, value: readScalar(text, each) }));
    const { value } = readings.find(({ each, value }) => hasShape(each, value)) ?? readings[0]!;
    if (value instanceof Unusable || isValid(schema, value)) return value;
    // A placeholder may have fetched a secret, and text in the place of a section may be several lines, run together.
    const given =
      text !== node.text ? "the placeholder's value" : /^[^:=]*$/.test(text) ? show(value) : 'the text given';
    return new Unusable(`${given} will not do. Give ${expectation(schema)}.`);
  }

  #readPem(path: string): string | Unusable {
    try {
      const text = readText(resolve(this.#file.folder, path));
      // Node takes any text for a list of authorities, and then trusts none.
      return text.includes('-----BEGIN') ? text : new Unusable('the file at this path holds no PEM text. Convert it.');
    } catch (error) {
      // The error's own message has the path, which may be a key with its first line missing.
      const { code = 'not a file of at most 1 MiB' } = (error as Error).cause as NodeJS.ErrnoException;
      return new Unusable(`this is no PEM text, and no file can be read at this path (${code}). Give one of the two.`);
    }
  }
}

/** No check looks inside headers and the like, so a mistake in there spoils the whole. */
function wholeOrUnusable(container: object): object {
  const problems = Object.entries(container).flatMap(([key, member]) =>
    member instanceof Unusable ? [`at ${quote(showKey(key))}, ${member.problem}`] : [],
  );
  return problems.length > 0 ? new Unusable(firstOf(problems).join(' And ')) : container;
}

function alternativesOf(schema: Schema): readonly Schema[] {
  return schema.kind === 'either' ? schema.options : [schema];
}

function needsCode(schema: Schema): boolean {
  return schema.kind === 'code' || (schema.kind === 'list' && needsCode(schema.item));
}

function fieldFor(key: string, fields: Fields): string | undefined {
  return Object.keys(fields).find((name) => normalize(name) === normalize(key));
}

/** Dotted keys give one section in several parts. */
function joined(entries: readonly Entry[]): ConfigNode | Unusable {
  const [first] = entries as [Entry];
  if (entries.length === 1) return first.node;
  if (entries.some(({ node }) => node.kind !== 'map'))
    return new Unusable(`it is also at ${first.at}. Keep one of the two.`);
  return { kind: 'map', at: first.at, entries: entries.flatMap(({ node }) => (node as MapNode).entries) };
}

function unknownKey(key: string, fields: Fields): Unusable {
  if (key.includes(':')) return new Unusable('there is no such option. Put a space after the colon.');
  const separator = key.includes('_') ? '_' : /[a-z][A-Z]/.test(key) ? undefined : '-';
  const spell = (name: string) =>
    separator ? name.replace(/[A-Z]/g, (upper) => separator + upper.toLowerCase()) : name;
  const names = Object.keys(fields).filter((name) => !needsCode(fields[name]!));
  return new Unusable(`there is no such option. ${suggest(key, names.map(spell))}`);
}

/** For headers and arguments, where 5 and "5" differ. A number that would lose a digit or a zero stays text. */
function asWritten({ value, text: written }: ScalarNode, text: string): unknown {
  const isKept = typeof value === 'boolean' || (typeof value === 'number' && !/^[+-]?(0\d|\d{16})/.test(written));
  return isKept ? value : text;
}
