import type { ApplicationModel } from '../model/application-model';

/** Told of each application that is built. It gives what takes the place of that one's `start()`. */
type Inspector = (application: object, model: ApplicationModel) => () => Promise<void>;

/** On `globalThis`, since a bundled application has its own copy of Leveret. */
const INSPECTOR = Symbol.for('leveret.inspector');
const shared = globalThis as { [INSPECTOR]?: Inspector };

/** For the `leveret` command: no application that is built from now on ever connects. */
export function inspectApplications(inspector: Inspector | undefined): void {
  shared[INSPECTOR] = inspector;
}

/** If the command is reading applications, it is shown this one, and this gives what replaces its `start()`. */
export function offerToInspector(application: object, model: ApplicationModel): (() => Promise<void>) | undefined {
  return shared[INSPECTOR]?.(application, model);
}
