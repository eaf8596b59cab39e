import { serveConsole } from '#console';
import { messageOf, until, ApplicationModel } from '#internal';
import { outboxIn, UsageError } from '#operations';
import { needBroker } from './broker.js';
import { readSetUp, type SetUpOptions } from './set-up.js';
import { Exit, interruption, print, printJson, tell } from './terminal.js';

interface ConsoleFlags extends SetUpOptions {
  readonly json?: boolean;
  readonly port?: number;
  readonly allowWrites?: boolean;
}

export async function serve(queues: string[], options: ConsoleFlags): Promise<number> {
  const { port = 0, allowWrites: allowsWrites = false } = options;
  if (port > 65_535) throw new UsageError(`Invalid --port ${port}. Expected 65535 or less.`);
  const setUp = await readSetUp(options);
  const { checked, managementUrl } = needBroker(options, setUp);
  if (!setUp && !managementUrl && queues.length === 0)
    throw new UsageError('AMQP cannot list queues. Pass queue names, or pass --app, --config or --management-url.');
  const write = (line: string) => tell(`${new Date().toISOString()} ${line.replaceAll('\n', ' ')}`);
  const log = { debug() {}, info: write, warn: write, error: write };
  // With --url, the broker is another, and the keys are still the application's.
  const bodies = ApplicationModel.bodiesOf(setUp?.checked ?? checked);
  const outbox = outboxIn(setUp?.plugins);
  const subject = { checked, bodies, outbox, managementUrl, queues, allowsWrites, log, setUp: async () => setUp };
  const server = await serveConsole(subject, port).catch((cause: unknown) => {
    throw new Error(`The console cannot listen: ${messageOf(cause)}. Pass a different --port.`, { cause });
  });
  const signal = interruption();
  if (options.json) printJson({ url: server.url });
  else print([server.url]);
  const mode = allowsWrites ? 'can replay and delete parked messages' : 'is read-only (--allow-writes enables changes)';
  tell(`Open this URL, and keep its token secret. The console ${mode}. Ctrl-C stops it.`);
  await until(() => false, [], { signal });
  await server.close();
  return Exit.ok;
}
