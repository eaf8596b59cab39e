import type { MessageContract } from '../contracts/contract-types';
import { exchangeNameOf } from '../contracts/define-message';
import { patternOf } from '../contracts/key-template';
import { checkPayloadType } from '../conversion/payload-type';
import { KEEPING_ARGUMENTS, REFUSES_WHEN_FULL } from '../delay/waiting-queues';
import { batchWarnings, checkInheritedBatch, type Handler } from '../listener/options/handlers';
import { type ListenerOptions, type ListenerTuning } from '../listener/options/listener-options';
import { mergeTuning, toSettings } from '../listener/options/listener-settings';
import { ignoredQueueOf } from '../listener/plans/helper-names';
import { plansOf } from '../listener/plans/plans';
import { Propagation } from '../message/context';
import { OptionPath } from '../support/option-path';
import { toList } from '../support/schema';
import { quote } from '../support/text';
import {
  type BindingDeclaration,
  bindingDeclarations,
  type Declarations,
  exchangeDeclarations,
  isOwnBinding,
  type Owned,
  type QueueDeclaration,
  queueDeclarations,
} from '../topology/declarations';
import type { ExchangeDefinition, QueueDefinition } from '../topology/definitions';
import { matchesKey } from '../topology/matches-key';
import { ignoredFilters } from '../topology/mistakes';
import { Registry } from '../topology/registry';
import type { ApplicationOptions } from './application-options';
import type { ContractUse } from './contract-uses';
import type { ListenerModel } from './listener-model';
import { overridesFor } from './overrides';

interface Target {
  readonly registry: Registry;
  readonly mode: Owned['mode'];
}

interface ListenerExtras extends Pick<ListenerModel, 'state' | 'keepsIgnored'> {
  /** The `@Queue`s on the listener's own method. */
  readonly ownQueues?: readonly QueueDefinition[];
  /** Gets the options once all their layers are merged. */
  readonly adjust?: (tuning: ListenerTuning) => ListenerTuning;
}

