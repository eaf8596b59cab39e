import { Message } from '../message/message';
import { messageOf } from '../support/text';
import { classSchemaOf } from './class-schema';
import { type JsonSchema, withUnchecked } from './json-schema-node';
import { isSchema, type PayloadType } from './payload-type';
import { zodOptions } from './zod-internals';

export type { JsonSchema };

const BUILT_IN = new Map<unknown, JsonSchema>([
  [undefined, {}],
  [Object, {}],
  [Message, {}],
  [Buffer, { type: 'string', format: 'binary' }],
  [String, { type: 'string' }],
  [Number, { type: 'number' }],
  [Boolean, { type: 'boolean' }],
]);

interface StandardJsonSchema {
  readonly vendor: string;
  readonly jsonSchema?: { input(options: { target: string; libraryOptions?: object }): JsonSchema };
}

interface JsonSchemaOptions {
  readonly forZod?: object;
  /** Describes a class as it is read with `unknownProperties: 'reject'`. */
  readonly rejectsUnknown?: boolean;
}

/** What may be sent for a type, in JSON Schema draft 7. What that cannot state is named in `x-leveret-unchecked`. */
export function jsonSchemaOf(
  type: PayloadType | undefined,
  { forZod = zodOptions, rejectsUnknown = false }: JsonSchemaOptions = {},
): JsonSchema {
  if (!isSchema(type)) return { ...(BUILT_IN.get(type) ?? classSchemaOf(type!, rejectsUnknown)) };
  const { vendor, jsonSchema } = type['~standard'] as StandardJsonSchema;
  if (!jsonSchema) return withUnchecked({}, `a ${vendor} schema that gives no JSON Schema`);
  try {
    const { $schema: _dialect, ...schema } = jsonSchema.input({
      target: 'draft-07',
      libraryOptions: vendor === 'zod' ? forZod : undefined,
    });
    // Only for zod is it known what was left out. The others describe the input, and drop the rules behind a transform.
    return vendor === 'zod' ? schema : withUnchecked(schema, `whatever ${vendor} leaves out of its JSON Schema`);
  } catch (error) {
    return withUnchecked({}, `a ${vendor} schema that gives no JSON Schema (${messageOf(error)})`);
  }
}
