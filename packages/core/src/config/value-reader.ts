import { resolve } from 'node:path';
import { expectation, hasShape, isValid, Unusable } from '../support/check';
import { ConfigError } from '../support/errors';
import type { Schema } from '../support/schema';
import { suggest } from '../support/suggest';
import { printable, quote, show } from '../support/text';
import type { ConfigFile } from './config-file';
import { asList, type ConfigNode, isEmpty, joined, type MapNode, type ScalarNode, sectionsOf } from './config-node';
import { normalize, showKey } from './key-path';
import { literalAdvice, UNFILTERED } from './maven-token';
import { assign, type Origin } from './origins';
import { PlaceholderError, resolvePlaceholders } from './placeholders';
import { readText } from './read-file';
import { readScalar } from './read-scalar';
import { MAX_PROBLEMS } from './refusal';
import { mapMembers, tableMembers } from './table-members';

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
  read(written: ConfigNode, declared: Schema | undefined, path: string): unknown {
    if (declared && needsCode(declared))
      return new Unusable('this can only be set in code, next to the config option.');
    const node = mayBeIndexed(written, declared) ? asList(written) : written;
    if (node.kind === 'scalar') return this.#scalar(node, declared, path);
    if (node.kind === 'list' && declared?.kind === 'text' && path.endsWith('.host'))
      return new Unusable('this is a list. Expected one host. If it is an IPv6 address, put it in quotes.');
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
    for (const { key, at, node: member } of schema?.kind === 'map'
      ? mapMembers(node, schema.value)
      : tableMembers(node)) {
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
    if (schema && isUnset(node, schema)) {
      if (text?.secret || text?.name || Array.isArray(holder))
        assign(holder, key, new Unusable('it has no value. Fill it in, or remove it.'), origin);
    } else if (!isEmpty(node)) assign(holder, key, this.read(node, schema, path), origin);
    // To YAML, the binding key # is a comment, and so is a password that starts with one.
    else if (text?.secret || (text?.name && (node as ScalarNode).text === ''))
      assign(holder, key, new Unusable('it has no value. If that is empty, or starts with # or &, quote it.'), origin);
    else if (Array.isArray(holder))
      assign(holder, key, new Unusable('this item is empty. Fill it in, or remove it.'), origin);
  }

  #scalar(node: ScalarNode, schema: Schema | undefined, path: string): unknown {
    if (node.problem) return new Unusable(node.problem);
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
      throw new ConfigError(`${node.at}: the file's placeholders expand to over 16 MiB of text. Use fewer.`);
    }
    if (this.#file.hasMavenToken(node, text, !schema || (schema.kind === 'text' && !!schema.secret)))
      return new Unusable(`this has ${UNFILTERED} ${literalAdvice(node)}`);
    if (!schema) return this.#noteSurprises(asWritten(node, text), node, alternatives, path);
    if (schema.kind === 'text' && schema.pem && !text.includes('-----BEGIN')) return this.#readPem(text);
    const readings = alternatives.map((each) => ({ each, value: readScalar(text, each) }));
    const { value } = readings.find(({ each, value }) => hasShape(each, value)) ?? readings[0]!;
    if (value instanceof Unusable) return value;
    if (isValid(schema, value)) return this.#noteSurprises(value, node, alternatives, path);
    // A placeholder may have fetched a secret, and text in the place of a section may be several lines, run together.
    const given =
      text !== node.text
        ? "(the placeholder's value is not shown)"
        : /^[^:=]*$/.test(text)
          ? show(value)
          : '(the text is not shown)';
    return new Unusable(`Invalid value ${given}. Expected ${expectation(schema)}.`);
  }

  /** Text from a `.properties` file is taken as it stands, which may not be what its writer expects. */
  #noteSurprises(value: unknown, { at, escaped }: ScalarNode, alternatives: readonly Schema[], path: string): unknown {
    if (typeof value !== 'string' || !escaped || this.#file.warnings.length > MAX_PROBLEMS) return value;
    const warn = (text: string) => this.#file.warnings.push(printable(`${at}, ${path}: ${text}`));
    if (/[^\\][ \t]$/.test(escaped) && /\s$/.test(value))
      warn('the space at the end of the line is part of the value.');
    if (/^(["']).*\1$/.test(escaped)) warn('the quotes are part of the value.');
    const takesNames = alternatives.some((each) => each.kind === 'text' && each.name) && alternatives.some(isList);
    if (takesNames && escaped.includes(','))
      warn('this is one name with a comma in it. For a list, end the key in [].');
    return value;
  }

  #readPem(path: string): string | Unusable {
    try {
      const text = readText(resolve(this.#file.folder, path));
      // Node takes any text for a list of authorities, and then trusts none.
      return text.includes('-----BEGIN') ? text : new Unusable('the file at this path holds no PEM text. Convert it.');
    } catch (error) {
      // The error's own message has the path, which may be a key with its first line missing.
      const { code = 'not a file of at most 1 MiB' } = ((error as Error).cause ?? {}) as NodeJS.ErrnoException;
      return new Unusable(
        `this is not PEM text, and no file can be read at this path (${code}). Expected PEM text or the path of a PEM file.`,
      );
    }
  }
}

/** No check looks inside headers and the like, so a mistake in there spoils the whole. */
function wholeOrUnusable(container: object): object {
  const problems = Object.entries(container).flatMap(([key, member]) =>
    member instanceof Unusable ? [`at ${quote(showKey(key))}, ${member.problem}`] : [],
  );
  if (problems.length === 0) return container;
  return new Unusable(problems.slice(0, 3).join(' And ') + (problems.length > 3 ? ' There are more.' : ''));
}

/** Among headers, `{ 0: a }` is a table, and only `name[0]` makes a list. */
function mayBeIndexed(node: ConfigNode, schema: Schema | undefined): boolean {
  if (schema && (schema.kind !== 'text' || !schema.pem)) return alternativesOf(schema).some(isList);
  return node.kind === 'map' && node.entries.every(({ key, isPath }) => isPath && key.startsWith('['));
}

/** `key=` is the empty text where an option takes that, and otherwise leaves the option out. */
export function isUnset(node: ConfigNode, schema: Schema): boolean {
  return node.kind === 'scalar' && node.escaped !== undefined && node.text === '' && !isValid(schema, '');
}

function isList({ kind }: Schema): boolean {
  return kind === 'list';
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
