import { existsSync } from 'node:fs';
import {
  type CheckedOptions,
  checkOptions,
  ignore,
  ListenerSet,
  type Parts,
  type QueuePlan,
  quote,
  Registry,
  Runtime,
  Setup,
} from '#internal';
import { ConfigError, type ListenerOptions, loadConfig } from 'leveret';
import { loadModule, type OnRejection } from './load-module.js';
import { UsageError } from './terminal.js';

export interface SourceOptions {
  readonly app?: string;
  readonly config?: string;
  readonly profile?: string;
  readonly url?: string;
  readonly managementUrl?: string;
}

export interface Listener {
  readonly id: string;
  readonly owner: string;
  readonly autoStartup: boolean;
  readonly plans: readonly QueuePlan[];
  /** The exchanges of its `@SendTo`s. */
  readonly sendsTo: readonly string[];
}

/** An application's set-up, read and found right. */
export interface Source {
  readonly checked: CheckedOptions;
  /** What the user defined. */
  readonly own: Registry;
  /** The parking queues, and the ways through the retry waits. */
  readonly helpers: Registry;
  readonly listeners: readonly Listener[];
  readonly plans: readonly QueuePlan[];
  /** What a reader should know of its limits. */
  readonly notes: readonly string[];
}

const FILE_ALONE =
  'A file has no services: listeners.<id> and handler: are not matched with them, and the queues and listeners of ' +
  'decorators are left out. Give --app for those.';

export async function needSource(options: SourceOptions, onRejection?: OnRejection): Promise<Source> {
  const source = await readSource(options, onRejection);
  if (source) return source;
  throw new UsageError('There is no set-up to read. Give --app <module> or --config <file>.');
}

/** Throws the ConfigError that `start()` would. */
export async function readSource(
  { app, config, profile }: SourceOptions,
  onRejection?: OnRejection,
): Promise<Source | undefined> {
  if (profile !== undefined && config === undefined)
    throw new UsageError('--profile is for a file. Give --config too.');
  if (app !== undefined) {
    const parts = await loadModule(app, onRejection);
    await parts.setup.readServices(new AbortController().signal);
    parts.setup.verify(true);
    return describe(parts, []);
  }
  return config === undefined ? undefined : describe(await readFile(config, profile), [FILE_ALONE]);
}

async function readFile(path: string, profiles: string | undefined): Promise<Parts> {
  if (!existsSync(path)) throw new UsageError(`There is no file ${quote(path)}.`);
  const checked = checkOptions({ config: loadConfig(path, { profiles }) });
  const use = () => Promise.resolve();
  const runtime = new Runtime({ ...checked, warnings: [] }, { wake: () => false, use });
  const listeners = new ListenerSet(runtime.listenerContext, use);
  const setup = new Setup(checked, runtime.topology, listeners);
  await setup.readServices(new AbortController().signal);
  setup.verify(false);
  // Where the file names a listener's queue, its helper queues follow without the handler.
  for (const [id, { queue }] of Object.entries(checked.options.listeners ?? {})) {
    if (queue === undefined) continue;
    runtime.topology.registry.add(setup.addListener({ id, queue } as ListenerOptions, ignore).declarations);
  }
  return { checked, runtime, setup, listeners };
}

function describe({ checked, runtime, listeners: set }: Parts, notes: string[]): Source {
  const problems: string[] = [];
  const listeners = set.all.map((container) => ({
    id: container.id,
    owner: container.settings.owner,
    autoStartup: container.settings.autoStartup !== false,
    plans: container.plans(problems),
    sendsTo: container.settings.handlers.flatMap(({ sendTo }) => sendTo?.exchange || []),
  }));
  if (problems.length > 0) throw new ConfigError(problems);
  const own = runtime.topology.registry;
  const plans = listeners.flatMap((listener) => listener.plans);
  const helpers = new Registry();
  for (const plan of plans) {
    helpers.add({ queues: plan.parking.queues?.filter(({ isHelper }) => isHelper) });
    for (const wait of plan.brokerWaits) helpers.add(plan.retryAfter(wait));
  }
  return { checked, own, helpers, listeners, plans, notes };
}
