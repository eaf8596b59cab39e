import type { MessageContract } from '../contracts/contract-types';
import type { ExchangeDefinition, QueueDefinition } from '../topology/definitions';
import { annotate, type ClassOrMethodDecorator } from './metadata';

/** Declares an exchange at start. It goes on a class or a method, and stacks. */
export function Exchange(definition: ExchangeDefinition): ClassOrMethodDecorator {
  return annotate('Exchange', definition);
}

/** Declares a queue and its bindings at start. It goes on a class or a method, and stacks. */
export function Queue(definition: QueueDefinition = {}): ClassOrMethodDecorator {
  return annotate('Queue', definition);
}

/** Says that the service sends these messages. Their exchanges are declared at start, and `leveret asyncapi` lists them. */
export function Publishes(...contracts: readonly MessageContract[]): ClassOrMethodDecorator {
  return annotate('Publishes', contracts);
}
