import type { MessageContract } from '../contracts/contract-types';
import type { ExchangeDefinition, QueueDefinition } from '../topology/definitions';
import { annotate, type ClassOrMethodDecorator } from './metadata';

/** Declares an exchange at start. Use it on a class or a method, as many times as you need. */
export function Exchange(definition: ExchangeDefinition): ClassOrMethodDecorator {
  return annotate('Exchange', definition);
}

/** Declares a queue and its bindings at start. Use it on a class or a method, as many times as you need. */
export function Queue(definition: QueueDefinition = {}): ClassOrMethodDecorator {
  return annotate('Queue', definition);
}

/**
 * Records that the service sends these messages. Their exchanges are declared at start, and `leveret asyncapi` lists
 * the messages.
 */
export function Publishes(...contracts: readonly MessageContract[]): ClassOrMethodDecorator {
  return annotate('Publishes', contracts);
}
