import { availableParallelism } from 'node:os';
import { defaultExclude, defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';
import { LongestFirst } from './test/support/longest-first.js';
import { FILES_LEFT_OUT } from './test/support/memory-exceptions.js';

const filesIn = (folders: string[]) => folders.map((folder) => `test/${folder}/**/*.test.ts`);

const project = (name: string, folders: string[], test?: TestProjectInlineConfiguration['test']) => ({
  extends: true as const,
  test: { name, include: filesIn(folders), ...test },
});

const slow = { testTimeout: 180_000, hookTimeout: 180_000 };

// Each starts once, however many projects name it.
const sharedBroker = 'test/support/global-setup.ts';
const packedInstall = 'test/package/global-setup.ts';

const behaviour = [
  'application',
  'bodies',
  'config/broker',
  'connection',
  'context',
  'contracts',
  'decorators',
  'delay',
  'examples',
  'interop',
  'listener',
  'nestjs',
  'order',
  'otel',
  'partitions',
  'policies',
  'producer-batches',
  'recovery',
  'requests',
  'stopping',
  'streams',
  'template',
  'testing',
  'topology',
];

// These need no broker, although the other tests in their folders do.
const brokerless = [
  ...filesIn(['listener/rules', 'testing/memory-broker']),
  'test/application/describe.test.ts',
  'test/connection/publish-frames.test.ts',
  'test/contracts/{comparison,comparison-property,sample-values,surroundings,unread-fields-property}.test.ts',
  'test/template/return-matching.test.ts',
];

const inMemory = {
  url: '',
  managementUrl: '',
  version: `${process.env.LEVERET_MEMORY_VERSION ?? '4.3'}.5`,
  isInMemory: true,
};

export default defineConfig({
  test: {
    // Node loads the build itself, as it does for a user.
    server: { deps: { external: [/\/packages\/[^/]+\/dist\//] } },
    // Most tests wait for a broker rather than for the processor.
    maxWorkers: availableParallelism() + 2,
    sequence: { sequencer: LongestFirst },
    testTimeout: 30_000,
    hookTimeout: 30_000,
    projects: [
      // No broker.
      project('unit', [], {
        include: [...filesIn(['repository', 'conversion', 'config/files', 'simulation']), ...brokerless],
      }),
      // The tests of `behaviour`, with a broker in memory for each.
      project('memory', behaviour, {
        exclude: [
          ...defaultExclude,
          ...brokerless,
          ...Object.values(FILES_LEFT_OUT).flatMap((files) => files.map((file) => `test/${file}`)),
        ],
        provide: { broker: inMemory },
        setupFiles: 'test/support/memory-setup.ts',
        isolate: false,
        maxConcurrency: 20,
      }),
      // One shared broker, and a vhost for each test.
      project('behaviour', behaviour, {
        exclude: [...defaultExclude, ...brokerless],
        globalSetup: sharedBroker,
        isolate: false,
      }),
      project('outbox', ['outbox', 'sagas'], {
        globalSetup: [sharedBroker, 'test/outbox/global-setup.ts'],
        isolate: false,
      }),
      project('console', ['console'], { ...slow, globalSetup: sharedBroker, isolate: false }),
      project('cli', ['cli'], {
        ...slow,
        globalSetup: [sharedBroker, packedInstall, 'test/cli/global-setup.ts'],
        isolate: false,
      }),
      project('package', ['package'], { ...slow, globalSetup: [sharedBroker, packedInstall] }),
      // These start brokers of their own.
      project('broker', ['private-broker'], slow),
      // Clusters keep the processor busy. A project with its own number of workers needs its own group.
      project('faults', ['faults'], { ...slow, maxWorkers: '100%', sequence: { groupOrder: 1 } }),
    ],
  },
});
