import { existsSync } from 'node:fs';
import { quote } from '#internal';
import { readConfigFile, type SetUp, setUpOf, UsageError } from '#operations';
import { loadModule, type OnRejection } from './load-module.js';

export interface SetUpOptions {
  readonly app?: string;
  readonly config?: string;
  readonly profile?: string;
  readonly url?: string;
  readonly managementUrl?: string;
}

export async function needSetUp(options: SetUpOptions, onRejection?: OnRejection): Promise<SetUp> {
  const setUp = await readSetUp(options, onRejection);
  if (setUp) return setUp;
  throw new UsageError('No configuration is specified. Pass --app <module> or --config <file>.');
}

/** Throws the ConfigError that `start()` would. */
export async function readSetUp(
  { app, config, profile }: SetUpOptions,
  onRejection?: OnRejection,
): Promise<SetUp | undefined> {
  if (profile !== undefined && config === undefined)
    throw new UsageError('--profile applies to a configuration file. Pass --config too.');
  if (app !== undefined) return setUpOf(await loadModule(app, onRejection));
  if (config === undefined) return undefined;
  if (!existsSync(config)) throw new UsageError(`There is no file ${quote(config)}.`);
  return readConfigFile(config, profile);
}
