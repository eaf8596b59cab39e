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
    .description('Check and apply a RabbitMQ configuration, inspect queues, and manage parked messages.')
    .version(version)
    .exitOverride()
    .configureOutput({ writeOut: (text) => print(text.trimEnd().split('\n')), writeErr: tell });

  withManagement(program.command('check'))
    .description('validate the configuration and compare it with the broker')
    .option('--offline', 'do not connect to a broker')
    .option(
      '--against <file>',
      'report breaking contract changes against this file, an earlier output of "leveret asyncapi"',
      filled,
    )
    .action(run(async () => (await import('./check.js')).check));

  withPrune(program.command('plan'))
    .description(
      'list the steps that would make the broker match the configuration; exits with code 3 if there are any',
    )
    .action(run(async () => (await import('./deploy/plan.js')).plan));
  withPrune(program.command('apply'))
    .description(
      'run the steps that "plan" lists, after confirmation; a queue that differs is rebuilt and keeps its messages',
    )
    .option('-y, --yes', 'skip the confirmation prompt')
    .action(run(async () => (await import('./deploy/apply.js')).apply));

  withSource(program.command('topology'))
    .description('print the topology as a Mermaid diagram or as a RabbitMQ definitions file')
    .addOption(
      new Option('--format <format>', 'the output format; default: mermaid').choices(['mermaid', 'definitions']),
    )
    .addOption(
      new Option('--delays [longest]', 'also define the delay levels, for delays up to this duration')
        .preset('366d')
        .argParser(duration),
    )
    .option('--vhost <name>', 'the virtual host for the definitions; default: the one in the broker URL')
    .action(run(async () => (await import('./topology.js')).topology));

  program
    .command('asyncapi')
    .description('print an AsyncAPI 3 document of the messages that the application sends and receives')
    .requiredOption('-a, --app <module>', 'the module that exports the RabbitApplication')
    .option('--title <text>', 'the title of the document; default: Messages', filled)
    .option('--api-version <text>', 'the API version in the document; default: 1.0.0', filled)
    .action(run(async () => (await import('./asyncapi.js')).asyncapi));

  withManagement(program.command('status'))
    .description('show the message and consumer counts of each queue, and the position of each stream reader')
    .argument('[queues...]', 'the queues to show; default: the configured queues, or all that the management API lists')
    .action(run(async () => (await import('./status.js')).status));

  withManagement(program.command('console'))
    .description('serve the web console for queues and parked messages on localhost, until Ctrl-C')
    .argument('[queues...]', 'the queues to show; default: the configured queues, or all that the management API lists')
    .option('--port <port>', 'the HTTP port; default: a free port', integer(0))
    .option('--allow-writes', 'allow replaying, editing and deleting parked messages')
    .action(run(async () => (await import('./console.js')).serve));

  const dlq = program.command('dlq').description('list, check, export, replay or purge parked messages');
  withFilters(dlq.command('list'))
    .description('show parked messages and count them by error, without removing them')
    .option('--limit <count>', 'the maximum number of messages to show', integer(0), 20)
    .option('--scan <count>', 'the maximum number of messages to read and count', integer(1), 100_000)
    .action(run(async () => (await import('./dlq/list.js')).list));
  withFilters(dlq.command('check'))
    .description(
      'count the parked messages that the application in --app can decode and validate, without removing them',
    )
    .option('--limit <count>', 'the maximum number of messages to check', integer(1))
    .action(run(async () => (await import('./dlq/check.js')).check));
  withFilters(dlq.command('export'))
    .description('print parked messages in full as JSON Lines, without removing them')
    .option('--limit <count>', 'the maximum number of messages to export', integer(1))
    .action(run(async () => (await import('./dlq/export.js')).exportMessages));
  withFilters(dlq.command('replay'))
    .description('send parked messages back to their queue only, and reset their attempt count')
    .option('--limit <count>', 'the maximum number of messages to replay', integer(1))
    .option('--to <queue>', 'send the messages to this queue instead', filled)
    .option('--rate <per second>', 'the maximum number of messages to replay per second', rate)
    .option('--dry-run', 'count the matching messages without replaying them')
    .option('--force', "replay although the queue's limits are not known, or a delivery limit is near")
    .action(run(async () => (await import('./dlq/replay.js')).replay));
  withFilters(dlq.command('purge'))
    .description('delete parked messages, after confirmation')
    .option('--limit <count>', 'the maximum number of messages to delete', integer(1))
    .option('-y, --yes', 'skip the confirmation prompt')
    .option('--force', 'purge although a delivery limit is near, or not known')
    .action(run(async () => (await import('./dlq/purge.js')).purge));

  const saga = program.command('saga').description("show the instances of the application's sagas");
  withApp(saga.command('list'))
    .description('list instances, starting with the one that has been idle for longest')
    .argument('[saga]', 'the name of the saga; default: all', filled)
    .addOption(
      new Option('--status <status>', 'select only instances with this status').choices([
        'waiting',
        'running',
        'ended',
      ]),
    )
    .option(
      '--idle-for <duration>',
      'select only instances for which no handler has run for this long, such as 1d',
      duration,
    )
    .option('--limit <count>', 'the maximum number of instances to show for each saga', integer(1), 50)
    .action(run(async () => (await import('./saga.js')).list));
  withApp(saga.command('show'))
    .description('show the state, timers, held messages and history of one instance')
    .argument('<saga>', 'the name of the saga', filled)
    .argument('<key>', 'the key of the instance', filled)
    .action(run(async () => (await import('./saga.js')).show));

  withSource(program.command('send'))
    .description('send one message and wait until the broker has routed and confirmed it')
    .argument('<exchange>', "the exchange, or '' to send directly to the queue named by the routing key")
    .argument('<key>', 'the routing key')
    .argument('<body>', 'the message body as JSON, or - to read it from standard input')
    .option('-H, --header <name=value>', 'add a header with a string value; can be repeated', header)
    .option('--content-type <type>', 'set the content type, and do not require the body to be JSON')
    .option('--type-id <id>', 'the value of the __TypeId__ header')
    .option('--encrypt', 'encrypt the body with the current key of the configuration')
    .option('--message-id <id>', 'the message id; default: a random UUID')
    .option('--priority <number>', 'the message priority, from 0 to 255', integer(0))
    .option(
      '--expiration <duration>',
      'how long the message can wait in a queue before it expires, such as 30s',
      duration,
    )
    .option('--delay <duration>', 'how long to delay the message before it is routed, such as 30s', duration)
    .action(run(async () => (await import('./send.js')).send));

  program
    .command('dev')
    .description('run a temporary local broker with the management UI, until Ctrl-C')
    .option('--port <port>', 'the AMQP port; default: a free port', integer(1))
    .option('--rabbitmq <version>', 'the RabbitMQ version: a series such as 3.13, or an exact release')
    .option('--json', 'print the output as JSON')
    .action(run(async () => (await import('./dev.js')).dev));
  return program;
}

