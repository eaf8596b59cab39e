import { ConfigError } from '../support/errors';
import { show } from '../support/text';
import type { PayloadClass } from './payload-type';

const TYPE_IDS = Symbol.for('leveret.typeIds');
const NONE: readonly string[] = Object.freeze([]);

/**
 * Sets the `__TypeId__` header for a class. Instances are sent with `id`. A received message may carry `id` or an
 * alias, such as the name of a Java class. A subclass inherits neither the id nor the aliases.
 */
export function MessageType(id: string, ...aliases: string[]): (target: PayloadClass, context?: unknown) => void {
  return (target) => {
    if (typeof target !== 'function') throw new ConfigError('@MessageType goes on a class, not on one of its members.');
    const ids = [id, ...aliases];
    for (const each of ids) {
      if (typeof each === 'string' && each !== '') continue;
      throw new ConfigError(`@MessageType on ${target.name} takes non-empty strings, but got ${show(each)}.`);
    }
    if (Object.hasOwn(target, TYPE_IDS)) {
      throw new ConfigError(
        `${target.name} has @MessageType twice. Pass the id and all its aliases to a single @MessageType.`,
      );
    }
    Object.defineProperty(target, TYPE_IDS, { value: Object.freeze(ids) });
  };
}

/** The id of a class and then its aliases; none for anything else. */
export function typeIdsOf(type: unknown): readonly string[] {
  return typeof type === 'function' && Object.hasOwn(type, TYPE_IDS) ? Reflect.get(type, TYPE_IDS) : NONE;
}
