import { createHash } from 'node:crypto';
import type { WireMessage } from '../../message/wire';

/** What a message is recognised by when it comes back. AMQP has nothing that is unique. */
export function identify({ properties, content }: WireMessage): string {
  return properties.messageId ?? createHash('sha256').update(content).digest('base64');
}
