import type { InProcessBroker } from '../connection/in-process';
import type { MessageContract, PayloadFor, ResultFor } from '../contracts/contract-types';
import type { PayloadType } from '../conversion/payload-type';
import { type ListenerContainer, type StopOptions, stopTimeout } from '../listener/container/listener-container';
import type { BatchOptions, Interceptor, ListenerOptions } from '../listener/options/listener-options';
import type { Handler } from '../listener/options/handlers';
import { type MessageContext, withContext } from '../message/context';
import type { Delivery } from '../message/delivery';
import { ConfigError, ConnectionError } from '../support/errors';
import { suggest } from '../support/suggest';
import { senders } from '../template/senders';
import { messageOf, quote, show } from '../support/text';
import type { RabbitTemplate } from '../template/rabbit-template';
import { RabbitAdmin } from '../topology/rabbit-admin';
import type { SendInterceptor } from '../template/template-options';
import { type Addition, ApplicationModel } from '../model/application-model';
import type { BaseApplicationOptions } from '../model/application-options';
import { type ApplicationDescription, describeApplication } from '../model/description';
import type { ListenerModel } from '../model/listener-model';
import { type PluginHooks, pluginSchema } from '../model/plugin-hooks';
import { checkArguments } from '../support/check';
import { BackgroundLifecycle } from './background-lifecycle';
import { HarnessLifecycle } from './harness-lifecycle';
import { type Health, healthOf } from './health';
import { offerToInspector } from './inspection';
import { Lifecycle, type Parts } from './lifecycle';
import { ListenerSet } from './listener-set';
import { InspectedLifecycle } from './inspected-lifecycle';
import { type Joined, observers, partsOf } from './parts';
import { PluginSet } from './plugin-set';
import { type RabbitEvents, Runtime } from './runtime';
import type { Stats } from './stats';
import { type ListenerDefinition, type PluginAnnotation } from '../model/listener-definition';

// The options, a plugin and the application each mention the next, so they share a file.

/** The options of a RabbitApplication. */
export interface RabbitApplicationOptions extends BaseApplicationOptions {
  /**
   * Options from a file, as `loadConfig` returns them. Options set in code override them key by key. Exchanges and
   * queues from both are combined.
   * Default: none.
   */
  readonly config?: RabbitConfig;
  /**
   * Plugins to install. They start in this order, and the first plugin's interceptors are the outermost.
   * Default: none.
   */
  readonly plugins?: readonly Plugin[];
}

/** The result of `loadConfig`. */
export type RabbitConfig = Omit<RabbitApplicationOptions, 'config'>;

/**
 * Extends an application. A plugin can wrap handlers and sends, start and stop with the application, and contribute to
 * its health.
 */
export interface Plugin {
  /** The plugin's name in the log and in `health()`. */
  readonly name: string;
  /** Wraps the handling of each message, outside the application's own interceptors. */
  readonly interceptor?: Interceptor;
  /** Wraps each send, outside the template's own interceptors. */
  readonly sendInterceptor?: SendInterceptor;
  /** Called as soon as the plugin is added. Subscribe to events here. */
  install?(rabbit: RabbitApplication): void;
  /**
   * Makes listeners of a service that has decorators from `forPlugin()` with this plugin's name. It is called once for each
   * such service. The problems of a ConfigError that it throws are reported with the application's other mistakes.
   */
  listenersOf?(service: object, annotations: readonly PluginAnnotation[]): readonly ListenerDefinition[];
  /** Called by `start()` once connected, before the listeners start. If it throws, `start()` fails. */
  start?(): void | Promise<void>;
  /**
   * Called after the handlers have finished, while sends still work. Plugins stop in reverse order. An error that it
   * throws is logged.
   */
  stop?(): void | Promise<void>;
  /** Called by each `health()` of the application. While the plugin is `down`, the application is `down` too. */
  health?(): { status: 'up' | 'down'; reason?: string };
}

