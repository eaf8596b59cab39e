import { readFileSync } from 'node:fs';
import { toMillis } from '#internal';
import { Command, InvalidArgumentError, Option } from 'commander';
import { print, tell } from './terminal.js';

/** The commands and their options. `done` gets the exit code of the one that ran. */
export function createProgram(done: (code: number) => void): Command {
  const { version } = JSON.parse(readFileSync(require.resolve('leveret/package.json'), 'utf8')) as { version: string };
  // Only the command that runs is loaded.
  const run =
    <Args extends unknown[]>(load: () => Promise<(...args: Args) => Promise<number>>) =>
    async (...args: Args) =>
      done(await (await load())(...args));
  const program = new Command('leveret')
    .description('Checks and applies a set-up, shows queues, and lists and replays parked messages.')
    .version(version)
    .exitOverride()
    .configureOutput({ writeOut: (text) => print(text.trimEnd().split('\n')), writeErr: tell });

  withManagement(program.command('check'))
    .description('validate the set-up, and compare it with the broker')
    .option('--offline', 'ask no broker')
    .option('--against <file>', 'find breaking changes since this output of "leveret asyncapi"', filled)
    .action(run(async () => (await import('./check.js')).check));

  withPrune(program.command('plan'))
    .description('list the steps that make the broker match the set-up; exits with 3 if there are any')
    .action(run(async () => (await import('./deploy/plan.js')).plan));
  withPrune(program.command('apply'))
    .description('carry out those steps, after asking; a queue that differs is rebuilt with its messages')
    .option('-y, --yes', 'do not ask')
    .action(run(async () => (await import('./deploy/apply.js')).apply));

  withSource(program.command('topology'))
    .description("print the set-up as a Mermaid diagram, or as RabbitMQ's definitions")
    .addOption(new Option('--format <format>', 'default: mermaid').choices(['mermaid', 'definitions']))
    .addOption(new Option('--delays [longest]', 'define the delay levels too').preset('366d').argParser(duration))
    .option('--vhost <name>', "the virtual host to define them in; default: the broker URL's")
    .action(run(async () => (await import('./topology.js')).topology));

  program
    .command('asyncapi')
    .description('print what the application sends and receives, as AsyncAPI 3')
    .requiredOption('-a, --app <module>', 'a module that exports the application')
    .option('--title <text>', 'default: Messages', filled)
    .option('--api-version <text>', 'default: 1.0.0', filled)
    .action(run(async () => (await import('./asyncapi.js')).asyncapi));

  withManagement(program.command('status'))
    .description('count the messages and consumers of each queue, and show how far each stream has been read')
    .argument('[queues...]', "default: the set-up's, or all that the management API lists")
    .action(run(async () => (await import('./status.js')).status));

  withManagement(program.command('console'))
    .description('serve a web page on this machine for queues and parked messages, until Ctrl-C')
    .argument('[queues...]', "default: the set-up's, or all that the management API lists")
    .option('--port <port>', 'default: a free one', integer(0))
    .option('--allow-writes', 'let it replay, edit and delete parked messages')
    .action(run(async () => (await import('./console.js')).serve));

  const dlq = program.command('dlq').description('list, check, export, replay or purge parked messages');
  withFilters(dlq.command('list'))
    .description('count parked messages by error and show them, removing none')
    .option('--limit <count>', 'how many to show', integer(0), 20)
    .option('--scan <count>', 'how many to read and count', integer(1), 100_000)
    .action(run(async () => (await import('./dlq/list.js')).list));
  withFilters(dlq.command('check'))
    .description('count the parked messages that --app would now decode and validate, removing none')
    .option('--limit <count>', 'how many at most', integer(1))
    .action(run(async () => (await import('./dlq/check.js')).check));
  withFilters(dlq.command('export'))
    .description('print whole parked messages, one JSON object a line, removing none')
    .option('--limit <count>', 'how many at most', integer(1))
    .action(run(async () => (await import('./dlq/export.js')).exportMessages));
  withFilters(dlq.command('replay'))
    .description('send parked messages back to their queue alone, with fresh attempts')
    .option('--limit <count>', 'how many at most', integer(1))
    .option('--to <queue>', 'send them to this queue instead', filled)
    .option('--rate <per second>', 'how many a second at most', rate)
    .option('--dry-run', 'only count them')
    .action(run(async () => (await import('./dlq/replay.js')).replay));
  withFilters(dlq.command('purge'))
    .description('delete parked messages, after asking')
    .option('--limit <count>', 'how many at most', integer(1))
    .option('-y, --yes', 'do not ask')
    .action(run(async () => (await import('./dlq/purge.js')).purge));

  withSource(program.command('send'))
    .description('send one message, and wait until it is routed and confirmed')
    .argument('<exchange>', "'' for the queue that the key names")
    .argument('<key>', 'the routing key')
    .argument('<body>', 'JSON, or - for standard input')
    .option('-H, --header <name=value>', 'a text header; may be repeated', header)
    .option('--content-type <type>', 'send the body as it is, as this type')
    .option('--type-id <id>', 'its __TypeId__')
    .option('--message-id <id>', 'default: a UUID')
    .option('--priority <number>', 'from 0 to 255', integer(0))
    .option('--expiration <duration>', 'how long it may wait in a queue', duration)
    .option('--delay <duration>', 'how long it waits before it is routed', duration)
    .action(run(async () => (await import('./send.js')).send));

  program
    .command('dev')
    .description('run a private broker with the management page, until Ctrl-C')
    .option('--port <port>', 'the AMQP port; default: a free one', integer(1))
    .option('--rabbitmq <version>', 'a series or a release, such as 3.13')
    .option('--json', 'report as JSON')
    .action(run(async () => (await import('./dev.js')).dev));
  return program;
}

