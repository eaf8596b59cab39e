import { afterAll, beforeAll, describe } from 'vitest';
import { baseTest } from '../support/index.js';
import { ClientProcess, CLIENTS, ForeignClient } from './foreign-client.js';

const testWith = (client: () => ClientProcess) =>
  baseTest.extend<{ foreign: ForeignClient }>({
    foreign: async ({ vhost }, use) => {
      const foreign = new ForeignClient(client(), vhost.url);
      await use(foreign);
      await foreign.close();
    },
  }).concurrent;

/** Defines the tests once for each foreign client, which they get as `foreign`. */
export function withEachClient(define: (test: ReturnType<typeof testWith>) => void) {
  for (const { name, packages, isInstalled, command } of CLIENTS) {
    if (!isInstalled) {
      const fix = `On Debian or Ubuntu: apt-get install ${packages}`;
      if (process.env.LEVERET_REQUIRE_INTEROP) throw new Error(`The interop tests need ${name}. ${fix}`);
      process.stderr.write(`SKIPPED: the interop tests with ${name}, which is not installed. ${fix}\n`);
    }

    describe.skipIf(!isInstalled)(`with ${name}`, () => {
      let client: ClientProcess;
      beforeAll(() => void (client = new ClientProcess(command)));
      afterAll(() => client.stop());
      define(testWith(() => client));
    });
  }
}
