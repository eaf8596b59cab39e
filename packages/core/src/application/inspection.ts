import { ConnectionError } from '../support/errors';
import type { CheckedOptions } from '../model/check-options';
import { Lifecycle } from './lifecycle';
import type { ListenerSet } from './listener-set';
import type { Runtime } from './runtime';
import type { Setup } from '../model/application-model';

/** What an application is made of. */
export interface Parts {
  readonly checked: CheckedOptions;
  readonly runtime: Runtime;
  readonly setup: Setup;
  readonly listeners: ListenerSet;
}

/** Told of each application that is built. It gives what takes the place of that one's `start()`. */
type Inspector = (application: object, parts: Parts) => () => Promise<void>;

// Global, since the command may be of another copy of the package than the module that it loads.
const INSPECTOR = Symbol.for('leveret.inspector');
const shared = globalThis as { [INSPECTOR]?: Inspector };
const inspectedTemplates = new WeakSet<object>();

/** For the `leveret` command: no application that is built from now on ever connects. */
export function inspectApplications(inspector: Inspector | undefined): void {
  shared[INSPECTOR] = inspector;
}

/** Whether the template's application was built only to be read. The answer outlasts the inspector. */
export function isInspected(template: object): boolean {
  return inspectedTemplates.has(template);
}

export function lifecycleOf(application: object, parts: Parts): Lifecycle {
  const start = shared[INSPECTOR]?.(application, parts);
  return start ? new Inspected(parts, start) : new Lifecycle(parts.runtime, parts.setup, parts.listeners);
}

class Inspected extends Lifecycle {
  readonly #setup: Setup;
  readonly #start: () => Promise<void>;

  constructor({ runtime, setup, listeners }: Parts, start: () => Promise<void>) {
    super(runtime, setup, listeners);
    this.#setup = setup;
    this.#start = start;
    inspectedTemplates.add(runtime.template);
  }

  override wake(): boolean {
    return false;
  }

  override use(): Promise<void> {
    return Promise.reject(new ConnectionError('The leveret command only reads the application, and keeps it stopped.'));
  }

  override async connect(): Promise<void> {
    await this.#setup.readServices(new AbortController().signal);
  }

  override start(): Promise<void> {
    return this.#start();
  }
}
