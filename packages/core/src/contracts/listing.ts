import type { StandardSchemaV1 } from '@standard-schema/spec';
import { type JsonSchema, jsonSchemaOf } from '../conversion/json-schema';
import { zodListingOptions } from '../conversion/zod-internals';
import { isRecord, toList } from '../support/schema';

/** What a type says about one place in a payload. */
export interface Listing {
  /** For a field of the object at this place. */
  field(name: string): ListedField;
  /** For an item of the array at this place. */
  item(index: number): Listing;
}

export interface ListedField {
  /** `unknown` if only running the type can tell. */
  readonly isRead: boolean | 'unknown';
  readonly value: Listing;
}

const listings = new WeakMap<object, Listing>();

/** From the schema's JSON Schema. If it gives none, every field is `unknown`. */
export function listingOf(schema: StandardSchemaV1): Listing {
  if (!listings.has(schema)) {
    const root = jsonSchemaOf(schema, zodListingOptions);
    listings.set(schema, new SchemaListing([root], root));
  }
  return listings.get(schema)!;
}

const ANYTHING: JsonSchema = {};

/** The place can have several schemas, as in a union, and which of them applies is not known here. */
class SchemaListing implements Listing {
  readonly #root: JsonSchema;
  readonly #objects: readonly JsonSchema[];
  readonly #arrays: readonly JsonSchema[];
  readonly #names: ReadonlySet<string>;
  readonly #tupleLength: number;
  /** Filled on demand, since a schema may hold itself. All unnamed fields share one entry. */
  readonly #fields = new Map<string | undefined, ListedField>();
  readonly #items: Listing[] = [];

  constructor(nodes: readonly unknown[], root: JsonSchema) {
    const alternatives = alternativesIn(nodes, root);
    const ofType = (wanted: string) => alternatives.filter(({ type = wanted }) => toList(type).includes(wanted));
    this.#root = root;
    this.#objects = ofType('object');
    this.#arrays = ofType('array');
    this.#names = new Set(this.#objects.flatMap(({ properties = {} }) => Object.keys(properties as object)));
    this.#tupleLength = Math.max(0, ...this.#arrays.map(({ items }) => (Array.isArray(items) ? items.length : 0)));
  }

  field(name: string): ListedField {
    const key = this.#names.has(name) ? name : undefined;
    return this.#fields.get(key) ?? this.#fields.set(key, this.#describe(key)).get(key)!;
  }

  item(index: number): Listing {
    const at = Math.min(index, this.#tupleLength);
    return (this.#items[at] ??= new SchemaListing(
      this.#arrays.map(({ items, additionalItems }) => (Array.isArray(items) ? (items[at] ?? additionalItems) : items)),
      this.#root,
    ));
  }

  #describe(name: string | undefined): ListedField {
    const found = (this.#objects.length > 0 ? this.#objects : [ANYTHING]).map((node) => memberIn(node, name));
    const verdicts = new Set(found.map(({ isRead }) => isRead));
    const nodes = found.filter(({ isRead }) => isRead).map(({ node }) => node);
    return { isRead: verdicts.size === 1 ? found[0]!.isRead : 'unknown', value: new SchemaListing(nodes, this.#root) };
  }
}

function memberIn(
  { properties, additionalProperties, patternProperties }: JsonSchema,
  name: string | undefined,
): { isRead: ListedField['isRead']; node?: unknown } {
  if (name !== undefined && isRecord(properties) && Object.hasOwn(properties, name))
    return { isRead: true, node: properties[name] };
  if (patternProperties) return { isRead: 'unknown' };
  if (isRecord(additionalProperties) && Object.keys(additionalProperties).length > 0)
    return { isRead: true, node: additionalProperties };
  return { isRead: properties && !additionalProperties ? false : 'unknown' };
}

/** Without references, unions and intersections. What cannot be followed stands for any value. */
function alternativesIn(nodes: readonly unknown[], root: JsonSchema): JsonSchema[] {
  const alternatives: JsonSchema[] = [];
  const open = new Set(nodes);
  for (const node of open) {
    if (!isRecord(node) || node['x-leveret-unlisted']) {
      alternatives.push(ANYTHING);
      continue;
    }
    const parts = [node.anyOf, node.oneOf, node.allOf].flatMap((each) => toList(each));
    if (typeof node.$ref === 'string') parts.push(resolve(node.$ref, root));
    for (const part of parts) open.add(part);
    if (parts.length === 0 || node.properties) alternatives.push(node);
  }
  return alternatives;
}

function resolve(pointer: string, root: JsonSchema): unknown {
  const keys = pointer
    .split('/')
    .slice(1)
    .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
  return keys.reduce<unknown>((node, key) => (isRecord(node) ? node[key] : undefined), root);
}
