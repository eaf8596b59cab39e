import { JsonMessageConverter, Message, type MessageConverter, type PayloadType } from 'leveret';
import type { Conversion, Reader } from './use.js';
import { within } from './within.js';

export const JSON_TYPE = 'application/json';
const PROBE_MS = 5000;
const TOO_LARGE = new Message(Buffer.from('9007199254740993'), { contentType: JSON_TYPE });

/** What stands between the bytes and the types of one operation. */
export function conversionOf({
  converter,
  postProcessors = [],
  unknownProperties,
  limits,
  encrypted,
}: Reader): Conversion {
  const isOwn = isCustom(converter);
  const bigIntegers = isOwn ? undefined : probe(() => converter && typeof converter.fromMessage(TOO_LARGE));
  const name = converter?.constructor?.name;
  return {
    converter: isOwn
      ? `a custom converter${name && name !== 'Object' ? ` (${name})` : ''}`
      : `the JSON converter${bigIntegers ? ` with bigIntegers: '${bigIntegers}'` : ''}`,
    ...((isOwn || postProcessors.length > 0) && {
      unchecked: [...(isOwn ? ['a custom converter'] : []), ...(postProcessors.length > 0 ? ['a post-processor'] : [])],
    }),
    ...(unknownProperties === 'reject' && { rejectsUnknown: true }),
    ...(encrypted && { encrypted }),
    limits,
  };
}

/** A custom converter is asked to write a sample. Nothing if it fails, or if each Message brings a content type of its own. */
export function contentTypeOf(
  type: PayloadType | undefined,
  converter: MessageConverter | undefined,
  sample: () => unknown,
): string | undefined {
  if (type === Message) return undefined;
  if (type === Buffer) return 'application/octet-stream';
  if (!isCustom(converter)) return JSON_TYPE;
  return probe(() => converter!.toMessage(sample(), { headers: {} }).properties.contentType);
}

function isCustom(converter: MessageConverter | undefined): boolean {
  const methods = ['fromMessage', 'toMessage'] as const;
  return !!converter && methods.some((name) => converter[name] !== JsonMessageConverter.prototype[name]);
}

function probe<T>(work: () => T): T | undefined {
  try {
    return within(PROBE_MS, work);
  } catch {
    return undefined;
  }
}
