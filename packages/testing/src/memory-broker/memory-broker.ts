import { randomUUID } from 'node:crypto';
import { inProcessBrokers } from '#internal';
import { BrokerModel } from './broker-model.js';
import { MovableClock } from './movable-clock.js';

/** The options of a MemoryBroker. */
export interface MemoryBrokerOptions {
  /** The version of RabbitMQ whose behaviour it has. Default: `'4.3'`. */
  readonly version?: '4.2' | '4.3';
}

/** For Leveret's own tests, which look inside. */
export const modelOf = new WeakMap<MemoryBroker, BrokerModel>();

/** A model of RabbitMQ for tests. Applications in this process run their real code on it, and no socket is opened. */
export class MemoryBroker {
  /** Pass it wherever an application takes a URL. */
  readonly url: string;
  readonly #host = `${randomUUID()}.memory.invalid`;
  readonly #clock = new MovableClock();
  readonly #model: BrokerModel;

  constructor(options: MemoryBrokerOptions = {}) {
    const clock = this.#clock;
    const network = { schedule: (arrive: (count: number) => void) => void setImmediate(arrive, Infinity) };
    const model = (this.#model = new BrokerModel({ version: options.version ?? '4.3', clock, network }));
    modelOf.set(this, model);
    inProcessBrokers.set(this.#host, { clock, connect: (login) => model.connect(login) });
    this.url = `amqp://${this.#host}`;
  }

  /** Stops the broker. */
  async [Symbol.asyncDispose](): Promise<void> {
    inProcessBrokers.delete(this.#host);
    this.#model.stop('kill');
    this.#clock.stop();
  }
}
