import type { Container } from '../listener/consuming/container';
import { type ListenerOptions, listenerSchema } from '../listener/options/listener-options';
import type { Handler } from '../listener/options/handlers';
import { check } from '../support/check';
import { ConfigError } from '../support/errors';
import { OptionPath } from '../support/option-path';
import { is } from '../support/schema';
import { suggest } from '../support/suggest';
import { quote } from '../support/text';
import type { Declarations } from '../topology/declarations';
import type { Topology } from '../topology/topology';
import { serviceSchema } from './application-options';
import { Blueprint } from './blueprint';
import type { CheckedOptions } from './check-options';
import { instantiate } from './instantiate';
import type { ListenerSet } from '../application/listener-set';
import { classNameOf, namedHandlers } from './named-handlers';
import { readService } from './read-service';

/** Turns options, services and `listen()` calls into topology and listeners, and finds every mistake among them. */
export class Setup {
  readonly #checked: CheckedOptions;
  readonly #topology: Topology;
  readonly #listeners: ListenerSet;
  readonly #seen = new Set<object>();
  readonly #unread: object[];
  /** Unlike other mistakes, these may be gone at the next start. */
  #unresolved: string[] = [];
  #unnamed = 0;

  constructor(checked: CheckedOptions, topology: Topology, listeners: ListenerSet) {
    this.#checked = checked;
    this.#topology = topology;
    this.#listeners = listeners;
    const { options, place } = checked;
    this.#unread = [...(options.services ?? [])];
    const blueprint = this.#blueprint();
    options.exchanges?.forEach((exchange, index) => blueprint.addExchange(exchange, place.at('exchanges').at(index)));
    options.queues?.forEach((queue, index) => blueprint.addQueue(queue, place.at('queues').at(index)));
    topology.registry.add(blueprint.added.all());
  }

  get hasUnreadServices(): boolean {
    return this.#unread.length > 0;
  }

  register(services: readonly object[]): void {
    this.#unread.push(
      ...(check(is.list(serviceSchema), services, new OptionPath('register()', this.#checked.place.problems)) ?? []),
    );
  }

  /** Reads the services that are new, and gives what they add to the topology. Their mistakes are kept for `verify`. */
  async readServices(signal: AbortSignal): Promise<Declarations> {
    const { options, place } = this.#checked;
    const instances: object[] = [];
    const failed: object[] = [];
    const services = new OptionPath('RabbitApplication, services', (this.#unresolved = []));
    // One at a time, since resolving one may register another.
    for (let service = this.#unread.shift(); service; service = this.#unread.shift()) {
      const instance = await instantiate(service, options, signal, services);
      if (!instance) failed.push(service);
      else if (!this.#seen.has(instance)) instances.push(instance);
      if (instance) this.#seen.add(instance);
    }
    this.#unread.push(...failed);
    const blueprint = this.#blueprint();
    for (const instance of instances) readService(instance, blueprint, this.#checked);
    place.problems.push(...blueprint.problems, ...this.#listeners.clashes(blueprint.listeners));
    for (const listener of blueprint.listeners) this.#listeners.add(listener);
    const added = blueprint.added.all();
    this.#topology.registry.add(added);
    return added;
  }

  /** Throws a ConfigError with every mistake. Until all listeners are in, an id that none has is not yet one. */
  verify(isComplete: boolean): void {
    const { options, place } = this.#checked;
    const whole = place.apart();
    whole.problems.push(...place.problems, ...this.#unresolved);
    if (isComplete) {
      const classNames = [...this.#seen].map(classNameOf);
      const named = namedHandlers(options);
      for (const { id, className } of named.filter((each) => !classNames.includes(each.className))) {
        const problem = `no service is of the class ${quote(className)}. Add one to services. ${suggest(className, classNames)}`;
        whole.at('listeners').at(id).at('handler').report(problem);
      }
      // One whose handler was not found has been reported as that.
      const isReported = (id: string) =>
        named.some((each) => each.id === id) && !this.#listeners.all.some((each) => each.id === id);
      this.#listeners.checkIds(
        Object.keys(options.listeners ?? {}).filter((id) => !isReported(id)),
        whole.at('listeners'),
      );
      for (const container of this.#listeners.all) container.plans(whole.problems);
    }
    whole.throwIfWrong();
  }

  /** Adds the listener, or throws and adds nothing. Its declarations are the caller's to apply. */
  addListener(given: ListenerOptions, invoke: Handler['invoke']): { container: Container; declarations: Declarations } {
    const name =
      given?.id ??
      (typeof given?.queue === 'string' ? given.queue : (given?.queue as { name?: unknown } | undefined)?.name);
    const place = new OptionPath(typeof name === 'string' ? `listen(${quote(name)})` : 'listen()');
    const options = check(listenerSchema, given, place);
    check(is.function, invoke, place.at('handler'));
    place.throwIfWrong();
    const blueprint = this.#blueprint();
    blueprint.addListener(options!, [{ type: options!.type, invoke }], place, `listener-${++this.#unnamed}`);
    const problems = [...place.problems, ...blueprint.problems, ...this.#listeners.clashes(blueprint.listeners)];
    if (problems.length > 0) throw new ConfigError(problems);
    return { container: this.#listeners.add(blueprint.listeners[0]!), declarations: blueprint.added.all() };
  }

  #blueprint(): Blueprint {
    return new Blueprint(this.#checked.options, this.#topology.registry, this.#topology.mode);
  }
}
