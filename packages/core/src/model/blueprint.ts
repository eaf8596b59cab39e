import type { MessageContract } from '../contracts/contract-types';
import { exchangeNameOf } from '../contracts/define-message';
import { patternOf } from '../contracts/key-template';
import { checkPayloadType } from '../conversion/payload-type';
import { batchWarning, type Handler } from '../listener/options/handlers';
import type { ListenerOptions } from '../listener/options/listener-options';
import { mergeTuning, toSettings } from '../listener/options/listener-settings';
import { plansOf } from '../listener/settling/plans';
import type { OptionPath } from '../support/option-path';
import { toList } from '../support/schema';
import { quote } from '../support/text';
import {
  type BindingDeclaration,
  bindingDeclarations,
  type Declarations,
  exchangeDeclarations,
  type Owned,
  type QueueDeclaration,
  queueDeclarations,
} from '../topology/declarations';
import type { ExchangeDefinition, QueueDefinition } from '../topology/definitions';
import { Registry } from '../topology/registry';
import type { ApplicationOptions } from './application-options';
import type { ContractUse } from './contract-uses';
import type { ListenerModel } from './listener-model';

interface Target {
  readonly registry: Registry;
  readonly mode: Owned['mode'];
}

/** Gathers checked definitions, whether from decorators, options or `listen()`, before any of them takes effect. */
export class Blueprint {
  /** What it adds. */
  readonly added = new Registry();
  readonly listeners: ListenerModel[] = [];
  readonly publishes: ContractUse[] = [];
  readonly #options: ApplicationOptions;
  readonly #target: Target;
  /** What there will be in all. */
  readonly #whole: Registry;

  constructor(options: ApplicationOptions, target: Target) {
    this.#options = options;
    this.#target = target;
    this.#whole = new Registry().add(target.registry.all());
  }

  addExchange(definition: ExchangeDefinition, place: OptionPath): void {
    this.#add(exchangeDeclarations(definition, place, this.#target.mode), place);
  }

  /** For a queue that no listener claims as its own. */
  addQueue(definition: QueueDefinition, place: OptionPath): void {
    if (definition.name !== undefined) return void this.#addQueue(definition, place);
    place.report("nothing could refer to a queue with no name. Name it, or use this definition as a listener's queue.");
  }

  addPublishes(contract: MessageContract, place: OptionPath): void {
    this.#addContract(contract, place);
    this.publishes.push({ contract, owner: place.toString() });
  }

  /** Has the messages of a contract routed to a queue. The default exchange reaches every queue with no binding. */
  bind(queue: string, contract: MessageContract, place: OptionPath): BindingDeclaration[] {
    this.#addContract(contract, place);
    const definition = { exchange: exchangeNameOf(contract), key: patternOf(contract.key) };
    if (definition.exchange === '') return [];
    return this.#add({ bindings: bindingDeclarations(definition, 'queue', queue, place, this.#target.mode) }, place)
      .bindings;
  }

  /** `ownQueues` are the `@Queue`s on the listener's own method. */
  addListener(
    options: ListenerOptions,
    handlers: readonly Handler[],
    place: OptionPath,
    fallbackId: string,
    ownQueues: readonly QueueDefinition[] = [],
  ): void {
    const given = toList(options.queue ?? ownQueues);
    const names = given.map((queue) => (typeof queue === 'string' ? queue : queue.name));
    const id = options.id ?? (names.length === 0 || names.includes(undefined) ? fallbackId : names.join(','));
    const { listener: defaults, listeners = {} } = this.#options;
    const overrides = Object.hasOwn(listeners, id) ? listeners[id] : undefined;
    const wanted = toList(overrides?.queue ?? given);
    if (wanted.length === 0) place.at('queue').report('this is required. Expected a name or a queue definition.');

    const bindings: BindingDeclaration[] = [];
    const define = (definition: QueueDefinition): QueueDeclaration => {
      const declarations = this.#addQueue(definition, place);
      bindings.push(...declarations.bindings);
      return declarations.queues[0];
    };
    const queues = wanted.map((queue) => (typeof queue === 'string' ? { name: queue } : define(queue)));
    for (const queue of ownQueues.filter((each) => !wanted.includes(each))) {
      if (queue.name === undefined) this.addQueue(queue, place);
      else define(queue);
    }
    for (const { name } of queues.filter(
      (queue, index) => queues.findIndex((other) => other.name === queue.name) < index,
    )) {
      place
        .at('queue')
        .report(`${quote(name)} is listed twice. Remove one; to run more handlers at a time, raise concurrency.`);
    }
    for (const { type, contract } of handlers) {
      checkPayloadType(type);
      if (!contract) continue;
      for (const { name } of queues) bindings.push(...this.bind(name, contract, place));
      if (exchangeNameOf(contract) === '' && !queues.some(({ name }) => name === contract.key)) {
        place.report(
          `its message goes through the default exchange to the queue ${quote(contract.key)}, which this listener ` +
            'does not read. Listen on that queue, or give the contract a named exchange.',
        );
      }
    }
    const tuning = mergeTuning(defaults, options, overrides);
    const isBeside = !!options.batch || !!(overrides?.handler && overrides.batch);
    const warning = tuning.batch && batchWarning(handlers, isBeside);
    const settings = { ...toSettings({ id, queues, handlers }, tuning, place), ...(warning && { warning }) };
    const target = this.#target;
    const plans = (problems?: string[]) => plansOf(settings, target, problems);
    this.listeners.push({ id, settings, hasExplicitId: options.id !== undefined, bindings, plans });
  }

  /** The mistakes that show only in the whole. */
  get problems(): string[] {
    return this.#whole.deadLetterLoops();
  }

  #addContract({ exchange, type, reply }: MessageContract, place: OptionPath): void {
    for (const each of [type, reply]) checkPayloadType(each);
    if (typeof exchange !== 'string') this.addExchange(exchange, place);
  }

  #addQueue(definition: QueueDefinition, place: OptionPath) {
    return this.#add(queueDeclarations(definition, place, this.#target.mode), place);
  }

  #add<T extends Declarations>(declarations: T, place: OptionPath): T {
    place.problems.push(...this.#whole.conflicts(declarations));
    this.#whole.add(declarations);
    this.added.add(declarations);
    return declarations;
  }
}
