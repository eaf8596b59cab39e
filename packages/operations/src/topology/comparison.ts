import {
  type BindingDeclaration,
  type BrokerSession,
  HelperQueues,
  type Kind,
  messageOf,
  quote,
  Registry,
} from '#internal';
import type { Broker } from '../broker.js';
import type { Management } from '../management.js';
import { effectsOn, policyFindings } from '../policies/policy-findings.js';
import { policyTargetsOf } from '../policies/policy-targets.js';
import { recordQueueNamed } from '../record-queues.js';
import { knowsPartitions, namesIn, type SetUp } from '../set-up.js';
import { streamChange } from '../streams/stream-change.js';
import {
  type Declaration,
  describeBinding,
  differences,
  isSameBinding,
  type Listing,
  readListing,
  staleBindings,
  toWireBinding,
} from './listing.js';

export interface Findings {
  /** The application would not start, or messages would not get through. */
  readonly problems: string[];
  readonly warnings: string[];
  /** Missing, and the application's to declare. */
  readonly toCreate: string[];
  /** What was not checked. */
  readonly notes: string[];
}

/** Compares a configuration with a broker, and creates nothing there. */
export class Comparison {
  readonly #setUp: SetUp;
  readonly #session: BrokerSession;
  readonly #findings: Findings;
  readonly #wanted: Registry;
  #listing: Listing | undefined;

  constructor(setUp: SetUp, session: BrokerSession, findings: Findings) {
    this.#setUp = setUp;
    this.#session = session;
    this.#findings = findings;
    this.#wanted = new Registry().add(setUp.helpers.all()).add(setUp.own.all());
  }

