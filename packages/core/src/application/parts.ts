import type { Interceptor } from '../listener/options/listener-options';
import type { Lifecycle, Parts } from './lifecycle';

/** By application, for the other entry points. */
export const partsOf = new WeakMap<object, Parts & { readonly lifecycle: Lifecycle }>();

/** Called with the events of each application that has the key among its `interceptors`. */
export const observers = new WeakMap<Interceptor, (events: Parts['runtime']['events']) => void>();
