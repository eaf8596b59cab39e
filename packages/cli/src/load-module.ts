import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { Changes, inspectApplications, type ApplicationModel, messageOf, quote, settled, until } from '#internal';
import { UsageError } from '#operations';
import { tell } from './terminal.js';

const TIMEOUT = 60_000;
const WAIT_FOR_START = 5000;

/** Told of each rejection that a module leaves unhandled, such as that of a `listen()` which it does not await. */
export type OnRejection = (text: string, error: unknown) => void;

/**
 * Finds the application in a module. A `start()` at its top level never returns, so that what follows it, such as a
 * send or an HTTP server, does not run either. Inside an exported function it returns, having done nothing.
 */
export async function loadModule(path: string, onRejection: OnRejection = tell): Promise<ApplicationModel> {
  if (!existsSync(path)) throw new UsageError(`There is no module ${quote(path)}.`);
  const built = new Map<unknown, ApplicationModel>();
  const started = new Set<ApplicationModel>();
  const changes = new Changes();
  let holdsStart = true;
  inspectApplications((application, model) => {
    built.set(application, model);
    return () => {
      started.add(model);
      changes.notify();
      return holdsStart ? new Promise(() => {}) : Promise.resolve();
    };
  });
  process.on('unhandledRejection', (error) =>
    onRejection(`${path} left a rejection unhandled: ${messageOf(error)}`, error),
  );

  const find = async (): Promise<ApplicationModel[]> => {
    const hasStarted = until(() => started.size > 0, [changes]);
    const loading = import(pathToFileURL(resolve(path)).href) as Promise<Record<string, unknown>>;
    // A module that does not await its start() is loaded a moment later.
    const loaded = await Promise.race([loading, hasStarted.then(() => setImmediate({} as Record<string, unknown>))]);
    // CommonJS's exports are the default export.
    const isModule = typeof loaded.default === 'object' && !Array.isArray(loaded.default) && !built.has(loaded.default);
    const exported = isModule ? { ...loaded, ...(loaded.default as object) } : loaded;
    const named = [...new Set(Object.values(exported))].flatMap((value) => built.get(value) ?? []);
    let main = exported.default;
    if (typeof main === 'function' && named.length === 0 && started.size === 0) {
      holdsStart = false;
      main = (main as () => unknown)();
    }
    main = await Promise.race([main, ...(holdsStart ? [hasStarted] : [])]);
    if (built.has(main)) return [built.get(main)!];
    if (named.length > 0) return named;
    // A main() that the module does not await may still be on its way.
    await settled(hasStarted, { timeout: WAIT_FOR_START });
    return [...started];
  };

  const finding = find();
  if (!(await settled(finding, { timeout: TIMEOUT }))) throw new Error(`${path} has not loaded within a minute.`);
  const found = await finding.catch((cause: unknown) => {
    throw new Error(`${path} failed to load: ${messageOf(cause)}\n${adviceFor(path, built.size > 0)}`, { cause });
  });
  // Node reports an unhandled rejection only after the current turn of the event loop.
  await setImmediate();
  if (found.some((model) => typeof model.complete !== 'function'))
    throw new UsageError(`${path} uses another version of Leveret. Run the command that is installed with it.`);
  if (found.length === 1) return found[0]!;
  throw new UsageError(
    `${path} exports ${found.length === 0 ? 'no RabbitApplication' : 'several applications'}. Make one the default ` +
      'export, or a function that returns one.',
  );
}

function adviceFor(path: string, hasApplication: boolean): string {
  if (hasApplication) return 'While the command loads a module, its application cannot send or use the broker.';
  return /\.[cm]?tsx?$/.test(path) ? 'Pass the compiled file, or set NODE_OPTIONS="--import tsx".' : '';
}
