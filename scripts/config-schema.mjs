// Writes config.schema.json from the schema that checks the options, and the table in docs/configuration.md.
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { ApplicationModel } from '../packages/core/dist/internal.js';

const manual = readFileSync(new URL('../docs/configuration.md', import.meta.url), 'utf8');

/** The manual's rows, by option. */
export const documented = new Map(
  [...manual.matchAll(/^\| `(\S+)` \| (?:`(\S+)` )?\| (.+) \|$/gm)].map(([, path, fallback, text]) => [
    path,
    { fallback, text },
  ]),
);

const PLACEHOLDER = { $ref: '#/definitions/placeholder' };
const text = (pattern) => ({ type: 'string', pattern });
const anyCase = (word) => word.replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);
const oneOfWords = (words) => text(`^(${words.map((word) => anyCase(word).replaceAll('-', '[-_]?')).join('|')})$`);
const spell = (name, separator) => name.replace(/[A-Z]/g, (upper) => separator + upper.toLowerCase());

/** Gives the JSON Schema, and each option that was met with whether a file can hold it. */
export function generate() {
  const options = new Map();
  const definitions = { placeholder: text('\\$\\{.+\\}') };

  function fieldsOf(fields, path) {
    const properties = {};
    for (const [name, field] of Object.entries(fields)) {
      const option = rowFor(path ? `${path}.${name}` : name);
      const schema = convert(field, option);
      options.set(option, schema !== undefined);
      if (!schema) continue;
      const row = documented.get(option);
      const id = option.replace(/\[\]|[<>]/g, '');
      const description = row && `${row.text}${row.fallback ? ` Default: ${row.fallback}.` : ''}`.replaceAll('`', '');
      definitions[id] = { ...(description && { description }), ...schema };
      for (const key of [spell(name, '-'), name, spell(name, '_')]) properties[key] = { $ref: `#/definitions/${id}` };
    }
    return properties;
  }

  function convert(schema, path) {
    switch (schema.kind) {
      case 'text':
        return { type: ['string', 'number', 'boolean'], ...(schema.words && { examples: schema.words }) };
      case 'number': {
        const number = { type: schema.integer ? 'integer' : 'number', minimum: schema.min, maximum: schema.max };
        return { anyOf: [number, text('^[+-]?\\d[\\d_.]*$'), PLACEHOLDER] };
      }
      case 'duration': {
        const millis = { type: 'number', minimum: schema.min, maximum: schema.max };
        return { anyOf: [millis, text('^(\\d[\\d_.]* ?([mM]?[sS]|[mMhHdD])?|[pP][\\d.dDtThHmMsS]+)$'), PLACEHOLDER] };
      }
      case 'boolean':
        return { anyOf: [{ type: 'boolean' }, oneOfWords(['true', 'false', 'yes', 'no', 'on', 'off']), PLACEHOLDER] };
      case 'date':
        return { anyOf: [text('^\\d{4}-\\d\\d-\\d\\d([tT ].+)?$'), PLACEHOLDER] };
      case 'choice':
        return { anyOf: [{ enum: schema.values }, oneOfWords(schema.values.map(String)), PLACEHOLDER] };
      case 'list': {
        const items = convert(schema.item, `${path}[]`);
        return items && { type: ['array', 'null'], items, ...(schema.min > 0 && { minItems: schema.min }) };
      }
      case 'map':
        return { type: ['object', 'null'], additionalProperties: convert(schema.value, `${path}.<id>`) };
      case 'table':
        return {
          type: ['object', 'null'],
          ...(schema.known && {
            properties: Object.fromEntries(Object.keys(schema.known).map((key) => [spell(key, '-'), {}])),
          }),
        };
      case 'either':
        return { anyOf: schema.options.flatMap((each) => convert(each, path) ?? []) };
      case 'object':
        return {
          type: ['object', 'null'],
          properties: fieldsOf(schema.fields, path),
          // A required key with several spellings cannot be named here.
          required: schema.required.filter((name) => name === name.toLowerCase()),
          additionalProperties: false,
        };
      case 'code':
        return undefined;
      default:
        throw new Error(`There is no JSON Schema for the kind "${schema.kind}" of ${path}. Add one here.`);
    }
  }

  const rabbitmq = convert(ApplicationModel.schema, '');
  const $schema = 'http://json-schema.org/draft-07/schema#';
  return { options, schema: { $schema, title: 'Leveret', type: 'object', properties: { rabbitmq }, definitions } };
}

/** What can stand in several places has one row. */
function rowFor(path) {
  return path
    .replace(/^listeners\.<id>\.queue(\[\])?\./, 'queues[].')
    .replace(/^listeners\.<id>\.(?!(queue|handler|type|stream(\.\w+)?)$)/, 'listener.')
    .replace(/^\w+\[\]\.bindings\[\]/, 'bindings[]');
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  writeFileSync(new URL('../config.schema.json', import.meta.url), JSON.stringify(generate().schema));
}