const EVENTS: readonly (keyof RabbitEvents)[] = [
  'connected',
  'disconnected',
  'blocked',
  'unblocked',
  'confirm',
  'return',
  'prepared',
  'relay',
  'retry',
  'parked',
  'settled',
  'paused',
  'resumed',
];

/**
 * Connects services to a broker. The constructor does not throw: `start()` reports all configuration mistakes together.
 */
export class RabbitApplication {
  /**
   * Sends and receives messages. Its first use connects the application, if needed. It keeps working while `stop()`
   * waits for handlers.
   */
  readonly template: RabbitTemplate;
  /**
   * Manages exchanges, queues and bindings. Its first use connects the application, if needed. It keeps working while
   * `stop()` waits for handlers.
   */
  readonly admin: RabbitAdmin;
  readonly #runtime: Runtime;
  readonly #lifecycle: Lifecycle;
  readonly #listeners: ListenerSet;
  readonly #model: ApplicationModel;
  readonly #plugins: PluginSet;

  constructor(options?: RabbitApplicationOptions);
  /** @internal For a harness: it connects to this broker, whatever its options say. */
  constructor(options: RabbitApplicationOptions, harness: InProcessBroker);
  constructor(options: RabbitApplicationOptions = {}, harness?: InProcessBroker) {
    const model = (this.#model = new ApplicationModel(options));
    const lazily = { wake: () => this.#lifecycle.wake(), use: () => this.#lifecycle.use() };
    const runtime = (this.#runtime = new Runtime(model, lazily, harness));
    const isIdle = () => this.#lifecycle.state === 'idle' || this.#lifecycle.state === 'stopped';
    const listeners = (this.#listeners = new ListenerSet(
      model,
      runtime.listenerContext,
      () => this.#admitListener(),
      isIdle,
    ));
    const parts = { model, runtime, listeners, plugins: (this.#plugins = new PluginSet(runtime, model.plugins)) };
    this.#lifecycle = harness ? new HarnessLifecycle(parts) : lifecycleOf(this, parts);
    const addServices = (services: readonly object[]) => this.#join(() => model.addServices(services));
    partsOf.set(this, { ...parts, lifecycle: this.#lifecycle, addServices });
    this.admin = new RabbitAdmin({
      topology: runtime.topology,
      connect: harness
        ? () => Promise.reject(new ConnectionError('A RabbitHarness has no broker. Use a MemoryBroker.'))
        : lazily.use,
      isConsumed: (queue) => listeners.isConsumed(queue),
      partitionsOf: (queue) => listeners.partitionsOf(queue),
    });
    this.template = runtime.template;
    const { options: checked, place } = model.checked;
    for (const interceptor of checked.interceptors ?? []) observers.get(interceptor)?.(runtime.events);
    checked.plugins?.forEach((plugin, index) => {
      try {
        this.#plugins.add(plugin, this);
      } catch (error) {
        place.at('plugins').at(index).report(installFailure(plugin, error));
      }
    });
  }

  /** The broker's nodes, as they are configured. */
  get nodes(): { readonly host: string; readonly port: number }[] {
    return this.#model.checked.endpoints.map(({ host, port }) => ({ host, port }));
  }

  /** The current values of the headers that `propagate` names. In a handler, they come from its message. */
  get context(): MessageContext {
    return this.#runtime.propagation?.current ?? {};
  }

  /**
   * Calls `work` with these values merged over the current context, and returns its result. Every message that follows
   * from it carries them. `undefined` removes a value.
   *
   * @example
   * app.use((request, _response, next) => rabbit.withContext({ tenant: request.tenant }, next));
   */
  withContext<T>(values: MessageContext, work: () => T): T {
    return withContext(this.#model.checked.options.propagate ?? [], values, work);
  }

  /** Adds a plugin and calls its `install`. Call this before `start()`. */
  use(plugin: Plugin): this {
    checkArguments('use()', [pluginSchema, plugin]);
    if (this.#lifecycle.state === 'starting' || this.#lifecycle.state === 'started' || this.#plugins.hasStarted) {
      throw new ConfigError('use() was called after start(). Call it before start(), or use the plugins option.');
    }
    try {
      this.#plugins.add(plugin, this);
    } catch (cause) {
      throw new ConfigError(`use(): ${installFailure(plugin, cause)}`, { cause });
    }
    return this;
  }

  /**
   * Describes the application's exchanges, queues and listeners, without connecting. Rejects if the configuration has a
   * mistake that can be found without a broker.
   */
  async describe(): Promise<ApplicationDescription> {
    // Once it runs, a listener that the options name may have been closed, which is no mistake.
    if (this.#lifecycle.state !== 'started') await this.#model.complete();
    return describeApplication(this.#model.registry, this.#model.listeners);
  }

  /** Adds services. Use it for a service that needs the template in its constructor. Call this before `start()`. */
  register(...services: object[]): this {
    if (this.#lifecycle.state === 'starting' || this.#lifecycle.state === 'started') {
      throw new ConfigError('register() was called after start(). Call it before start(), or use listen().');
    }
    this.#model.register(services);
    return this;
  }

  /** Connects and declares the topology, but does not start the listeners. */
  connect(): Promise<void> {
    return this.#lifecycle.connect();
  }

  /** Connects if needed, and starts the listeners. If it rejects, no connection is left open. */
  start(): Promise<void> {
    for (const container of this.#listeners.all) container.forgetStop();
    return this.#lifecycle.start();
  }

  /**
   * Stops taking messages, lets running handlers and sends finish, requeues the remaining messages, and disconnects.
   * When called inside a handler, it does not wait for that handler: the application disconnects after the handler
   * returns.
   */
  async stop(options?: StopOptions): Promise<void> {
    await this.#lifecycle.stop(stopTimeout(options));
  }

  /** Calls `stop()`, for `await using`. */
  [Symbol.asyncDispose](): Promise<void> {
    return this.stop();
  }

  /** Adds a listener whose handler receives batches. */
  listen<
    Type extends PayloadType | undefined = undefined,
    Contract extends MessageContract | undefined = MessageContract | undefined,
  >(
    options: ListenerOptions<Type, Contract> &
      Required<Pick<ListenerOptions, 'queue'>> & { readonly batch: BatchOptions },
    handler: (payloads: PayloadFor<Type, Contract>[], deliveries: Delivery[]) => unknown,
  ): Promise<ListenerContainer>;
  /**
   * Adds a listener without decorators. After `start()`, it resolves once the listener is consuming. If it rejects, the
   * listener is not added.
   */
  listen<
    Type extends PayloadType | undefined = undefined,
    Batch = undefined,
    Contract extends MessageContract | undefined = MessageContract | undefined,
  >(
    // `Batch` is without `undefined` only if the options surely have one, and then a handler of one payload is wrong.
    options: ListenerOptions<Type, Contract> &
      Required<Pick<ListenerOptions, 'queue'>> &
      ({ readonly batch: Batch } | { readonly batch?: unknown }),
    handler: undefined extends Batch
      ? (payload: PayloadFor<Type, Contract>, delivery: Delivery) => ResultFor<Contract>
      : 'with batch, the handler takes lists',
  ): Promise<ListenerContainer>;
  async listen(
    options: ListenerOptions,
    handler: (payload: never, delivery: never) => unknown,
  ): Promise<ListenerContainer> {
    const { containers } = await this.#join(() => this.#model.addListener(options, handler as Handler['invoke']));
    return containers[0]!;
  }

  /** Adds to the model, and brings the new listeners as far as the application is. If that fails, none of them stays. */
  async #join(add: () => Addition): Promise<Joined> {
    const lifecycle = this.#lifecycle;
    const { topology } = this.#runtime;
    const isBusy = lifecycle.state === 'connecting' || lifecycle.state === 'starting';
    // A plugin's start() may be the caller. The listeners are yet to be started then, and this one will be with them.
    if (isBusy && !this.#plugins.isCaller && !lifecycle.defersListeners) await lifecycle.settled();
    if (lifecycle.state === 'stopping') throw new ConnectionError('The application is stopping.');
    const { listeners, declarations, undo } = add();
    const containers = listeners.map((listener) => this.#listeners.containerOf(listener));
    const remove = async () => {
      await Promise.all(containers.map((container) => container.close()));
      undo();
    };
    if (lifecycle.state === 'idle' || lifecycle.state === 'stopped') return { containers, remove };
    const isOpen = (listener: ListenerModel) => this.#model.listeners.includes(listener);
    const launch = async () => {
      for (const listener of listeners)
        if (listener.settings.autoStartup !== false && isOpen(listener))
          await this.#listeners.containerOf(listener).startAsItIs();
    };
    if (lifecycle.defersListeners) {
      const declare = async () => {
        if (listeners.length > 0 && !listeners.some(isOpen)) return;
        await topology.add(declarations);
        // One may have been closed while that waited for the broker.
        for (const listener of listeners) if (!isOpen(listener)) await this.#listeners.forgetQueuesOf(listener);
      };
      lifecycle.defer(declare, launch);
      return { containers, remove };
    }
    try {
      await topology.add(declarations);
      if (lifecycle.state === 'started') await launch();
      return { containers, remove };
    } catch (error) {
      await remove();
      throw error;
    }
  }

  /** Returns the listener with this id. Listeners from decorators are available once the application has connected. */
  listener(id: string): ListenerContainer {
    return this.#listeners.containerOf(this.#model.listener(id));
  }

  /** Returns the current health. It does not contact the broker, so it is cheap and cannot hang. */
  health(): Health {
    const { state } = this.#lifecycle;
    const { publishing, topology } = this.#runtime;
    const listeners = this.#listeners.all.map((container) => container.health);
    const awaitsStart =
      this.#model.hasNewServices ||
      this.#listeners.all.some((each) => !each.isActive && each.settings.autoStartup !== false);
    const isRunning = state === 'started' || (state === 'connected' && !awaitsStart);
    const problem = isRunning
      ? this.#runtime.delayProblem
      : `The application is ${state === 'connected' ? 'not started' : state}.`;
    const warnings = topology.warnings.current;
    const { failure } = this.#lifecycle;
    const health = healthOf({ publishing, consuming: topology }, listeners, this.#plugins.health, problem);
    if (failure) Object.assign(health, { status: 'down', reason: failure });
    return warnings.length > 0 ? { ...health, warnings } : health;
  }

  /**
   * Returns the sends in flight and the message counts of each listener. Like `health()`, it does not contact the
   * broker.
   */
  stats(): Stats {
    return { sending: this.#runtime.buffer.stats, listeners: this.#listeners.all.map((container) => container.stats) };
  }

  /** Subscribes to an event, and returns a function that unsubscribes. An error that a subscriber throws is logged. */
  on<Name extends keyof RabbitEvents>(event: Name, subscriber: (event: RabbitEvents[Name]) => unknown): () => void {
    if (!EVENTS.includes(event))
      throw new ConfigError(`on(): there is no event ${show(event)}. ${suggest(String(event), EVENTS)}`);
    return this.#runtime.events.on(event, subscriber);
  }

  async #admitListener(): Promise<void> {
    if (this.#lifecycle.state === 'stopping') throw new ConnectionError('The application is stopping.');
    await this.#lifecycle.use();
  }
}

function lifecycleOf(application: RabbitApplication, parts: Parts): Lifecycle {
  const start = offerToInspector(application, parts.model);
  if (!start) return new (parts.model.checked.options.waitForBroker === false ? BackgroundLifecycle : Lifecycle)(parts);
  senders.get(parts.runtime.template)!.isInspected = true;
  return new InspectedLifecycle(parts, start);
}

function installFailure({ name }: PluginHooks, error: unknown): string {
  return `the plugin ${quote(name)} failed to install: ${messageOf(error)}`;
}
