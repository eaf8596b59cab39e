/** The keywords of JSON Schema draft 7 that a comparison understands, and three of Leveret's own. */
export interface SchemaNode {
  $ref?: string;
  type?: string | string[];
  enum?: unknown[];
  const?: unknown;
  allOf?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  not?: Schema;
  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: number;
  exclusiveMaximum?: number;
  multipleOf?: number;
  minLength?: number;
  maxLength?: number;
  pattern?: string;
  format?: string;
  items?: Schema | Schema[];
  additionalItems?: Schema;
  minItems?: number;
  maxItems?: number;
  uniqueItems?: boolean;
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema;
  propertyNames?: Schema;
  minProperties?: number;
  maxProperties?: number;
  definitions?: Record<string, Schema>;
  $defs?: Record<string, Schema>;
  'x-leveret-unchecked'?: string[];
  'x-leveret-rules'?: string[];
  'x-leveret-optional'?: true;
}

export type Schema = SchemaNode | boolean;

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export const isText = (value: unknown): value is string => typeof value === 'string';
export const isTexts = (value: unknown): value is string[] => Array.isArray(value) && value.every(isText);
const isSchema = (value: unknown) => typeof value === 'boolean' || isObject(value);
const isSchemas = (value: unknown) => Array.isArray(value) && value.every(isSchema);
const isSchemaTable = (value: unknown) => isObject(value) && Object.values(value).every(isSchema);

const SHAPES: Record<keyof SchemaNode, (value: unknown) => boolean> = {
  $ref: isText,
  type: (value) => isText(value) || isTexts(value),
  enum: Array.isArray,
  const: () => true,
  allOf: isSchemas,
  anyOf: isSchemas,
  oneOf: isSchemas,
  not: isSchema,
  minimum: Number.isFinite,
  maximum: Number.isFinite,
  exclusiveMinimum: Number.isFinite,
  exclusiveMaximum: Number.isFinite,
  multipleOf: Number.isFinite,
  minLength: Number.isFinite,
  maxLength: Number.isFinite,
  pattern: isText,
  format: isText,
  items: (value) => isSchema(value) || isSchemas(value),
  additionalItems: isSchema,
  minItems: Number.isFinite,
  maxItems: Number.isFinite,
  uniqueItems: (value) => typeof value === 'boolean',
  properties: isSchemaTable,
  required: isTexts,
  additionalProperties: isSchema,
  propertyNames: isSchema,
  minProperties: Number.isFinite,
  maxProperties: Number.isFinite,
  definitions: isSchemaTable,
  $defs: isSchemaTable,
  'x-leveret-unchecked': isTexts,
  'x-leveret-rules': isTexts,
  'x-leveret-optional': (value) => value === true,
};
const ANNOTATION =
  /^(x-.*|title|description|default|examples?|deprecated|readOnly|writeOnly|\$?id|\$schema|\$comment|content(Encoding|MediaType))$/;

/** The first keyword whose value is of the wrong kind. */
export function malformedKeyword(node: SchemaNode): string | undefined {
  return (Object.keys(SHAPES) as (keyof SchemaNode)[]).find((each) => each in node && !SHAPES[each](node[each]));
}

/** What a node restricts or changes in ways that a comparison cannot see. */
export function uncheckedIn(node: SchemaNode): string[] {
  const unknown = Object.keys(node).filter((each) => !Object.hasOwn(SHAPES, each) && !ANNOTATION.test(each));
  if (node.not !== undefined && !isNever(node)) unknown.push('not');
  return [...(node['x-leveret-unchecked'] ?? []), ...unknown.map((each) => `the keyword ${each}`)];
}

export function isNever(schema: Schema): boolean {
  if (typeof schema === 'boolean') return !schema;
  return schema.not === true || (isObject(schema.not) && Object.keys(schema.not).length === 0);
}

/** Nothing is known of it, which is not the same as allowing everything. */
export function isOpaque(schema: Schema): boolean {
  const keywords = Object.keys(schema).filter((each) => each !== 'x-leveret-optional');
  return keywords.join() === 'x-leveret-unchecked';
}

export function itemOf({ items = true, additionalItems = true }: SchemaNode, index: number): Schema {
  return Array.isArray(items) ? (items[index] ?? additionalItems) : items;
}

/** Each node once. A node may be changed before those inside it are found. */
export function* nodesOf(
  schema: Schema,
  follow: (node: SchemaNode) => Schema | undefined = () => undefined,
): Iterable<SchemaNode> {
  const found = new Set([schema]);
  for (const node of found) {
    if (typeof node === 'boolean') continue;
    yield node;
    const { allOf, anyOf, oneOf, not, items, additionalItems, additionalProperties, propertyNames } = node;
    const tables = [node.properties, node.definitions, node.$defs].flatMap((each) => Object.values(each ?? {}));
    const inner = [
      allOf,
      anyOf,
      oneOf,
      not,
      items,
      additionalItems,
      additionalProperties,
      propertyNames,
      tables,
      follow(node),
    ];
    for (const each of inner.flat()) if (each !== undefined) found.add(each);
  }
}

/** What the `$ref` of each node that has been read points to. */
export const targets = new WeakMap<SchemaNode, Schema>();
