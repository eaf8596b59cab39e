import { type Log, partsOf, safeLogger } from '#internal';
import type { Plugin, RabbitApplication, RabbitTemplate } from 'leveret';
import type { Store } from '../stores/store.js';
import { Relay } from './relay.js';
import type { RelayOptions } from './relay-options.js';

/** Runs a relay for as long as an application runs. */
export class RelayPlugin implements Plugin {
  readonly name: string;
  /** For the command and the console. */
  readonly outbox: object;
  readonly #start: () => Promise<Relay>;
  #log: Log | undefined;
  #relay: Relay | undefined;

  constructor(outbox: object, store: Store, template: RabbitTemplate, options: RelayOptions) {
    this.name = `${store.tables.outbox} relay`;
    this.outbox = outbox;
    this.#start = () =>
      Relay.start(store, template, options, (!options.logger && this.#log) || safeLogger(options.logger));
  }

  install(rabbit: RabbitApplication): void {
    this.#log = partsOf.get(rabbit)?.runtime.logger;
  }

  async start(): Promise<void> {
    this.#relay = await this.#start();
  }

  async stop(): Promise<void> {
    const relay = this.#relay;
    this.#relay = undefined;
    await relay?.stop();
  }

  /** The application's health already covers an unreachable broker, and a restart would not fix failed rows. */
  health(): { status: 'up' | 'down'; reason?: string } {
    return this.#relay?.health() ?? { status: 'down', reason: 'it is not running.' };
  }
}
