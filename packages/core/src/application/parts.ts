import type { ListenerContainer } from '../listener/container/listener-container';
import type { Interceptor } from '../listener/options/listener-options';
import type { Lifecycle, Parts } from './lifecycle';

/** The listeners that were added in one step. */
export interface Joined {
  readonly containers: readonly ListenerContainer[];
  /** Closes them, and forgets the topology that came with them. */
  readonly remove: () => Promise<void>;
}

interface ApplicationParts extends Parts {
  readonly lifecycle: Lifecycle;
  /** What `listen()` does, for services. */
  readonly addServices: (services: readonly object[]) => Promise<Joined>;
}

/** By application, for the other entry points. */
export const partsOf = new WeakMap<object, ApplicationParts>();

/** Called with the events of each application that has the key among its `interceptors`. */
export const observers = new WeakMap<Interceptor, (events: Parts['runtime']['events']) => void>();
