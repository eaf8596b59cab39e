type Resource = { stop(): unknown };

// Each project loads its global set-up afresh, though all do so in one process.
const started: Map<string, Promise<Resource>> = (globalThis[Symbol.for('leveret-tests.shared')] ??= new Map());

/** For a global set-up: starts a resource once for all projects. The teardown stops it only for the first to ask. */
export async function shared<T extends Resource>(name: string, start: () => Promise<T>) {
  const isFirst = !started.has(name);
  if (isFirst) started.set(name, start());
  const resource = (await started.get(name)) as T;
  async function teardown() {
    if (!isFirst) return;
    started.delete(name);
    await resource.stop();
  }
  return { resource, teardown };
}
