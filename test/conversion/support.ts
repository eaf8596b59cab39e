import { JsonMessageConverter } from '../../packages/core/src/conversion/json-message-converter';
import type { MessageConverter } from '../../packages/core/src/conversion/message-converter';
import { DEFAULT_LIMITS } from '../../packages/core/src/body/payload-limits';
import { readPayload } from '../../packages/core/src/conversion/read-payload';
import { Message } from '../../packages/core/src/message/message';

export const json = new JsonMessageConverter();

export function read(body, type?, options = {}) {
  const { converter, limits, ...properties } = { converter: json, limits: {}, ...options };
  const message = new Message(Buffer.from(body), { contentType: 'application/json', ...properties });
  return readPayload(message, type, converter, { ...DEFAULT_LIMITS, ...limits });
}

export const write = (payload, properties = {}) => json.toMessage(payload, { headers: {}, ...properties });
export const written = (payload) => write(payload).body.toString();

export const converterOf = (fromMessage): MessageConverter => ({ toMessage: write, fromMessage });

/** The name and message of what `run` throws. */
export function failure(run): string {
  try {
    run();
  } catch (error) {
    return String(error);
  }
  throw new Error('Nothing was thrown');
}