function withSource(command: Command): Command {
  return command
    .addOption(new Option('-a, --app <module>', 'a module that exports the application').conflicts('config'))
    .option('-c, --config <file>', 'a YAML, JSON or .properties configuration file')
    .option('--profile <names>', "the file's profiles")
    .option('-u, --url <url>', "the broker; default: the set-up's, else RABBITMQ_URL")
    .option('--json', 'report as JSON');
}

function withManagement(command: Command): Command {
  return withSource(command).option(
    '-m, --management-url <url>',
    "the broker's management API; default, without --url: RABBITMQ_MANAGEMENT_URL",
  );
}

function withPrune(command: Command): Command {
  return withManagement(command).option(
    '--prune',
    "also remove the bindings that the set-up's queues no longer declare",
  );
}

function withFilters(command: Command): Command {
  return withManagement(command)
    .argument('<queue>', "the listener's queue, or <stream>.<reader>", filled)
    .option('--from <queue>', 'a dead-letter queue of your own; default: <queue>.dlq', filled)
    .option('--unmarked', 'with --from: include messages that do not say where they failed')
    .option('--error <text>', 'only those whose error holds this text', filled)
    .option('--id <id>', 'only those with this message id', filled)
    .option('--key <pattern>', 'only those sent with this routing key; * and # match as in a topic');
}

/** An unset shell variable must not turn a filter into none. */
function filled(text: string): string {
  if (text === '') throw new InvalidArgumentError('It is empty.');
  return text;
}

function integer(min: number): (text: string) => number {
  return (text) => {
    if (!/^\d{1,15}$/.test(text) || Number(text) < min)
      throw new InvalidArgumentError(`Give a whole number from ${min}.`);
    return Number(text);
  };
}

function rate(text: string): number {
  if (!/^\d{1,9}(\.\d+)?$/.test(text) || Number(text) < 0.01)
    throw new InvalidArgumentError('Give a number from 0.01, such as 50.');
  return Number(text);
}

function duration(text: string): number {
  const millis = /^\d+$/.test(text) ? Number(text) : toMillis(text as Parameters<typeof toMillis>[0]);
  if (!(millis <= toMillis('366d')))
    throw new InvalidArgumentError('Give a duration of up to a year, like 500ms, 30s or 7d.');
  return millis;
}

function header(text: string, earlier: Record<string, string> | undefined): Record<string, string> {
  const [, name, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError('Give it as name=value.');
  return { ...earlier, [name]: value! };
}
