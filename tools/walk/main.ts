import { createRequire } from 'node:module';
import { join } from 'node:path';
import { integer, log, readFlags } from '../chaos/command.js';
import { releaseFolder } from '../support/release.js';
import { within } from './deadline.js';
import { outboxScenarioOf, simplerOutboxScenarios } from './outbox/scenario.js';
import type { OutboxLibrary } from './outbox/stage.js';
import { walkOnBroker } from './real-venue.js';
import { forRelease, scenarioOf, simplifications } from './scenario.js';
import { runSeeds } from './seeds.js';
import type { Library } from './service.js';
import { BrokerHost } from './shared-broker.js';

const flags = readFlags(
  'npm run chaos:walk -- [--seed 1] [--count 1] [--parallel 8] [--seconds 600] [--release] [--streams | --outbox] [--verbose]',
  {
    count: { type: 'string', default: '1' },
    parallel: { type: 'string' },
    outbox: { type: 'boolean' },
    release: { type: 'boolean' },
    streams: { type: 'boolean' },
    verbose: { type: 'boolean' },
  },
  (values) => {
    return {
      count: integer(values, 'count', 1, 100_000),
      // Each walk with an outbox has a database server to itself.
      parallel: integer({ parallel: 'outbox' in values ? 4 : 8, ...values }, 'parallel', 1, 64),
      isOutbox: 'outbox' in values,
      isRelease: 'release' in values,
      streamShare: 'streams' in values ? 100 : undefined,
      isVerbose: 'verbose' in values,
    };
  },
);

const load = createRequire(flags.isRelease ? join(await releaseFolder(), 'package.json') : import.meta.url);
const host = await BrokerHost.start();
log(`RabbitMQ ${host.broker.version}, ${flags.isRelease ? 'the release' : 'the working tree'}`);

const hasPassed = await (flags.isOutbox ? walkOutboxes() : walkListeners());
await within("the broker's stop", 60_000, host.broker.stop());
process.exit(hasPassed ? 0 : 1);

function walkListeners(): Promise<boolean> {
  const library = load('leveret') as Library;
  return runSeeds(flags, {
    scenarioOf(seed) {
      const scenario = scenarioOf(seed, flags.streamShare);
      return flags.isRelease ? forRelease(scenario) : scenario;
    },
    simplifications,
    walk: (scenario) => walkOnBroker(scenario, library, host),
    where: ({ stream }) => (stream ? ` on a stream (${stream})` : ''),
  });
}

async function walkOutboxes(): Promise<boolean> {
  // Only now, since these load the database libraries.
  const [{ DatabaseHost }, { walkOutbox }] = await Promise.all([
    import('./outbox/databases.js'),
    import('./outbox/walk.js'),
  ]);
  const library = {
    core: load('leveret') as OutboxLibrary['core'],
    outbox: load('leveret/outbox') as OutboxLibrary['outbox'],
    sagas: flags.isRelease ? undefined : (load('leveret/sagas') as OutboxLibrary['sagas']),
    // Leveret 0.2 has no such option.
    storeOptions: flags.isRelease ? {} : { timeout: '2s' },
  };
  const databases = new DatabaseHost();
  return runSeeds(flags, {
    scenarioOf: outboxScenarioOf,
    simplifications: simplerOutboxScenarios,
    walk: (scenario) => walkOutbox(scenario, library, host, databases),
    where: (scenario) => ` with ${scenario.library} on ${scenario.database}`,
  }).finally(() => databases.stop());
}
