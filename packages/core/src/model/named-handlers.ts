import type { ApplicationOptions } from './application-options';

/** The listeners that the options make out of a service's method, with `handler: 'Audit.record'`. */
export function namedHandlers({ listeners = {} }: ApplicationOptions) {
  return Object.entries(listeners).flatMap(([id, { handler, type }]) => {
    const [className = '', method = ''] = handler?.split('.') ?? [];
    return handler === undefined ? [] : [{ id, className, method, type }];
  });
}

export function classNameOf(service: object): string {
  return service.constructor?.name || 'an unnamed service';
}

/** Its own and its classes', found without calling a getter. */
export function methodsOf(holder: object | null): string[] {
  if (!holder || holder === Object.prototype) return [];
  const own = Object.entries(Object.getOwnPropertyDescriptors(holder))
    .filter(([name, { value }]) => typeof value === 'function' && name !== 'constructor')
    .map(([name]) => name);
  return [...own, ...methodsOf(Object.getPrototypeOf(holder) as object | null)];
}
