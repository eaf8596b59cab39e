import type { CheckedOptions } from '../model/check-options';
import type { ContractUse } from '../model/contract-uses';
import type { ListenerModel } from '../model/listener-model';
import type { Registry } from '../topology/registry';
import type { Parts } from './lifecycle';

/** What the `leveret` command reads of an ApplicationModel. */
export interface InspectedModel {
  readonly checked: CheckedOptions;
  readonly registry: Pick<Registry, 'all'>;
  readonly listeners: readonly Pick<ListenerModel, 'id' | 'settings' | 'plans'>[];
  readonly publishes: readonly ContractUse[];
  complete(): Promise<void>;
}

/** The command may be of another release than the application that it loads, so this shape can only gain optional parts. */
interface SharedView {
  readonly checked: CheckedOptions;
  readonly runtime: { readonly topology: Pick<InspectedModel, 'registry'> };
  readonly setup: {
    readServices(signal: AbortSignal): Promise<unknown>;
    verify(isComplete: boolean): void;
    readonly publishes?: InspectedModel['publishes'];
  };
  readonly listeners: { readonly all: InspectedModel['listeners'] };
}

/** Told of each application that is built. It gives what takes the place of that one's `start()`. */
type Inspector<View> = (application: object, view: View) => () => Promise<void>;

const INSPECTOR = Symbol.for('leveret.inspector');
const shared = globalThis as { [INSPECTOR]?: Inspector<SharedView> };

/** For the `leveret` command: no application that is built from now on ever connects. */
export function inspectApplications(inspector: Inspector<InspectedModel> | undefined): void {
  shared[INSPECTOR] = inspector && ((application, view) => inspector(application, modelBehind(view)));
}

/** If the command is reading applications, it is shown this one, and this gives what replaces its `start()`. */
export function offerToInspector(application: object, { model }: Parts): (() => Promise<void>) | undefined {
  return shared[INSPECTOR]?.(application, {
    checked: model.checked,
    runtime: { topology: model },
    setup: model,
    listeners: {
      get all() {
        return model.listeners;
      },
    },
  });
}

function modelBehind({ checked, runtime, setup, listeners }: SharedView): InspectedModel {
  return {
    checked,
    registry: runtime.topology.registry,
    get listeners() {
      return listeners.all;
    },
    publishes: setup.publishes ?? [],
    async complete() {
      await setup.readServices(new AbortController().signal);
      setup.verify(true);
    },
  };
}