/** A queue that is to receive the messages of a contract. */
interface Subscriber {
  readonly queue: string;
  readonly contract: MessageContract;
  readonly place: OptionPath;
  readonly listener: { readonly bindings: BindingDeclaration[]; readonly warnings: string[] } | undefined;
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
  readonly #subscribers: Subscriber[] = [];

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
    if (definition.name !== undefined)
      return void this.#add(queueDeclarations(definition, place, this.#target.mode), place);
    place.report("nothing could refer to a queue with no name. Name it, or use this definition as a listener's queue.");
  }

  addPublishes(contract: MessageContract, place: OptionPath): void {
    this.#addContract(contract, place);
    this.publishes.push({ contract, owner: place.toString() });
  }

  /** Has the messages of a contract routed to a queue. The default exchange reaches every queue with no binding. */
  bind(queue: string, contract: MessageContract, place: OptionPath, listener?: Subscriber['listener']): void {
    this.#addContract(contract, place);
    if (exchangeNameOf(contract) !== '') this.#subscribers.push({ queue, contract, place, listener });
  }

  /**
   * Call it once everything is added. A contract binds only a queue that has no bindings of its own to that exchange,
   * which would otherwise be widened by the contract's wildcard. Those may be defined after the listener.
   */
  finish(): void {
    const own = [...this.#whole.bindings, ...this.#overridingBindings].filter(isOwnBinding);
    for (const { queue, contract, place, listener } of this.#subscribers.splice(0)) {
      const definition = { exchange: exchangeNameOf(contract), key: patternOf(contract.key) };
      const [implied] = bindingDeclarations(definition, 'queue', queue, place, this.#target.mode) as [
        BindingDeclaration,
      ];
      const keys = own.filter((each) => haveSameEnds(each, implied)).map(({ key }) => key);
      if (keys.length === 0 && this.#isReachedIndirectly(implied, own)) continue;
      if (keys.length > 0) {
        // Fanout and headers exchanges are bound with no key.
        if (!keys.some((key) => key === '' || matchesKey(key, implied.key, '*')))
          listener?.warnings.push(
            `the queue ${quote(queue)} has its own bindings to ${quote(implied.source)}, and none matches the key ` +
              `${quote(contract.key)} of its contract. Add a binding for that key.`,
          );
        continue;
      }

      const binding = { ...implied, isOfContract: true, isOfListener: !!listener } as const;
      this.#add({ bindings: [binding] }, place);
      listener?.bindings.push(binding);
    }
  }

  /** Contracts' bindings that were there before, and that a queue's own bindings now replace. */
  get superseded(): BindingDeclaration[] {
    const own = this.added.bindings.filter(isOwnBinding);
    return this.#whole.bindings.filter((each) => each.isOfContract && own.some((other) => haveSameEnds(each, other)));
  }

  addListener(
    options: ListenerOptions,
    handlers: readonly Handler[],
    place: OptionPath,
    fallbackId: string,
    { ownQueues = [], adjust = (tuning) => tuning, state, keepsIgnored }: ListenerExtras = {},
  ): void {
    const given = toList(options.queue ?? ownQueues);
    const names = given.map((queue) => (typeof queue === 'string' ? queue : queue.name));
    const id = options.id ?? (names.length === 0 || names.includes(undefined) ? fallbackId : names.join(','));
    const { listener: defaults, listeners } = this.#options;
    const overrides = overridesFor(id, listeners);
    const wanted = toList(overrides.queue ?? given);
    if (wanted.length === 0) place.at('queue').report('this is required. Expected a name or a queue definition.');

    const bindings: BindingDeclaration[] = [];
    const warnings: string[] = [];
    const define = (definition: QueueDefinition) => this.#define(definition, place, bindings);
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
      for (const { name } of queues) this.bind(name, contract, place, { bindings, warnings });
      if (exchangeNameOf(contract) === '' && !queues.some(({ name }) => name === contract.key)) {
        place.report(
          `its message goes through the default exchange to the queue ${quote(contract.key)}, which this listener ` +
            'does not read. Listen on that queue, or give the contract a named exchange.',
        );
      }
    }
    // A listener's own rate limit must not join the shared one of the defaults.
    const inherited = (options.rateLimit ?? overrides.rateLimit) ? { ...defaults, rateLimit: undefined } : defaults;
    const tuning = adjust(mergeTuning(inherited, options, overrides));
    if (tuning.batch && !options.batch && !(overrides.handler && overrides.batch))
      checkInheritedBatch(handlers, place.at('batch'));
    if (tuning.batch) warnings.push(...batchWarnings(handlers));
    const settings = {
      ...toSettings({ id, queues, handlers: handlers.map(withEncryption) }, tuning, place),
      warnings,
      propagation: Propagation.of(this.#options.propagate),
    };
    const target = this.#target;
    const plans = (problems?: string[]) => plansOf(settings, target, problems);
    if (keepsIgnored) for (const { name } of queues) this.#addIgnoredQueue(name, place);
    this.listeners.push({
      id,
      settings,
      hasExplicitId: options.id !== undefined,
      bindings,
      plans,
      state,
      keepsIgnored,
    });
  }

  /** For a queue that joins a listener later. Gives its entry for the listener's settings. */
  addQueueOf(
    { settings, keepsIgnored }: ListenerModel,
    queue: string | QueueDefinition,
    place: OptionPath,
  ): { readonly name: string } {
    const entry = typeof queue === 'string' ? { name: queue } : this.#define(queue, place, []);
    if (settings.queues.some(({ name }) => name === entry.name))
      place.report(`the listener already consumes ${quote(entry.name)}.`);
    for (const { contract } of settings.handlers)
      if (contract) this.bind(entry.name, contract, place, { bindings: [], warnings: [] });
    if (keepsIgnored) this.#addIgnoredQueue(entry.name, place);
    return entry;
  }

  /** The mistakes that show only in the whole. */
  get problems(): string[] {
    return [...this.#whole.deadLetterLoops(), ...ignoredFilters(this.#whole.bindings, this.#whole)];
  }

  #define(definition: QueueDefinition, place: OptionPath, bindings: BindingDeclaration[]): QueueDeclaration {
    const declarations = this.#add(ofListener(queueDeclarations(definition, place, this.#target.mode)), place);
    bindings.push(...declarations.bindings);
    return declarations.queues[0]!;
  }

  /** Like a parking queue, it is used as it is if it exists. */
  #addIgnoredQueue(queue: string, place: OptionPath): void {
    const name = ignoredQueueOf(queue);
    if (this.#whole.queues.has(name) || this.#whole.queues.get(queue)?.anonymous) return;
    const mode = this.#target.mode === 'check' ? 'check' : 'if-missing';
    const lasting = { name, isHelper: true, durable: true, exclusive: false, autoDelete: false };
    const table = { ...KEEPING_ARGUMENTS, ...REFUSES_WHEN_FULL };
    this.#add({ queues: [{ ...lasting, owner: place.toString(), mode, arguments: table }] }, place);
  }

  #addContract({ exchange, type, reply }: MessageContract, place: OptionPath): void {
    for (const each of [type, reply]) checkPayloadType(each);
    if (typeof exchange !== 'string') this.addExchange(exchange, place);
  }

  /** Whether the queue's own bindings lead to the exchange by way of other exchanges. */
  #isReachedIndirectly({ source, destination }: BindingDeclaration, own: readonly BindingDeclaration[]): boolean {
    const links = this.#whole.bindings.filter(({ target, definition }) => target === 'exchange' && definition);
    const reaching = new Set(own.filter((each) => each.destination === destination).map((each) => each.source));
    for (const name of reaching) for (const link of links) if (link.destination === name) reaching.add(link.source);
    return reaching.has(source);
  }

  /** A process that only sends runs no listener, but must not widen the bindings that `listeners.<id>.queue` gives one. */
  get #overridingBindings(): BindingDeclaration[] {
    const queues = Object.values(this.#options.listeners ?? {}).flatMap(({ queue }) => toList(queue));
    const place = new OptionPath('listeners');
    return queues.flatMap((queue) =>
      typeof queue === 'string' ? [] : queueDeclarations(queue, place, 'check').bindings,
    );
  }

  #add<T extends Declarations>(declarations: T, place: OptionPath): T {
    place.problems.push(...this.#whole.conflicts(declarations));
    this.#whole.add(declarations);
    this.added.add(declarations);
    return declarations;
  }
}

function withEncryption(handler: Handler): Handler {
  return handler.contract?.encrypted ? { ...handler, encrypted: true } : handler;
}

function ofListener({ queues, bindings, retired }: ReturnType<typeof queueDeclarations>) {
  const mark = <T>(each: T) => ({ ...each, isOfListener: true });
  return { queues: queues.map(mark), bindings: bindings.map(mark), retired: retired.map(mark) };
}

function haveSameEnds(a: BindingDeclaration, b: BindingDeclaration): boolean {
  return a.source === b.source && a.destination === b.destination;
}
