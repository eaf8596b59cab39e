import { connectionFields, type ConnectionOptions } from '../connection/connection-options';
import { missingPeers } from '../conversion/peers';
import { checkRunnable, type Handler } from '../listener/options/handlers';
import { type ListenerOptions, listenerSchema } from '../listener/options/listener-options';
import { check } from '../support/check';
import { ConfigError } from '../support/errors';
import { OptionPath } from '../support/option-path';
import { is } from '../support/schema';
import { suggest } from '../support/suggest';
import { quote } from '../support/text';
import { ignore } from '../support/waiting';
import type { Declarations, Owned } from '../topology/declarations';
import { type QueueDefinition, queueSchema } from '../topology/definitions';
import { Registry } from '../topology/registry';
import { type ApplicationOptions, configSchema, serviceSchema } from './application-options';
import { blindWildcards } from './blind-wildcards';
import { Blueprint } from './blueprint';
import { type CheckedOptions, checkOptions } from './check-options';
import { contractsOf, type ContractUse, wrongExchanges } from './contract-uses';
import { instantiate } from './instantiate';
import { clashesOf, type ListenerModel } from './listener-model';
import type { MethodWrapper } from './method-handler';
import { classNameOf, namedHandlers } from './named-handlers';
import { isPattern } from './overrides';
import { readService } from './read-service';
import { type PluginHooks } from './plugin-hooks';
import { readPluginService } from './read-plugin-service';
import { missingKeys } from './missing-keys';
import { Bodies } from '../body/bodies';

/** What has been added to a model in one step. */
export interface Addition {
  readonly listeners: readonly ListenerModel[];
  readonly declarations: Declarations;
  /** Takes the new topology out again. */
  readonly undo: () => void;
}

/**
 * What an application consists of. Options, services and `listen()` calls become its topology and its listeners, and
 * every mistake among them is found here. It does no I/O.
 */
export class ApplicationModel {
  /** The options that a configuration file may hold. */
  static readonly schema = configSchema;
  readonly checked: CheckedOptions;
  /** What should exist on the broker. */
  readonly registry = new Registry();
  /** How the application's own definitions are applied. */
  readonly mode: Owned['mode'];
  /** The messages that it says it sends. */
  readonly publishes: ContractUse[] = [];
  readonly plugins = new Set<PluginHooks>();
  /** Set by an integration, before its services are read. */
  methodWrapper: MethodWrapper | undefined;
  readonly #listeners = new Set<ListenerModel>();
  readonly #services = new Set<object>();
  readonly #unread: object[];
  #reading: Promise<unknown> = Promise.resolve();
  #undeclared: Registry | undefined;
  /** Unlike other mistakes, these may be gone at the next start. */
  #unresolved: string[] = [];
  #unnamed = 0;
  /** Until then, a queue may still be defined after its listener. */
  #wasComplete = false;

  /** It does not throw: `verify` reports all mistakes together. */
  constructor(given: ApplicationOptions) {
    const { options, place } = (this.checked = checkOptions(given));
    this.mode = options.declare === false ? 'check' : 'declare';
    this.#unread = [...(options.services ?? [])];
    const blueprint = new Blueprint(options, this);
    options.exchanges?.forEach((exchange, index) => blueprint.addExchange(exchange, place.at('exchanges').at(index)));
    options.queues?.forEach((queue, index) => blueprint.addQueue(queue, place.at('queues').at(index)));
    options.publishes?.forEach((each, index) => blueprint.addPublishes(each, place.at('publishes').at(index)));
    this.#adopt(blueprint);
  }

  /** The options that say where the broker is, and how to log in. */
  static connectionOptionsOf({ options }: CheckedOptions): ConnectionOptions {
    return Object.fromEntries(Object.entries(options).filter(([name]) => Object.hasOwn(connectionFields, name)));
  }

  /** What opens the bodies of an application with these options. */
  static bodiesOf({ options }: CheckedOptions): Bodies {
    return Bodies.of(options);
  }

