import type { PayloadOf, PayloadType } from '../conversion/payload-type';
import { type ListenerContainer, type StopOptions, stopTimeout } from '../listener/consuming/listener-container';
import type { BatchOptions, ListenerOptions } from '../listener/options/listener-options';
import type { Handler } from '../listener/options/handlers';
import type { Delivery } from '../message/delivery';
import { ConfigError, ConnectionError } from '../support/errors';
import { suggest } from '../support/suggest';
import { show } from '../support/text';
import type { RabbitTemplate } from '../template/rabbit-template';
import { RabbitAdmin } from '../topology/rabbit-admin';
import type { RabbitApplicationOptions } from '../model/application-options';
import { checkOptions } from '../model/check-options';
import { type Health, healthOf } from './health';
import { lifecycleOf } from './inspection';
import type { Lifecycle } from './lifecycle';
import { ListenerSet, listenersOf } from './listener-set';
import { type RabbitEvents, Runtime } from './runtime';
import { Setup } from '../model/application-model';

const EVENTS: readonly (keyof RabbitEvents)[] = [
  'connected',
  'disconnected',
  'blocked',
  'unblocked',
  'confirm',
  'return',
  'retry',
  'parked',
];

/** Connects services to a broker. The constructor does not throw: `start()` tells of every mistake at once. */
export class RabbitApplication {
  /** Its first use connects, if nothing has yet. It works while `stop()` drains. */
  readonly template: RabbitTemplate;
  /** Its first use connects, if nothing has yet. It works while `stop()` drains. */
  readonly admin: RabbitAdmin;
  readonly #runtime: Runtime;
  readonly #lifecycle: Lifecycle;
  readonly #listeners: ListenerSet;
  readonly #setup: Setup;

  constructor(options: RabbitApplicationOptions = {}) {
    const checked = checkOptions(options);
    const runtime = (this.#runtime = new Runtime(checked, {
      wake: () => lifecycle.wake(),
      use: () => lifecycle.use(),
    }));
    const { topology } = runtime;
    const listeners = (this.#listeners = new ListenerSet(runtime.listenerContext, () => this.#admitListener()));
    listenersOf.set(this, listeners);
    this.#setup = new Setup(checked, topology, listeners);
    const lifecycle: Lifecycle = (this.#lifecycle = lifecycleOf(this, {
      checked,
      runtime,
      setup: this.#setup,
      listeners,
    }));
    this.admin = new RabbitAdmin({
      topology,
      connect: () => lifecycle.use(),
      isConsumed: (queue) => listeners.isConsumed(queue),
    });
    this.template = runtime.template;
  }

  /** Adds services before `start()`, so that one can be built with the template. */
  register(...services: object[]): this {
    if (this.#lifecycle.state === 'starting' || this.#lifecycle.state === 'started') {
      throw new ConfigError('register() was called after start(). Call it before, or use listen().');
    }
    this.#setup.register(services);
    return this;
  }

  /** Connects and declares the topology, and consumes nothing yet. */
  connect(): Promise<void> {
    return this.#lifecycle.connect();
  }

  /** Connects if need be, and starts the listeners. If it rejects, nothing is left open. */
  start(): Promise<void> {
    return this.#lifecycle.start();
  }

  /**
   * Takes no new messages, lets running handlers and sends finish, hands back the rest, and disconnects. Called inside
   * a handler, it does not wait for that one: the disconnect follows once it has returned.
   */
  async stop(options?: StopOptions): Promise<void> {
    await this.#lifecycle.stop(stopTimeout(options));
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.stop();
  }

  /** Adds a listener of batches. */
  listen<Type extends PayloadType | undefined = undefined>(
    options: ListenerOptions<Type> & Required<Pick<ListenerOptions, 'queue'>> & { readonly batch: BatchOptions },
    handler: (payloads: PayloadOf<Type>[], deliveries: Delivery[]) => unknown,
  ): Promise<ListenerContainer>;
  /** Adds a listener with no decorators. After `start()` it resolves once consuming; if it rejects, nothing stays. */
  listen<Type extends PayloadType | undefined = undefined>(
    options: ListenerOptions<Type> & Required<Pick<ListenerOptions, 'queue'>>,
    handler: (payload: PayloadOf<Type>, delivery: Delivery) => unknown,
  ): Promise<ListenerContainer>;
  async listen(
    options: ListenerOptions,
    handler: (payload: never, delivery: never) => unknown,
  ): Promise<ListenerContainer> {
    const lifecycle = this.#lifecycle;
    const { topology } = this.#runtime;
    if (lifecycle.state === 'connecting' || lifecycle.state === 'starting') await lifecycle.settled();
    if (lifecycle.state === 'stopping') throw new ConnectionError('The application is stopping.');
    const { container, declarations } = this.#setup.addListener(options, handler as Handler['invoke']);
    if (lifecycle.state !== 'connected' && lifecycle.state !== 'started') {
      topology.registry.add(declarations);
      return container;
    }
    const undo = topology.registry.undoFor(declarations);
    try {
      topology.registry.add(declarations);
      await topology.add(declarations);
      if (lifecycle.state === 'started' && container.settings.autoStartup !== false) await container.start();
      return container;
    } catch (error) {
      await container.close();
      undo();
      throw error;
    }
  }

  /** The listener with this id. Those of decorators are there once the application has connected. */
  listener(id: string): ListenerContainer {
    return this.#listeners.get(id);
  }

  /** How things stand now. It asks the broker nothing, so it is cheap and cannot hang. */
  health(): Health {
    const { state } = this.#lifecycle;
    const { publishing, topology } = this.#runtime;
    const listeners = this.#listeners.all.map((container) => container.health);
    const awaitsStart =
      this.#setup.hasUnreadServices ||
      this.#listeners.all.some((each) => !each.isActive && each.settings.autoStartup !== false);
    const isRunning = state === 'started' || (state === 'connected' && !awaitsStart);
    const problem = isRunning ? undefined : `The application is ${state === 'connected' ? 'not started' : state}.`;
    return healthOf({ publishing, consuming: topology }, listeners, problem);
  }

  /** Subscribes to an event, and gives the function that ends the subscription. What a subscriber throws is logged. */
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
