import { bigintsAsText, type Bodies, type ParkedMessage } from '#internal';
import { bodyTextOf } from './body-text.js';

/** How much of a body is searched and shown. */
export const TEXT_BYTES = 256 * 1024;

/** What Leveret, the broker and tracing write. Their line numbers, times and ids would match almost any number. */
const BOOKKEEPING =
  /^(x-(exception-|original-|leveret-|failed-at$|(first-|last-)?death|(delivery|acquired)-count$|stream-offset$)|retry-count$|trace(parent|state)$)/;

/** The name of the first field that holds the text, in any case. */
export async function fieldWith(
  text: string,
  { wire, message, exchange, routingKey }: ParkedMessage,
  { error, causes }: { readonly error: string; readonly causes: readonly string[] },
  bodies: Bodies,
): Promise<string | undefined> {
  const { headers = {}, messageId = '', correlationId = '' } = wire.properties;
  const body = await bodyTextOf(message, { bodies, maxBytes: TEXT_BYTES, isForSearch: true });
  const fields = [
    ['body', body.kind === 'sealed' ? '' : body.text],
    ['error', [error, ...causes].join('\n')],
    ['message id', messageId],
    ['correlation id', correlationId],
    ['exchange', exchange],
    ['routing key', routingKey],
    ...Object.entries(headers)
      .filter(([name]) => !BOOKKEEPING.test(name))
      .map(([name, value]) => [`header ${name}`, asText(value)] as const),
  ] as const;
  const needle = text.toLowerCase();
  return fields.find(([, value]) => value.toLowerCase().includes(needle))?.[0];
}

export function asText(value: unknown): string {
  return typeof value === 'string' ? value : JSON.stringify(value, bigintsAsText);
}
