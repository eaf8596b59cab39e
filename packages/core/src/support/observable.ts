interface Subscribable {
  subscribe(observer: { next(value: unknown): void; error(error: unknown): void; complete(): void }): {
    unsubscribe(): void;
  };
}

/** By the interop key that RxJS and its kin share. A `subscribe` method alone could be that of a newsletter. */
export function asObservable(value: object): Subscribable | undefined {
  const key = (Symbol as { observable?: symbol }).observable;
  const interop: unknown = Reflect.get(value, '@@observable') ?? (key && Reflect.get(value, key));
  return typeof interop === 'function' ? (interop.call(value) as Subscribable) : undefined;
}
