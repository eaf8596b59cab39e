import { formatDuration, SECOND } from '../support/duration';
import { ConnectionError } from '../support/errors';
import { messageOf } from '../support/text';
import { Semaphore } from '../support/semaphore';
import { Changes, settled } from '../support/waiting';

import { BrokerError } from './broker-error';
import { Channel } from './channel';
import type { Endpoint } from './connection-options';
import type { DriverConnection } from './driver';

const CHECKS_PER_HEARTBEAT = 4;
const POOL_SIZE = 8;
/** A call about a classic queue whose node is down blocks for over a minute, so a slow one gives up its turn. */
const OVERDUE = 250;
const MAX_OVERDUE = 100;
/** How long the broker has to answer a request to close. */
export const CLOSING_GRACE = 2 * SECOND;

/**
 * One connection to the broker, from login to close. Whatever was obtained from a link is invalid once it has closed.
 */
export class Link {
  readonly address: string;
  readonly username: string | undefined;
  readonly frameMax: number;
  /** Such as `4.2.5`. */
  readonly brokerVersion: string;
  readonly clusterName: string | undefined;
  readonly changes = new Changes();
  /** If set, the link is cut when a call is not answered in this time. A channel cannot go on without the answer. */
  callTimeout: number | undefined;
  readonly #driver: DriverConnection;
  readonly #idle: Channel[] = [];
  readonly #poolSize: number;
  readonly #semaphore: Semaphore;
  readonly #heartbeat: number;
  #overdue = 0;
  #unansweredSecrets = 0;
  #closedAt = Infinity;
  #blockedBy: string | undefined;
  #failure: Error | undefined;

  constructor(driver: DriverConnection, { address, heartbeat }: Endpoint, username: string | undefined) {
    this.#driver = driver;
    this.address = address;
    this.username = username;
    this.frameMax = driver.frameMax;
    // Under a low limit, most channels are left to the listeners.
    this.#poolSize = Math.min(POOL_SIZE, Math.ceil(driver.channelMax / POOL_SIZE));
    this.#semaphore = new Semaphore(this.#poolSize);
    this.brokerVersion = driver.brokerVersion;
    this.clusterName = driver.clusterName;
    this.#heartbeat = heartbeat;

    // A harness has no heartbeat, because a test cannot run all its fake timers if one of them repeats.
    const watch = heartbeat > 0 ? this.#watchForSilence(heartbeat) : undefined;
    driver.on('error', (error: Error) => (this.#failure ??= this.#refusalOfSecret(error) ?? error));
    driver.on('blocked', (reason: string) => this.#block(reason));
    driver.on('unblocked', () => this.#block(undefined));
    driver.on('close', (error?: Error) => {
      this.#failure ??= error;
      this.#closedAt = performance.now();
      clearInterval(watch);
      // amqplib only half-closes, which leaves the socket open when the other end is silent or blocked.
      driver.destroy();
      this.changes.notify();
    });
  }

  /** Whether the broker is of this series, such as `4.3`, or a later one. */
  isAtLeast(series: string): boolean {
    return this.brokerVersion.localeCompare(series, 'en', { numeric: true }) >= 0;
  }

  get isOpen(): boolean {
    return this.#closedAt === Infinity;
  }

  /** By `performance.now()`: when the broker has surely noticed that this link is gone, even if it was not told. */
  get forgottenAt(): number {
    return this.#closedAt + 3 * this.#heartbeat + SECOND;
  }

  /** The alarm for which the broker has stopped reading from this link. */
  get blockedBy(): string | undefined {
    return this.#blockedBy;
  }

  get failure(): Error | undefined {
    return this.#failure;
  }

  async openChannel(): Promise<Channel> {
    try {
      return new Channel(await this.watch(this.#driver.createChannel()), this);
    } catch (cause) {
      const why = messageOf(cause).startsWith('No channels left')
        ? `all ${this.#driver.channelMax} of the connection are in use. Raise channelMax, and the broker's channel_max.`
        : messageOf(this.#failure ?? cause);
      throw new ConnectionError(`No channel could be opened: ${why}`, { cause });
    }
  }

  watch<T>(call: Promise<T>): Promise<T> {
    const timeout = this.callTimeout;
    if (timeout === undefined) return call;
    const timer = setTimeout(() => {
      const why = this.#blockedBy ? `It is blocked: ${this.#blockedBy}.` : 'One of its nodes may be down.';
      this.cut(`${this.address} did not answer within ${formatDuration(timeout)}. ${why}`);
    }, timeout);
    return call.finally(() => clearTimeout(timer));
  }

  /** Lends a channel for one call. A refusal closes a channel, so calls that may be refused do not share one. */
  async borrow<T>(use: (channel: Channel) => Promise<T>): Promise<T> {
    await this.#semaphore.acquire();
    let isOverdue = false;
    const timer = setTimeout(() => {
      if (this.#overdue >= MAX_OVERDUE || this.#poolSize < POOL_SIZE) return;
      isOverdue = true;
      this.#overdue++;
      this.#semaphore.release();
    }, OVERDUE);
    let channel = this.#idle.pop();
    try {
      if (!channel?.isOpen) channel = await this.openChannel();
      return await use(channel);
    } finally {
      clearTimeout(timer);
      if (this.#idle.length >= this.#poolSize) void channel?.close();
      else if (channel?.isOpen) this.#idle.push(channel);
      if (isOverdue) this.#overdue--;
      else this.#semaphore.release();
    }
  }

  /** Resolves when the broker has accepted the secret. The broker refuses one by closing the link, not by an answer. */
  async updateSecret(secret: string): Promise<void> {
    this.#unansweredSecrets++;
    await this.#driver.updateSecret(secret);
    this.#unansweredSecrets--;
  }

  /** Drops the connection. Calls that wait for an answer reject with a ConnectionError that has this message. */
  cut(reason: string): void {
    this.#failure ??= new ConnectionError(reason);
    this.#driver.destroy();
  }

  async close(): Promise<void> {
    if (this.isOpen) await settled(this.#driver.close(), { timeout: CLOSING_GRACE });
    this.#driver.destroy();
  }

  /** amqplib takes up to three heartbeats to notice. Checks are counted, not time, since our own process may stall. */
  #watchForSilence(heartbeat: number): NodeJS.Timeout {
    let [seen, silentChecks] = [0, 0];
    const look = () => {
      const read = this.#driver.bytesRead();
      [seen, silentChecks] = [read, read === seen ? silentChecks + 1 : 0];
      if (silentChecks < 2 * CHECKS_PER_HEARTBEAT) return;
      this.#failure ??= new Error('nothing was heard for two heartbeats');
      this.#driver.destroy();
    };
    return setInterval(look, heartbeat / CHECKS_PER_HEARTBEAT).unref();
  }

  /** As a BrokerError, the refusal would be blamed on each call and each send that is under way. */
  #refusalOfSecret(cause: Error): ConnectionError | undefined {
    const refusal = this.#unansweredSecrets > 0 ? BrokerError.from(cause) : undefined;
    return refusal && new ConnectionError(`The broker refused the new credentials (${refusal.message}).`, { cause });
  }

  #block(reason: string | undefined): void {
    this.#blockedBy = reason;
    this.changes.notify();
  }
}
