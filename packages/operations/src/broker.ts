import { BrokerSession, type CheckedOptions } from '#internal';
import { Management } from './management.js';

/** The broker that an operation works on. Disposing of it closes its connections. */
export class Broker {
  readonly checked: CheckedOptions;
  readonly managementUrl: string | undefined;
  readonly management: Management | undefined;
  readonly #sessions: BrokerSession[] = [];

  constructor(checked: CheckedOptions, managementUrl: string | undefined) {
    this.checked = checked;
    this.managementUrl = managementUrl;
    this.management = managementUrl ? new Management(managementUrl, checked.endpoints[0]!) : undefined;
  }

  get virtualHost(): string {
    return this.checked.endpoints[0]!.virtualHost;
  }

  async connect(): Promise<BrokerSession> {
    const session = await BrokerSession.open(this.checked.endpoints, 'leveret command');
    this.#sessions.push(session);
    return session;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.all(this.#sessions.map((session) => session.close()));
  }
}
