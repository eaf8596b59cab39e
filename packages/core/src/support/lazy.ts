/** Makes the value at its first use. Libraries are loaded this way, since many programs never need them. */
export function lazy<T extends object>(make: () => T): () => T {
  let value: T | undefined;
  return () => (value ??= make());
}