  get listeners(): ListenerModel[] {
    return [...this.#listeners];
  }

  /** Whether some service has not been read, or its topology has not been taken to be declared. */
  get hasNewServices(): boolean {
    return this.#unread.length > 0 || this.#undeclared !== undefined;
  }

  register(services: readonly object[]): void {
    const place = new OptionPath('register()', this.checked.place.problems);
    this.#unread.push(...(check(is.list(serviceSchema), services, place) ?? []));
  }

  /** Whether some `listeners.<id>.handler` names the class of this service. */
  namesHandlerIn(service: object): boolean {
    return namedHandlers(this.checked.options).some(({ className }) => className === classNameOf(service));
  }

  /** Reads the services that are new. Their mistakes are kept for `verify`. Calls take turns. */
  readServices(signal?: AbortSignal): Promise<void> {
    const read = this.#reading.then(() => this.#readServices(signal));
    this.#reading = read.catch(ignore);
    return read;
  }

  /** What services have added to the topology since the last call. */
  takeUndeclared(): Declarations {
    const added = this.#undeclared?.all() ?? {};
    this.#undeclared = undefined;
    return added;
  }

  /** Throws a ConfigError with every mistake. Until all listeners are in, an id that none has is not yet one. */
  verify(isComplete: boolean): void {
    const { options, place } = this.checked;
    const whole = place.apart();
    whole.problems.push(...missingPeers(), ...place.problems, ...this.#unresolved);
    if (isComplete) {
      const classNames = [...this.#services].map(classNameOf);
      const named = namedHandlers(options);
      for (const { id, className } of named.filter((each) => !classNames.includes(each.className))) {
        const problem = `no service is of the class ${quote(className)}. Add one to services. ${suggest(className, classNames)}`;
        whole.at('listeners').at(id).at('handler').report(problem);
      }
      for (const id of Object.keys(options.listeners ?? {}).filter((each) => !isPattern(each))) {
        // One whose handler was not found has been reported as that.
        const isReported = named.some((each) => each.id === id) && !this.listeners.some((each) => each.id === id);
        const problem = isReported ? undefined : this.#whyNotOne(id);
        if (problem) whole.at('listeners').at(id).report(problem);
      }
      for (const listener of this.#listeners) listener.plans(whole.problems);
      // A wrong option has been reported, and then counts as missing.
      if (place.problems.length === 0) whole.problems.push(...missingKeys(options, this.listeners, this.publishes));
      whole.problems.push(
        ...wrongExchanges([...this.publishes, ...this.listeners.flatMap(contractsOf)], this.registry),
      );
    }
    if (isComplete || this.#wasComplete)
      whole.problems.push(...this.listeners.flatMap((each) => blindWildcards(each, this.registry)));
    whole.throwIfWrong();
    this.#wasComplete ||= isComplete;
  }

  /** Reads every service, and throws the ConfigError that `start()` would. */
  async complete(): Promise<void> {
    await this.readServices();
    this.verify(true);
  }

  /** Adds the listener and its topology, or throws and adds nothing. */
  addListener(given: ListenerOptions, invoke: Handler['invoke']): Addition {
    const name =
      given?.id ??
      (typeof given?.queue === 'string' ? given.queue : (given?.queue as { name?: unknown } | undefined)?.name);
    const place = new OptionPath(typeof name === 'string' ? `listen(${quote(name)})` : 'listen()');
    const options = check(listenerSchema, given, place);
    check(is.function, invoke, place.at('handler'));
    checkRunnable(invoke, place);
    place.throwIfWrong();
    const blueprint = new Blueprint(this.checked.options, this);
    const { message: contract, type = contract?.type } = options!;
    blueprint.addListener(options!, [{ type, contract, invoke }], place, `listener-${++this.#unnamed}`);
    return this.#admit(blueprint, place);
  }

  /** Like `addListener`, for services that come after the application has read its own. */
  addServices(services: readonly object[]): Addition {
    const checked = { ...this.checked, place: this.checked.place.apart() };
    const blueprint = new Blueprint(checked.options, this);
    for (const service of services) {
      readService(service, blueprint, checked, this.methodWrapper);
      readPluginService(service, blueprint, { checked, plugins: this.plugins, methodWrapper: this.methodWrapper });
    }
    return this.#admit(blueprint, checked.place);
  }

  #admit(blueprint: Blueprint, place: OptionPath): Addition {
    blueprint.finish();
    const { listeners, publishes } = blueprint;
    const problems = [...place.problems, ...blueprint.problems, ...clashesOf(this.listeners, listeners)];
    problems.push(...wrongExchanges([...publishes, ...listeners.flatMap(contractsOf)], this.registry));
    if (this.#wasComplete)
      problems.push(
        ...listeners.flatMap((listener) => blindWildcards(listener, this.registry, blueprint.added)),
        ...missingKeys(this.checked.options, listeners, publishes),
      );
    if (problems.length > 0) throw new ConfigError(problems);
    const declarations = blueprint.added.all();
    const undo = this.registry.undoFor(declarations);
    this.#adopt(blueprint);
    return { listeners, declarations, undo };
  }

  /** Adds a queue to a listener, with its topology, or throws and adds nothing. `undo` takes both out again. */
  addQueueTo(listener: ListenerModel, given: string | QueueDefinition) {
    const place = new OptionPath(`addQueue() of the listener ${quote(listener.id)}`);
    const queue = check(is.either(is.name, queueSchema), given, place);
    place.throwIfWrong();
    const blueprint = new Blueprint(this.checked.options, this);
    const entry = blueprint.addQueueOf(listener, queue!, place);
    blueprint.finish();
    place.problems.push(...blueprint.problems);
    place.throwIfWrong();
    const declarations = blueprint.added.all();
    const undoTopology = this.registry.undoFor(declarations);
    const { queues } = listener.settings;
    const undo = () => {
      if (queues.includes(entry)) queues.splice(queues.indexOf(entry), 1);
      undoTopology();
    };
    this.#adopt(blueprint);
    queues.push(entry);
    listener.plans(place.problems);
    if (place.problems.length > 0) undo();
    place.throwIfWrong();
    return { entry, declarations, undo };
  }

  /** False if it was not there. */
  removeListener(listener: ListenerModel): boolean {
    return this.#listeners.delete(listener);
  }

  /** Throws a ConfigError unless exactly one has the id. */
  listener(id: string): ListenerModel {
    const problem = this.#whyNotOne(id);
    if (problem) throw new ConfigError(`listener(): ${problem}`);
    return this.listeners.find((listener) => listener.id === id)!;
  }

  async #readServices(signal: AbortSignal | undefined): Promise<void> {
    const { options, place } = this.checked;
    const instances: object[] = [];
    const failed: object[] = [];
    const services = new OptionPath('RabbitApplication, services');
    // One at a time, since resolving one may register another.
    for (let service = this.#unread.shift(); service; service = this.#unread.shift()) {
      const instance = await instantiate(service, options, signal, services);
      if (!instance) failed.push(service);
      else if (!this.#services.has(instance)) instances.push(instance);
      if (instance) this.#services.add(instance);
    }
    this.#unresolved = services.problems;
    this.#unread.push(...failed);
    const blueprint = new Blueprint(options, this);
    for (const instance of instances) {
      readService(instance, blueprint, this.checked, this.methodWrapper);
      readPluginService(instance, blueprint, this);
    }
    blueprint.finish();
    place.problems.push(...blueprint.problems, ...clashesOf(this.listeners, blueprint.listeners));
    this.#adopt(blueprint);
    if (instances.length > 0) (this.#undeclared ??= new Registry()).add(blueprint.added.all());
  }

  #adopt(blueprint: Blueprint): void {
    for (const listener of blueprint.listeners) this.#listeners.add(listener);
    this.publishes.push(...blueprint.publishes);
    for (const binding of blueprint.superseded) this.registry.removeBinding(binding);
    this.registry.add(blueprint.added.all());
  }

  #whyNotOne(id: string): string | undefined {
    const owners = this.listeners.filter((each) => each.id === id).map(({ settings }) => settings.owner);
    if (owners.length === 1) return undefined;
    if (owners.length > 1)
      return `the id ${quote(id)} is shared by ${owners.join(' and ')}. Give each an id of its own.`;
    return `no listener has the id ${quote(id)}. ${suggest(id, [...new Set(this.listeners.map((each) => each.id))])}`;
  }
}
