import { randomUUID } from 'node:crypto';
import {
  checkArguments,
  inProcessBrokers,
  type InProcessLogin,
  is,
  type MessageReader,
  quote,
  suggest,
  toMillis,
} from '#internal';
import { ConfigError, type Duration } from 'leveret';
import type { SentMessage } from '../harness/harness-types.js';
import { BrokerModel } from './broker-model.js';
import type { Publish } from './model/publishing.js';
import { MovableClock } from './movable-clock.js';
import { SendLog } from './send-log.js';
import { TimeKeeper } from './time-keeper.js';
import { holdProcess, loopback, soon, unlessTimersAreFake } from './turns.js';
import { toWireMessage } from './wire/field-table.js';
import type { MemoryConnection } from './wire/memory-connection.js';

/** The options of a MemoryBroker. */
export interface MemoryBrokerOptions {
  /** The version of RabbitMQ whose behaviour it has. Default: `'4.3'`. */
  readonly version?: '4.2' | '4.3';
}

const LONGEST_JUMP = toMillis('3650d');
const optionsSchema = is.object<MemoryBrokerOptions>({ version: is.choice('4.2', '4.3') });

/** @internal For Leveret's own tests, which look inside. */
export const modelOf = new WeakMap<MemoryBroker, BrokerModel>();

/**
 * A model of RabbitMQ for tests. Applications in this process run their real code on it, and no socket is opened.
 *
 * @example
 * await using broker = new MemoryBroker();
 * const rabbit = new RabbitApplication({ url: broker.url, services: [new Billing()] });
 * await rabbit.start();
 * await broker.advance('15m');
 */
export class MemoryBroker {
  /** Pass it wherever an application takes a URL. It works only in this process. */
  readonly url: string;
  readonly #host = `${randomUUID()}.memory.invalid`;
  readonly #clock = new MovableClock();
  readonly #log = new SendLog();
  readonly #readers: MessageReader[] = [];
  readonly #model: BrokerModel;
  readonly #time: TimeKeeper;
  #advancing: Promise<unknown> = Promise.resolve();

  constructor(options: MemoryBrokerOptions = {}) {
    checkArguments('new MemoryBroker()', [optionsSchema, options]);
    const { version = '4.3' } = options;
    const clock = this.#clock;
    const published = (publish: Publish) => {
      this.#log.note(publish);
      this.#time.note(publish);
    };
    this.#model = new BrokerModel({ version, clock, network: loopback, published });
    this.#time = new TimeKeeper(this.#model, clock);
    this.url = `amqp://${this.#host}`;
    modelOf.set(this, this.#model);
    inProcessBrokers.set(this.#host, {
      clock,
      mark: this.#log.mark,
      addReader: (read) => void this.#readers.push(read),
      connect: (login) => this.#connect(login),
    });
  }

  /** What applications have sent, oldest first. It includes requests and replies, but not Leveret's own copies. */
  get sent(): readonly SentMessage[] {
    return this.#log.sent;
  }

  /** The messages that are ready in a queue, in order. It changes nothing, and throws if there is no such queue. */
  messages(queue: string): SentMessage[] {
    checkArguments('broker.messages()', [is.text, queue]);
    const queues = [...this.#model.hosts.values()].flatMap((host) => [...host.queues.values()]);
    const found = queues.filter(({ name }) => name === queue);
    if (found.length === 0) {
      const names = queues.map(({ name }) => name).filter((name) => !name.startsWith('leveret.'));
      throw new ConfigError(`broker.messages(): there is no queue ${quote(queue)}. ${suggest(queue, names)}`);
    }
    return found
      .flatMap(({ messages }) => messages)
      .map((message) => {
        const wire = toWireMessage({ message, deliveryTag: 0, redelivered: false });
        const views = this.#readers.map((read) => read(wire, queue));
        // Each application has its own converter.
        return views.find(({ payload }) => !Buffer.isBuffer(payload)) ?? views[0]!;
      });
  }

  /**
   * Resolves when nothing more can happen without time passing: no handler runs, no deliverable message waits, and no
   * relay has a row that is due. After 5 s it rejects, and says what is still busy.
   */
  idle(): Promise<void> {
    return this.#time.idle();
  }

  /**
   * Moves the time of the broker and of its applications forward. It stops at each TTL, retry, delay, timeout and
   * schedule on the way, and lets the work run.
   */
  async advance(duration: Duration): Promise<void> {
    checkArguments('broker.advance()', [is.duration(0, LONGEST_JUMP), duration]);
    const advance = () => this.#time.advance(toMillis(duration));
    await (this.#advancing = this.#advancing.then(advance, advance));
  }

  /** Cuts every connection. The applications reconnect, and `idle()` waits for that. */
  disconnect(): void {
    for (const connection of this.#model.connections) connection.cut();
  }

  /** Like `disconnect()`, and also drops the queues, exchanges and messages that are not durable. */
  restart(): void {
    this.#model.stop('kill');
    this.#model.start();
  }

  /** Stops the applications and relays that still use it, and then the broker. `await using` calls it for you. */
  async stop(): Promise<void> {
    inProcessBrokers.delete(this.#host);
    // A relay started after its application, and stops before it.
    for (const activity of [...this.#clock.activities].reverse()) await unlessTimersAreFake(activity.stop());
    this.#model.stop('kill');
    this.#clock.stop();
    // A connection that was still open keeps the process running until its client has heard of the end.
    await new Promise((resolve) => soon(resolve));
  }

  /** Calls `stop()`, for `await using`. */
  [Symbol.asyncDispose](): Promise<void> {
    return this.stop();
  }

  async #connect(login: InProcessLogin): Promise<MemoryConnection> {
    const connection = await this.#model.connect(login);
    return connection.once('close', holdProcess());
  }
}
