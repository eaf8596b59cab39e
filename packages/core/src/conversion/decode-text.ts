import { TextDecoder } from 'node:util';
import type { Message } from '../message/message';
import { ConversionError } from '../support/errors';
import { quote } from '../support/text';

const UTF_8 = new TextDecoder('utf-8', { fatal: true });

/** The body as text. As in Spring, the content encoding names the charset, or else the content type's parameter. */
export function decodeText({ body, properties: { contentEncoding, contentType } }: Message): string {
  const encoding = contentEncoding === 'identity' ? undefined : contentEncoding;
  const charset = encoding || contentType?.match(/;\s*charset="?([^";\s]+)/i)?.[1] || 'UTF-8';
  try {
    return (charset === 'UTF-8' ? UTF_8 : new TextDecoder(labelOf(charset, body), { fatal: true })).decode(body);
  } catch (cause) {
    throw new ConversionError(
      `The body cannot be read as text in the charset ${quote(charset)}. Have the sender name its charset as the ` +
        'content encoding, or take the raw body with type: Buffer.',
      { cause },
    );
  }
}

/** To Java, UTF-16 is big-endian unless its first bytes say otherwise. To TextDecoder it is always little-endian. */
function labelOf(charset: string, body: Buffer): string {
  return /^utf-16$/i.test(charset) && !(body[0] === 0xff && body[1] === 0xfe) ? 'utf-16be' : charset;
}
