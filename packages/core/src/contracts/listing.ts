import type { StandardSchemaV1 } from '@standard-schema/spec';
import { type JsonSchema, jsonSchemaOf } from '../conversion/json-schema';
import { zodListingOptions } from '../conversion/zod-internals';
import { isRecord, toList } from '../support/schema';

/** What a type says about one place in a payload. */
export interface Listing {
  /** Without the members of a union that this object cannot be. */
  narrowedTo(data: object): Listing;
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
    const root = jsonSchemaOf(schema, { forZod: zodListingOptions });
    listings.set(schema, new SchemaListing([root], root));
  }
  return listings.get(schema)!;
}

const ANYTHING: JsonSchema = {};

/** The place can have several schemas, as in a union. */
class SchemaListing implements Listing {
  readonly #root: JsonSchema;
  readonly #objects: readonly JsonSchema[];
  readonly #arrays: readonly JsonSchema[];
  readonly #names: ReadonlySet<string>;
  readonly #tupleLength: number;
  readonly #patterns: readonly RegExp[];
  /** Filled on demand, since a schema may hold itself. */
  readonly #fields = new Map<string, ListedField>();
  /** By the patterns that the name matches. */
  readonly #unnamedFields = new Map<string, ListedField>();
  /** By the objects that are left. */
  readonly #narrowed = new Map<string, Listing>();
  readonly #items: Listing[] = [];

  constructor(nodes: readonly unknown[], root: JsonSchema) {
    const alternatives = alternativesIn(nodes, root);
    const ofType = (wanted: string) => alternatives.filter(({ type = wanted }) => toList(type).includes(wanted));
    this.#root = root;
    this.#objects = ofType('object');
    this.#arrays = ofType('array');
    this.#names = new Set(this.#objects.flatMap(({ properties = {} }) => Object.keys(properties as object)));
    this.#patterns = this.#objects.flatMap(({ patternProperties = {} }) =>
      Object.keys(patternProperties as object).map((pattern) => new RegExp(pattern)),
    );
    this.#tupleLength = Math.max(0, ...this.#arrays.map(({ items }) => (Array.isArray(items) ? items.length : 0)));
  }

  narrowedTo(data: object): Listing {
    if (this.#objects.length < 2) return this;
    const fits = this.#objects.map((node) => mayBe(node, data as Record<string, unknown>));
    if (!fits.includes(true)) return this;
    const narrow = () =>
      new SchemaListing(
        this.#objects.filter((_, index) => fits[index]),
        this.#root,
      );
    const key = fits.join();
    return this.#narrowed.get(key) ?? this.#narrowed.set(key, narrow()).get(key)!;
  }

  field(name: string): ListedField {
    const isNamed = this.#names.has(name);
    const known = isNamed ? this.#fields : this.#unnamedFields;
    const key = isNamed ? name : this.#patterns.map((pattern) => pattern.test(name)).join();
    return known.get(key) ?? known.set(key, this.#describe(name)).get(key)!;
  }

  item(index: number): Listing {
    const at = Math.min(index, this.#tupleLength);
    return (this.#items[at] ??= new SchemaListing(
      this.#arrays.map(({ items, additionalItems }) => (Array.isArray(items) ? (items[at] ?? additionalItems) : items)),
      this.#root,
    ));
  }

  #describe(name: string): ListedField {
    const found = (this.#objects.length > 0 ? this.#objects : [ANYTHING]).map((node) => memberIn(node, name));
    const verdicts = new Set(found.map(({ isRead }) => isRead));
    const nodes = found.filter(({ isRead }) => isRead).map(({ node }) => node);
    return { isRead: verdicts.size === 1 ? found[0]!.isRead : 'unknown', value: new SchemaListing(nodes, this.#root) };
  }
}

function memberIn(
  { properties, additionalProperties, patternProperties }: JsonSchema,
  name: string,
): { isRead: ListedField['isRead']; node?: unknown } {
  const listed = (properties ?? {}) as Record<string, unknown>;
  if (Object.hasOwn(listed, name)) return { isRead: true, node: listed[name] };
  const matching = Object.entries(patternProperties ?? {}).filter(([pattern]) => new RegExp(pattern).test(name));
  if (matching.length > 0) return { isRead: true, node: { allOf: matching.map(([, node]) => node as unknown) } };
  if (isRecord(additionalProperties) && Object.keys(additionalProperties).length > 0)
    return { isRead: true, node: additionalProperties };
  // ArkType lists no properties for "any object".
  return { isRead: Object.keys(listed).length > 0 && !additionalProperties ? false : 'unknown' };
}

/** False if the data has another literal than this object, or lacks a field that it needs. */
function mayBe({ properties = {}, required }: JsonSchema, data: Record<string, unknown>): boolean {
  return Object.entries(properties as Record<string, JsonSchema>).every(([name, node]) => {
    const literals = node.const === undefined ? (node.enum as unknown[] | undefined) : [node.const];
    // These take more than they say.
    if (node['x-leveret-unlisted'] || node.default !== undefined) return true;
    if (data[name] === undefined) return !((literals ?? node.type) && toList(required).includes(name));
    return typeof data[name] !== 'string' && typeof data[name] !== 'boolean'
      ? true
      : (literals?.includes(data[name]) ?? true);
  });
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
