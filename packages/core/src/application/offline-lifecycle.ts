import type { ApplicationModel } from '../model/application-model';
import { ConnectionError } from '../support/errors';
import { Lifecycle, type Parts } from './lifecycle';

/** For an application that never connects: one that the `leveret` command reads, or the one behind a test harness. */
export class OfflineLifecycle extends Lifecycle {
  readonly #model: ApplicationModel;
  readonly #reason: string;
  readonly #start: () => Promise<void>;

  constructor(parts: Parts, reason: string, start: () => Promise<void>) {
    super(parts);
    this.#model = parts.model;
    this.#reason = reason;
    this.#start = start;
  }

  override wake(): boolean {
    return false;
  }

  override use(): Promise<void> {
    return Promise.reject(new ConnectionError(this.#reason));
  }

  override connect(): Promise<void> {
    return this.#model.readServices();
  }

  override startPlugins(): Promise<void> {
    return this.connect();
  }

  override start(): Promise<void> {
    return this.#start();
  }
}
