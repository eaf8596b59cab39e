import { isAscii } from 'node:buffer';
import { TextDecoder } from 'node:util';
import type { Message } from '../message/message';
import { ConversionError } from '../support/errors';
import { quote } from '../support/text';

const UTF_8 = new TextDecoder('utf-8', { fatal: true });
/** The charsets that TextDecoder reads better, and the names that iconv-lite knows but that are no charsets. */
const NOT_FOR_ICONV = /^(utf-?(7|8|16)|unicode|ucs|cesu|gb18030|iso-2022|base64|hex|binary)|mac/i;

/** Throws for bytes that are not UTF-8. */
export function decodeUtf8(body: Buffer): string {
  // That only has to be copied, which takes a fraction of the time.
  return isAscii(body) ? body.toString('latin1') : UTF_8.decode(body);
}

/** The body as text. As in Spring, the content encoding names the charset, or otherwise the content type's parameter. */
export function decodeText({ body, properties: { contentEncoding, contentType } }: Message): string {
  const encoding = contentEncoding === 'identity' ? undefined : contentEncoding;
  const charset = encoding || contentType?.match(/;\s*charset="?([^";\s]+)/i)?.[1] || 'UTF-8';
  try {
    return charset === 'UTF-8' ? decodeUtf8(body) : decode(body, labelOf(charset, body));
  } catch (cause) {
    throw new ConversionError(
      `The body cannot be read as text in the charset ${quote(charset)}. Have the sender name its charset as the ` +
        'content encoding, or take the raw body with type: Buffer.',
      { cause },
    );
  }
}

/**
 * TextDecoder takes ASCII and ISO-8859-1 for windows-1252, as browsers do, on some versions of Node it takes windows-1252
 * for ISO-8859-1, and its Asian tables accept bytes that the charsets do not have. It does know more aliases.
 */
function decode(body: Buffer, label: string): string {
  if (NOT_FOR_ICONV.test(label)) return new TextDecoder(label, { fatal: true }).decode(body);
  const iconv = require('iconv-lite') as typeof import('iconv-lite');
  const text = iconv.decode(body, iconv.encodingExists(label) ? label : new TextDecoder(label).encoding);
  if (text.includes('\uFFFD')) throw new TypeError('It holds a byte that the charset does not have.');
  return text;
}

/** To Java, UTF-16 is big-endian unless its first bytes say otherwise. To TextDecoder it is always little-endian. */
function labelOf(charset: string, body: Buffer): string {
  return /^utf-16$/i.test(charset) && !(body[0] === 0xff && body[1] === 0xfe) ? 'utf-16be' : charset;
}
