import { checkArguments, classNameOf, is, LONGEST_TIMER, messageOf, namedHandlers } from '#internal';
import { Logger as NestLogger } from '@nestjs/common';
import { ConfigError, type Logger, RabbitApplication, type StopOptions } from 'leveret';
import type { Provider } from './find-providers';
import { MessageScope } from './message-scope';
import type { ConnectionOptions } from './module-options';
import { topologyOf } from './topology-of';

const ownSchema = is.object<Pick<ConnectionOptions, 'sendOnly' | 'stopTimeout'>>({
  sendOnly: is.boolean,
  stopTimeout: is.duration(0, LONGEST_TIMER),
});

/** One `RabbitModule.forRoot()`: its application, and the steps in which Nest starts and stops it. */
export class Connection {
  readonly name: string | undefined;
  readonly rabbit: RabbitApplication;
  readonly #logger: Logger;
  readonly #isSendOnly: boolean;
  readonly #stop: StopOptions;
  readonly #handlerClasses: readonly string[];
  readonly #scope = new MessageScope();
  readonly #unread = new Map<object, object>();

  constructor(name: string | undefined, given: ConnectionOptions) {
    checkArguments('RabbitModule, what useFactory gave', [is.table, given]);
    const { sendOnly = false, stopTimeout, ...options } = given;
    checkArguments('RabbitModule', [ownSchema, { sendOnly, stopTimeout }]);
    if ('name' in options) throw new ConfigError('RabbitModule: useFactory gave a name. Put it beside useFactory.');
    if ('services' in options || 'resolve' in options)
      throw new ConfigError('RabbitModule takes no services or resolve. Make each service a provider.');
    const { config } = options;
    this.name = name;
    this.#isSendOnly = sendOnly;
    this.#stop = { timeout: stopTimeout };
    this.#logger = options.logger ?? config?.logger ?? nestLogger(name);
    this.#handlerClasses = [options, config ?? {}].flatMap(namedHandlers).map(({ className }) => className);
    this.rabbit = new RabbitApplication({
      ...options,
      logger: this.#logger,
      resolve: (key) => {
        const instance = this.#unread.get(key);
        this.#unread.delete(key);
        return instance;
      },
      interceptors: [options.interceptors ?? config?.interceptors ?? [], this.#scope.interceptor].flat(),
    });
  }

  /** Whether some `listeners.<id>.handler` names the class of this service. */
  hasHandlerIn(service: object): boolean {
    return this.#handlerClasses.length > 0 && this.#handlerClasses.includes(classNameOf(service));
  }

  add({ service, resolve }: Provider): void {
    const services = this.#isSendOnly
      ? topologyOf(service)
      : [resolve ? this.#scope.standIn(service, resolve) : service];
    for (const instance of services) {
      // As a class it goes through `resolve`, which shows when it has been read.
      const key = class {};
      this.#unread.set(key, instance);
      this.rabbit.register(key);
    }
  }

  async connect(): Promise<void> {
    await this.rabbit.connect();
    if (this.#unread.size === 0) return;
    // A factory or a constructor has used it, and an application that is connected reads no new service until start().
    await this.rabbit.stop(this.#stop);
    await this.rabbit.connect();
  }

  async consume(): Promise<void> {
    if (!this.#isSendOnly) await this.rabbit.start();
  }

  /** Stops the listeners and stays connected: HTTP requests and closing hooks may still send. */
  async drain(): Promise<void> {
    const { rabbit } = this;
    const ids = rabbit.health().listeners.map(({ id }) => id);
    if (new Set(ids).size === ids.length) {
      await Promise.all(ids.map((id) => rabbit.listener(id).stop(this.#stop)));
      return;
    }
    // Listeners that share their default id cannot be reached one by one.
    await rabbit.stop(this.#stop);
    rabbit.connect().catch((error: unknown) => this.#logger.debug?.(messageOf(error)));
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