function withSource(command: Command): Command {
  return command
    .addOption(new Option('-a, --app <module>', 'the module that exports the RabbitApplication').conflicts('config'))
    .option('-c, --config <file>', 'a YAML, JSON or .properties configuration file')
    .option('--profile <names>', 'the profiles to activate in the --config file, separated by commas')
    .option('-u, --url <url>', 'the broker URL; default: the configured broker, otherwise RABBITMQ_URL')
    .option('--json', 'print the output as JSON');
}

function withApp(command: Command): Command {
  return command
    .requiredOption('-a, --app <module>', 'the module that exports the RabbitApplication')
    .option('--json', 'print the output as JSON');
}

function withManagement(command: Command): Command {
  return withSource(command).option(
    '-m, --management-url <url>',
    "the URL of the broker's management API; default: RABBITMQ_MANAGEMENT_URL, unless --url is set",
  );
}

function withPrune(command: Command): Command {
  return withManagement(command).option(
    '--prune',
    'also remove the bindings of configured queues that are no longer declared',
  );
}

function withFilters(command: Command): Command {
  return withManagement(command)
    .argument(
      '<queue>',
      "the listener's queue, <stream>.<reader> for a stream reader, or leveret.delay.unmatched",
      filled,
    )
    .option('--from <queue>', 'read from this dead-letter queue; default: <queue>.dlq', filled)
    .option('--unmarked', 'with --from, include messages that do not record which queue they failed in')
    .option('--error <text>', 'select only messages whose error contains this text, ignoring case', filled)
    .option('--id <id>', 'select only messages with this message id', filled)
    .option(
      '--key <pattern>',
      'select only messages sent with this routing key; * and # are wildcards, as in a topic binding',
    );
}

/** An unset shell variable must not turn a filter off. */
function filled(text: string): string {
  if (text === '') throw new InvalidArgumentError('Expected a non-empty value.');
  return text;
}

function integer(min: number): (text: string) => number {
  return (text) => {
    if (!/^\d{1,15}$/.test(text) || Number(text) < min)
      throw new InvalidArgumentError(`Expected an integer of at least ${min}.`);
    return Number(text);
  };
}

function rate(text: string): number {
  if (!/^\d{1,9}(\.\d+)?$/.test(text) || Number(text) < 0.01)
    throw new InvalidArgumentError('Expected a number of at least 0.01, such as 50.');
  return Number(text);
}

function duration(text: string): number {
  const millis = /^\d+$/.test(text) ? Number(text) : toMillis(text as Parameters<typeof toMillis>[0]);
  if (!(millis <= toMillis('366d')))
    throw new InvalidArgumentError('Expected a duration of up to a year, such as 500ms, 30s or 7d.');
  return millis;
}

function header(text: string, earlier: Record<string, string> | undefined): Record<string, string> {
  const [, name, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError('Expected name=value.');
  return { ...earlier, [name]: value! };
}
