import { checkArguments } from '../support/check';
import { aboutAnotherPayload } from './other-payloads';
import { type PayloadOf, type PayloadType, payloadTypeSchema } from './payload-type';
import { conform } from './read-payload';

/**
 * Reads plain data as a payload type, as a listener does after decoding. Rejects with a ValidationError if the data breaks the
 * type's rules. A class keeps the properties that it does not declare.
 *
 * @example
 * const order = await validatePayload(JSON.parse(row.text), Order);
 */
export async function validatePayload<Type extends PayloadType>(data: unknown, type: Type): Promise<PayloadOf<Type>> {
  checkArguments('validatePayload()', [payloadTypeSchema, type]);
  try {
    return (await conform(data, type)) as PayloadOf<Type>;
  } catch (error) {
    throw aboutAnotherPayload(error);
  }
}
