import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';

const project = (name: string, folders: string[], test?: TestProjectInlineConfiguration['test']) => ({
  extends: true as const,
  test: { name, include: folders.map((folder) => `test/${folder}/**/*.test.ts`), ...test },
});

const slow = { testTimeout: 180_000, hookTimeout: 180_000 };

export default defineConfig({
  test: {
    // Node loads the build itself, as it does for a user.
    server: { deps: { external: [/\/packages\/[^/]+\/dist\//] } },
    // Most tests wait for a broker rather than for the processor.
    maxWorkers: '100%',
    testTimeout: 30_000,
    hookTimeout: 30_000,
    projects: [
      // No broker.
      project('unit', ['unit', 'conversion', 'config/files']),
      // One shared broker, and a vhost for each test.
      project(
        'behaviour',
        [
          'connection',
          'topology',
          'listener',
          'template',
          'delay',
          'patterns',
          'application',
          'decorators',
          'resilience',
          'kit',
          'otel',
          'outbox',
          'properties',
          'config/broker',
          'nestjs',
          'web',
          'interop',
          'examples',
        ],
        {
          globalSetup: 'test/support/global-setup.ts',
          isolate: false,
        },
      ),
      // These start brokers of their own.
      project('faults', ['faults'], slow),
      project('broker', ['broker'], slow),
      project('cli', ['cli'], { ...slow, globalSetup: 'test/cli/global-setup.ts' }),
      project('package', ['package'], slow),
    ],
  },
});
