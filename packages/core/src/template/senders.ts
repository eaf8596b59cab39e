import type { Sender } from './sender';

/** The sender behind each template, for the outbox, which makes a message in one process and sends it in another. */
export const senders = new WeakMap<object, Sender>();
