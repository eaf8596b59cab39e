import { BrokerSession, type CheckedOptions, type Outgoing } from '#internal';
import { Management } from './management.js';
import { expectSameBroker } from './same-broker.js';

/** The broker that an operation works on. Disposing of it closes its connections. */
export class Broker {
  readonly checked: CheckedOptions;
  readonly managementUrl: string | undefined;
  /** What the operator should know of how the management API was identified. */
  readonly notes: string[] = [];
  readonly #management: Management | undefined;
  readonly #sessions: Promise<BrokerSession>[] = [];
  #isIdentified = false;
  #reading: Promise<BrokerSession> | undefined;
  #publishing: Promise<BrokerSession> | undefined;

  constructor(checked: CheckedOptions, managementUrl: string | undefined) {
    this.checked = checked;
    this.managementUrl = managementUrl;
    this.#management = managementUrl ? new Management(managementUrl, checked.endpoints[0]!) : undefined;
  }

  get virtualHost(): string {
    return this.checked.endpoints[0]!.virtualHost;
  }

  /** Each call gives the same session. */
  connect(): Promise<BrokerSession> {
    return (this.#reading ??= this.#open());
  }

  /** On a connection of its own, because under an alarm the broker stops reading from one that publishes, acks and all. */
  async publish(outgoing: Outgoing): Promise<void> {
    return (await (this.#publishing ??= this.#open())).publish(outgoing);
  }

  /**
   * Nothing if no URL was given. Rejects unless the API answers, and belongs to this broker. `queues` are those that the
   * operation is about.
   */
  async management(queues: readonly string[]): Promise<Management | undefined> {
    if (!this.#management || this.#isIdentified) return this.#management;
    const note = await expectSameBroker(this.#management, await this.connect(), queues);
    if (note) this.notes.push(note);
    this.#isIdentified = true;
    return this.#management;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    // Whoever asked for a session that failed to open has that error.
    await Promise.allSettled(this.#sessions.map(async (session) => (await session).close()));
  }

  #open(): Promise<BrokerSession> {
    this.#sessions.push(BrokerSession.open(this.checked.endpoints, 'leveret command'));
    return this.#sessions.at(-1)!;
  }
}
