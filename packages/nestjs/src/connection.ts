import {
  checkArguments,
  classNameOf,
  is,
  listenersOf,
  LONGEST_TIMER,
  namedHandlers,
  settled,
  toMillis,
} from '#internal';
import { Logger as NestLogger } from '@nestjs/common';
import { ConfigError, type Logger, RabbitApplication } from 'leveret';
import type { Provider } from './find-providers';
import type { ConnectionOptions } from './module-options';
import { standIn } from './stand-in';
import { topologyOf } from './topology-of';

const ownSchema = is.object<Pick<ConnectionOptions, 'sendOnly' | 'stopTimeout'>>({
  sendOnly: is.boolean,
  stopTimeout: is.duration(0, LONGEST_TIMER),
});

/** One `RabbitModule.forRoot()`: its application, and the steps in which Nest starts and stops it. */
export class Connection {
  readonly name: string | undefined;
  readonly rabbit: RabbitApplication;
  readonly #isSendOnly: boolean;
  readonly #stop: { readonly timeout: number };
  readonly #handlerClasses: readonly string[];
  #started: Promise<void> | undefined;

  constructor(name: string | undefined, given: ConnectionOptions) {
    checkArguments('RabbitModule, what useFactory gave', [is.table, given]);
    const { sendOnly = false, stopTimeout = '30s', ...options } = given;
    checkArguments('RabbitModule', [ownSchema, { sendOnly, stopTimeout }]);
    if ('name' in options) throw new ConfigError('RabbitModule: useFactory gave a name. Put it beside useFactory.');
    if ('services' in options || 'resolve' in options)
      throw new ConfigError('RabbitModule takes no services or resolve. Make each service a provider.');
    const { config } = options;
    this.name = name;
    this.#isSendOnly = sendOnly;
    this.#stop = { timeout: toMillis(stopTimeout) };
    this.#handlerClasses = [options, config ?? {}].flatMap(namedHandlers).map(({ className }) => className);
    this.rabbit = new RabbitApplication({ ...options, logger: options.logger ?? config?.logger ?? nestLogger(name) });
  }

  /** Whether some `listeners.<id>.handler` names the class of this service. */
  hasHandlerIn(service: object): boolean {
    return this.#handlerClasses.length > 0 && this.#handlerClasses.includes(classNameOf(service));
  }

  add({ service, resolve }: Provider): void {
    if (this.#isSendOnly) this.rabbit.register(...topologyOf(service));
    else this.rabbit.register(resolve ? standIn(service, resolve) : service);
  }

  async consume(): Promise<void> {
    if (!this.#isSendOnly) await (this.#started = this.rabbit.start());
  }

  /** Stops the listeners and stays connected: HTTP requests and closing hooks may still send. */
  async drain(): Promise<void> {
    // A start that is under way would launch its listeners after they were stopped.
    if (this.#started) await settled(this.#started, this.#stop);
    await Promise.all(listenersOf.get(this.rabbit)!.all.map((listener) => listener.stop(this.#stop)));
  }

  close(): Promise<void> {
    return this.rabbit.stop(this.#stop);
  }
}

function nestLogger(name: string | undefined): Logger {
  const logger = new NestLogger(name === undefined ? 'Leveret' : `Leveret:${name}`);
  return {
    debug: (line) => logger.debug(line),
    info: (line) => logger.log(line),
    warn: (line) => logger.warn(line),
    error: (line) => logger.error(line),
  };
}
