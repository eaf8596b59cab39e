// Compares the types of each entry point with its report in api/. With --update, writes the reports.
// Every public name needs a comment, and every type in a public signature must be exported.
import { CompilerState, Extractor, ExtractorConfig } from '@microsoft/api-extractor';
import { resolve } from 'node:path';
import { entryPoints, fail, read } from './repository.mjs';

const localBuild = process.argv.includes('--update');
const files = entryPoints.map(({ types }) => resolve(types));
// Found under node_modules, core counts as another package, and the other reports do not repeat its types.
const core = resolve('scripts/checks/node_modules/leveret/packages/core/dist');
const paths = {
  leveret: [`${core}/index.d.ts`],
  'leveret/outbox': [`${core}/../../outbox/dist/index.d.ts`],
  'leveret/sagas': [`${core}/../../sagas/dist/index.d.ts`],
  '#internal': [`${core}/internal.d.ts`],
};
const compilerOptions = {
  target: 'es2023',
  module: 'nodenext',
  types: ['node'],
  strict: true,
  skipLibCheck: true,
  paths,
};

const configs = entryPoints.map(({ name, types }) =>
  ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: resolve('package.json'),
    configObject: {
      projectFolder: resolve('.'),
      mainEntryPointFilePath: resolve(types),
      compiler: { overrideTsconfig: { compilerOptions, files } },
      newlineKind: 'lf',
      apiReport: {
        enabled: true,
        reportFileName: name.replace('/', '-'),
        reportFolder: resolve('api'),
        reportTempFolder: resolve('scripts/checks/dist'),
      },
      messages: {
        compilerMessageReporting: { default: { logLevel: 'error' } },
        extractorMessageReporting: {
          default: { logLevel: 'none' },
          'ae-forgotten-export': { logLevel: 'error', addToApiReportFile: false },
          'ae-undocumented': { logLevel: 'error', addToApiReportFile: false },
        },
        tsdocMessageReporting: { default: { logLevel: 'none' } },
      },
    },
  }),
);

const compilerState = CompilerState.create(configs[0], { additionalEntryPoints: files });
for (const config of configs) {
  const { succeeded } = Extractor.invoke(config, {
    compilerState,
    localBuild,
    messageCallback,
    printApiReportDiff: !localBuild,
  });
  if (!succeeded)
    fail(
      `${config.reportFilePath} is out of date, or has the errors above. To write it anew: npm run check:api -- --update`,
    );
  for (const line of read(config.reportTempFilePath).split('\n')) {
    if (/\bany\b/.test(line.replace(/'[^']*'|"[^"]*"|\/\/.*|^>.*/g, '')))
      fail(`${config.reportFilePath} has an any: ${line.trim()}`);
  }
}

function messageCallback(message) {
  // Its banner, and that its own TypeScript is older than ours.
  if (message.logLevel === 'info') message.handled = true;
}
