import { checkArguments, is, HarnessApplication, partsOf, ServiceInfo, settled, toMillis } from '#internal';
import { Logger as NestLogger } from '@nestjs/common';
import { ConfigError, type Logger, RabbitApplication } from 'leveret';
import type { RabbitHarness } from 'leveret/testing';
import { Enhancers } from './enhancers';
import type { Provider } from './find-providers';
import { loadHarness } from './load-harness';
import type { RabbitModuleFactoryOptions } from './module-options';

const ownSchema = is.object<Pick<RabbitModuleFactoryOptions, 'enhancers' | 'sendOnly' | 'stopTimeout'>>({
  enhancers: is.choice(true, false, 'global'),
  sendOnly: is.boolean,
  stopTimeout: is.duration(0),
});

/** One `RabbitModule.forRoot()`: its application, and the steps in which Nest starts and stops it. */
export class Connection {
  readonly name: string | undefined;
  readonly rabbit: RabbitApplication;
  /** Set under `RabbitModule.forTest()`. */
  readonly harness: RabbitHarness | undefined;
  readonly #enhancers: Enhancers;
  readonly #isSendOnly: boolean;
  readonly #stop: { readonly timeout: number };
  #started: Promise<void> | undefined;

  /** With `testOptions`, which win over the others, it runs on a harness. */
  constructor(name: string | undefined, given: RabbitModuleFactoryOptions, testOptions?: RabbitModuleFactoryOptions) {
    checkArguments('RabbitModule, the result of useFactory', [is.table, given]);
    const {
      enhancers,
      sendOnly = false,
      stopTimeout = '30s',
      ...options
    } = testOptions ? { ...given, ...testOptions } : given;
    checkArguments('RabbitModule', [ownSchema, { enhancers, sendOnly, stopTimeout }]);
    if ('name' in options)
      throw new ConfigError('RabbitModule: useFactory returned a name. Set name next to useFactory instead.');
    if ('services' in options || 'resolve' in options)
      throw new ConfigError(
        'RabbitModule does not accept the options services and resolve. Make each service a provider.',
      );
    const { config } = options;
    this.name = name;
    this.#isSendOnly = sendOnly;
    this.#stop = { timeout: toMillis(stopTimeout) };
    const all = { ...options, logger: options.logger ?? config?.logger ?? nestLogger(name) };
    this.harness = testOptions && new (loadHarness())(all);
    this.rabbit = this.harness ? HarnessApplication.byTemplate.get(this.harness.template)! : new RabbitApplication(all);
    this.#parts.model.methodWrapper = this.#enhancers = new Enhancers(enhancers, this.#parts.runtime.logger);
  }

  /** Whether some `listeners.<id>.handler` names the class of this service. */
  hasHandlerIn(service: object): boolean {
    return this.#parts.model.namesHandlerIn(service);
  }

  /** Before it connects. */
  register(providers: readonly Provider[]): void {
    this.rabbit.register(...this.#servicesOf(providers));
  }

  /** After it has connected. Adds all of them or none, and resolves to a function that removes them again. */
  async add(providers: readonly Provider[]): Promise<() => Promise<void>> {
    return (await this.#parts.addServices(this.#servicesOf(providers))).remove;
  }

  async consume(): Promise<void> {
    await (this.#started = this.#isSendOnly ? this.#parts.lifecycle.startPlugins() : this.rabbit.start());
  }

  /** Stops the listeners and the plugins, and stays connected: HTTP requests and closing hooks may still send. */
  async drain(): Promise<void> {
    const deadline = performance.now() + this.#stop.timeout;
    // A start that is under way would launch its listeners after they were stopped.
    if (this.#started) await settled(this.#started, this.#stop);
    await Promise.all(this.#parts.listeners.all.map((listener) => listener.stop(this.#stop)));
    // An outbox's relay, say, needs the database, which its own module closes in a later hook.
    await this.#parts.plugins.stopStarted(() => deadline - performance.now());
  }

  close(): Promise<void> {
    return this.rabbit.stop(this.#stop);
  }

  #servicesOf(providers: readonly Provider[]): object[] {
    return providers.flatMap((provider) =>
      this.#isSendOnly ? new ServiceInfo(provider.service).topologyOnly() : [this.#enhancers.add(provider)],
    );
  }

  get #parts() {
    return partsOf.get(this.rabbit)!;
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