  async run(broker: Broker): Promise<void> {
    const { problems, warnings, notes } = this.#findings;
    const management = await broker.management(namesIn(this.#setUp));
    notes.push(...broker.notes);
    this.#listing = management && (await readListing(management));
    if (!this.#listing) {
      const unseen = this.#setUp.checked.options.declare === false ? 'Bindings and arguments' : 'Bindings';
      notes.push(
        `${unseen} were not compared, and policies were not checked: that needs the management API (--management-url).`,
      );
    }
    const { exchanges, queues, bindings } = this.#wanted.all();
    const steps = [
      ...exchanges.map((each) => () => this.#compare('exchange', each)),
      ...queues.filter(({ anonymous }) => !anonymous).map((each) => () => this.#compare('queue', each)),
      ...bindings.map((each) => () => this.#compareBinding(each)),
      () => this.#findWhatListenersName(),
      ...this.#setUp.listeners.flatMap(({ plans, owner }) =>
        plans
          .filter((plan) => knowsPartitions(this.#setUp, plan))
          .map((plan) => () => this.#session.expectPartitions(plan, owner)),
      ),
      async () => this.#findLeftovers(),
      () => this.#checkPolicies(management),
      async () => void warnings.push(...(await this.#session.vet(this.#setUp.own))),
    ];
    for (const step of steps) {
      await step().catch((error: unknown) => {
        if (!this.#session.isOpen) throw error;
        problems.push(messageOf(error));
      });
    }
  }

  async #compare(kind: Kind, wanted: Declaration): Promise<void> {
    const { problems, warnings, notes } = this.#findings;
    const { name, owner, mode } = wanted;
    const subject = `${kind === 'queue' ? 'Queue' : 'Exchange'} ${quote(name)}`;
    const expires = wanted.arguments['x-expires'] !== undefined;
    if (expires && !this.#listing)
      return void notes.push(
        `${subject} was not checked, because that would postpone its expiry. Pass --management-url.`,
      );
    const found = this.#listing?.[kind].find((each) => each.name === name);
    if (found && wanted.definition && wanted.arguments['x-queue-type'] === 'stream') {
      const changes = differences(wanted, found).map(({ key, ours = null, theirs = null }) => ({
        key,
        from: theirs,
        to: ours,
      }));
      if (changes.length > 0)
        return void (mode === 'check' ? warnings : problems).push(...streamChange(wanted, changes));
    }
    // The broker is the best judge of a difference, but a declaration would recreate what the broker has just deleted.
    if (mode === 'declare' && !expires && !wanted.autoDelete && !('exclusive' in wanted && wanted.exclusive)) {
      // Not by the listing, which is older.
      const isThere = await this.#session.exists(kind, name);
      return isThere ? this.#session.declare({ [`${kind}s`]: [wanted] }) : this.#missing(kind, wanted);
    }
    if (!(await this.#exists(kind, name))) return this.#missing(kind, wanted);
    if (mode === 'if-missing') return;
    if (!found && mode === 'declare')
      notes.push(`${subject} is temporary, so its arguments were not compared. Pass --management-url.`);
    if (!found || 'isHelper' in wanted) return;
    for (const { key, ours, theirs } of differences(wanted, found)) {
      const setting = (value: unknown) => (value === undefined ? `no ${key}` : `${key} ${JSON.stringify(value)}`);
      // With declare: false it starts anyway.
      (mode === 'check' ? warnings : problems).push(
        `${subject} exists with ${setting(theirs)}, but ${owner} declares ${setting(ours)}. Change one of the two.`,
      );
    }
  }

  #missing(kind: Kind, wanted: Declaration): void {
    const { problems, toCreate, notes } = this.#findings;
    const subject = `${kind} ${quote(wanted.name)}`;
    if (isOfCrashLog(wanted.name, wanted)) {
      this.#missingCrashLog(wanted.name, wanted);
    } else if (wanted.mode === 'check') {
      problems.push(
        `The ${subject} does not exist, and ${wanted.owner} needs it. With declare: false, import the output of ` +
          '"leveret topology --format definitions".',
      );
    } else if ('type' in wanted && this.#listing?.types.includes(wanted.type) === false) {
      problems.push(`The ${subject} has the type ${wanted.type}, which the broker does not know. Enable its plugin.`);
    } else {
      toCreate.push(subject);
      if ('type' in wanted && wanted.type.startsWith('x-') && !this.#listing)
        notes.push(
          `The ${subject} needs the plugin for ${wanted.type}. To check for the plugin, pass --management-url.`,
        );
    }
  }

  /** A listener starts without its crash log, and declares it only when a message is redelivered to a new process. */
  #missingCrashLog(name: string, { owner, mode }: Declaration | BindingDeclaration): void {
    const { warnings } = this.#findings;
    const warning =
      `The crash log ${quote(name)} is missing or incomplete, so ${owner} may not find a message that crashes the ` +
      'process. With declare: false, import the output of "leveret topology --format definitions".';
    if (mode === 'check' && !warnings.includes(warning)) warnings.push(warning);
  }

  async #compareBinding(binding: BindingDeclaration): Promise<void> {
    const { source, target, destination, owner, mode } = binding;
    const subject = describeBinding(binding);
    if (await this.#willLack('exchange', source))
      throw new Error(
        `${owner} binds the ${target} ${quote(destination)} to the exchange ${quote(source)}, which does not exist. Declare it.`,
      );
    if (!this.#listing || (target === 'queue' && this.#wanted.queues.get(destination)?.exclusive)) return;
    if (this.#listing.bindings.some((each) => isSameBinding(each, binding))) return;
    if (isOfCrashLog(destination, binding)) return this.#missingCrashLog(destination, binding);
    if (mode === 'check')
      throw new Error(`The ${subject} does not exist, and ${owner} needs it. Create it on the broker.`);
    this.#findings.toCreate.push(subject);
  }

  async #findWhatListenersName(): Promise<void> {
    const { problems, warnings } = this.#findings;
    for (const { owner, plans, sendsTo, autoStartup } of this.#setUp.listeners) {
      for (const { name } of plans) {
        if (!(await this.#willLack('queue', name))) continue;
        (autoStartup ? problems : warnings).push(
          `${owner} listens to the queue ${quote(name)}, which does not exist. Declare it.`,
        );
      }
      for (const name of new Set(sendsTo)) {
        if (await this.#willLack('exchange', name))
          problems.push(`${owner} has @SendTo for the exchange ${quote(name)}, which does not exist. Declare it.`);
      }
    }
  }

  #findLeftovers(): void {
    const { problems, warnings } = this.#findings;
    const { own } = this.#setUp;
    if (!this.#listing) return;
    const retired = own.retired.filter(({ mode }) => mode !== 'check');
    for (const stale of staleBindings(own, this.#listing)) {
      const binding = describeBinding(toWireBinding(stale));
      if (!retired.some((each) => isSameBinding(stale, each)))
        warnings.push(
          `The ${binding} is stale: it is on the broker, but not in the configuration. Mark it "retired", or remove it with ` +
            '"leveret apply --prune".',
        );
      else if (Object.values(stale.arguments).some((value) => typeof value === 'number'))
        warnings.push(
          `The retired ${binding} stays if another client has bound it with another type of number. If it survives ` +
            'the deploy, remove it with "leveret apply --prune".',
        );
    }
    for (const queue of own.queues.keys()) {
      const { holding } = HelperQueues.rebuild(queue);
      if (this.#listing.queue.some(({ name }) => name === holding))
        problems.push(
          `A rebuild of ${quote(queue)} is not finished, and its messages wait in ${quote(holding)}. Run "leveret apply".`,
        );
    }
  }

  async #checkPolicies(management: Management | undefined): Promise<void> {
    if (!management || !this.#listing) return;
    const [policies, defaultType] = await Promise.all([management.policies(), management.defaultQueueType()]);
    const targets = policyTargetsOf(this.#setUp, this.#listing.queue, defaultType);
    const { problems, warnings } = policyFindings(effectsOn(targets, policies));
    this.#findings.problems.push(...problems);
    this.#findings.warnings.push(...warnings);
  }

  /** Whether it is neither in the configuration nor on the broker. */
  async #willLack(kind: Kind, name: string): Promise<boolean> {
    return !this.#wanted[`${kind}s`].has(name) && !(await this.#exists(kind, name));
  }

  async #exists(kind: Kind, name: string): Promise<boolean> {
    return this.#listing?.[kind].some((each) => each.name === name) ?? (await this.#session.exists(kind, name));
  }
}

function isOfCrashLog(name: string, { definition }: Declaration | BindingDeclaration): boolean {
  return !definition && recordQueueNamed(name)?.role === 'crash log';
}
