import { checkArguments, is, partsOf } from '#internal';
import { Broker, outboxIn, setUpOf, summarize } from '#operations';
import { ConfigError, RabbitApplication } from 'leveret';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { createHandler } from './handler.js';
import type { ConsoleOutbox } from './console-outbox.js';

export type { ConsoleOutbox };

/** The options of `createConsole()`. `Request` is the request type that your framework passes to a handler. */
export interface ConsoleOptions<Request extends IncomingMessage = IncomingMessage> {
  /** Called for every request. Return `true`, or a promise of it, to allow the request. Anything else gets a 403. */
  readonly authorize: (request: Request) => boolean | Promise<boolean>;
  /**
   * The URL of the management API, which is needed to show unacked counts and the broker's bindings.
   * Default: the application's `managementUrl`.
   */
  readonly managementUrl?: string;
  /** Adds the Outbox tab, which shows this outbox's backlog, failed messages and schedules. Default: that of the application's relay. */
  readonly outbox?: ConsoleOutbox;
  /** Whether users can replay, edit and delete parked messages, retry and discard failed outbox messages, and resume listeners. Default: false. */
  readonly allowWrites?: boolean;
}

/** A Node.js request handler. It responds to every request itself, and never throws. */
export type ConsoleHandler<Request extends IncomingMessage = IncomingMessage> = (
  request: Request,
  response: ServerResponse,
) => void;

const applicationSchema = is.code('a RabbitApplication', (value) => value instanceof RabbitApplication);
const optionsSchema = is.object<ConsoleOptions>(
  {
    authorize: is.function,
    managementUrl: is.secret,
    outbox: is.code('an Outbox', (value) => typeof (value as Partial<ConsoleOutbox> | null)?.resend === 'function'),
    allowWrites: is.boolean,
  },
  { required: ['authorize'] },
);

/**
 * Creates a request handler that serves the web console. The console shows the application's queues, listeners and parked
 * messages. You can mount the handler under any path.
 *
 * @example
 * app.use('/admin/queues', createConsole(rabbit, { authorize: (request) => isAdmin(request), allowWrites: true }));
 */
export function createConsole<Request extends IncomingMessage = IncomingMessage>(
  rabbit: RabbitApplication,
  options: ConsoleOptions<Request>,
): ConsoleHandler<Request> {
  checkArguments('createConsole()', [applicationSchema, rabbit], [optionsSchema, options]);
  const { model, runtime, lifecycle } = partsOf.get(rabbit)!;
  const { authorize, managementUrl = model.checked.options.managementUrl, outbox, allowWrites = false } = options;
  try {
    // oxlint-disable-next-line no-new -- It connects to nothing yet, and refuses a malformed URL.
    if (model.checked.endpoints.length > 0) new Broker(model.checked, managementUrl);
  } catch (cause) {
    throw new ConfigError(`createConsole(): ${(cause as Error).message}`, { cause });
  }
  const subject = {
    checked: model.checked,
    managementUrl,
    bodies: runtime.listenerContext.bodies,
    queues: [],
    allowsWrites: allowWrites,
    log: runtime.logger,
    rabbit,
    get outbox() {
      return outbox ?? outboxIn(model.plugins);
    },
    async setUp() {
      if (runtime.isInHarness)
        throw new Error('The console cannot show a RabbitHarness, because a harness has no broker.');
      // Once it runs, a listener that the options name may have been closed, which is no mistake.
      return lifecycle.state === 'started' ? summarize(model) : setUpOf(model);
    },
  };
  return createHandler(subject, (request) => authorize(request as Request));
}
