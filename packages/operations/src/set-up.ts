import {
  ApplicationModel,
  type CheckedOptions,
  dryRead,
  type Handler,
  HelperQueues,
  type QueuePlan,
  Registry,
  type WireMessage,
} from '#internal';
import { ConfigError, type ListenerOptions, loadConfig, type MessageContract, type ListenerDefinition } from 'leveret';

interface Listener {
  readonly id: string;
  readonly owner: string;
  readonly autoStartup: boolean;
  readonly plans: readonly QueuePlan[];
  readonly handlers: readonly Handler[];
  /** How it decodes and validates. */
  readonly settings: Parameters<typeof dryRead>[1];
  /** What a plugin's listener stores. */
  readonly state: ListenerDefinition['state'];
  /** The exchanges of its `@SendTo`s. */
  readonly sendsTo: readonly string[];
  /** Rejects unless it would decode and validate the message. */
  read(wire: WireMessage): ReturnType<typeof dryRead>;
}

/** An application's model, read and validated, in the form that operations use. */
export interface SetUp {
  readonly checked: CheckedOptions;
  /** What the user defined. */
  readonly own: Registry;
  /** The parking queues, the routes through the retry delays, the locks, the crash logs, the shared limits, the partitions, and what the readers of streams need. */
  readonly helpers: Registry;
  readonly listeners: readonly Listener[];
  readonly plans: readonly QueuePlan[];
  /** The messages that it says it sends. */
  readonly publishes: readonly MessageContract[];
  readonly plugins: readonly { readonly name?: string }[];
  /** What `start()` would log. */
  readonly warnings: readonly string[];
  /** Whether it is a file alone, without what the code declares. */
  readonly isPartial: boolean;
  /** What a reader should know of its limits. */
  readonly notes: readonly string[];
}

const FILE_ALONE =
  'A file has no services: listeners.<id> and handler: are not matched with them, and the queues and listeners of ' +
  'decorators are left out. Pass --app to include them.';

/** Throws the ConfigError that `start()` would. */
export async function setUpOf(model: ApplicationModel): Promise<SetUp> {
  await model.complete();
  return summarize(model);
}

/** Throws the ConfigError that `start()` would, as far as a file shows without the services. */
export async function readConfigFile(path: string, profiles: string | undefined): Promise<SetUp> {
  const model = new ApplicationModel({ config: loadConfig(path, { profiles }) });
  await model.readServices();
  model.verify(false);
  // Where the file names a listener's queue, its helper queues follow without the handler.
  const { listener: defaults, listeners = {} } = model.checked.options;
  for (const [id, { queue, partitions = defaults?.partitions }] of Object.entries(listeners)) {
    // The real orderBy is in the code.
    if (queue !== undefined)
      model.addListener({ id, queue, ...(partitions && { orderBy: String }) } as ListenerOptions, () => {});
  }
  return { ...summarize(model), isPartial: true, notes: [FILE_ALONE] };
}

/** For a model that has been read and checked, as that of a running application is. */
export function summarize(model: ApplicationModel): SetUp {
  const { checked } = model;
  const problems: string[] = [];
  const listeners = model.listeners.map((listener) => ({
    id: listener.id,
    owner: listener.settings.owner,
    autoStartup: listener.settings.autoStartup !== false,
    plans: listener.plans(problems),
    handlers: listener.settings.handlers,
    settings: listener.settings,
    state: listener.state,
    sendsTo: listener.settings.handlers.flatMap(({ sendTo }) => sendTo?.exchange || []),
    read: (wire: WireMessage) => dryRead(wire, listener.settings, checked.options),
  }));
  if (problems.length > 0) throw new ConfigError(problems);
  const plans = listeners.flatMap((listener) => listener.plans);
  const helpers = new Registry();
  for (const plan of plans) {
    helpers.add({ queues: plan.parking.queues?.filter(({ isHelper }) => isHelper) });
    const ignored = model.registry.queues.get(HelperQueues.ignored(plan.name));
    if (ignored?.isHelper) helpers.add({ queues: [ignored] });
    helpers.add(plan.readerHelpers).add(plan.sharedLimit).add(plan.partitionHelpers);
    // If the name is taken or too long, the listener runs without a crash log.
    const crashLog = HelperQueues.crashLog(plan.home);
    const isTaken = (model.registry.queues.get(crashLog) ?? model.registry.exchanges.get(crashLog))?.definition;
    if (plan.crashLog && !isTaken && Buffer.byteLength(crashLog) <= 255) helpers.add(plan.crashLog);
    for (const wait of plan.brokerWaits) helpers.add(plan.retryAfter(wait));
  }
  const warnings = [
    ...checked.warnings,
    ...model.listeners.flatMap(({ settings: { owner, warnings = [] } }) => warnings.map((each) => `${owner}: ${each}`)),
    ...listeners.flatMap(({ owner, plans }) =>
      plans.flatMap((plan) => plan.warnings.map((each) => `${owner}: ${each}`)),
    ),
  ];
  // The registry of a running application also holds its helpers.
  const { exchanges, queues, bindings, retired } = model.registry.all();
  const defined = <T extends { definition?: unknown }>(all: readonly T[]) => all.filter((each) => each.definition);
  const own = new Registry().add({
    exchanges: defined(exchanges),
    queues: defined(queues),
    bindings: defined(bindings),
    retired,
  });
  const publishes = [...new Set(model.publishes.map(({ contract }) => contract))];
  return {
    plugins: [...model.plugins],
    checked,
    own,
    helpers,
    listeners,
    plans,
    publishes,
    warnings,
    isPartial: false,
    notes: [],
  };
}

/** The queues that it defines or listens to. */
export function namesIn(setUp: SetUp | undefined): string[] {
  if (!setUp) return [];
  const { own, plans } = setUp;
  const names = new Set([...own.queues.keys(), ...plans.map(({ name }) => name)]);
  return [...names].filter((name) => !own.queues.get(name)?.anonymous).sort();
}

/** A file that gives a listener no partitions does not show whether its code does. */
export function knowsPartitions({ isPartial }: SetUp, { partitions }: QueuePlan): boolean {
  return !isPartial || partitions !== undefined;
}
