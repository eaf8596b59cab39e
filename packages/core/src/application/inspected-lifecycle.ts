import type { ApplicationModel } from '../model/application-model';
import { ConnectionError } from '../support/errors';
import { Lifecycle, type Parts } from './lifecycle';

/** For an application that the `leveret` command reads. It never connects. */
export class InspectedLifecycle extends Lifecycle {
  readonly #model: ApplicationModel;

  readonly #start: () => Promise<void>;

  constructor(parts: Parts, start: () => Promise<void>) {
    super(parts);
    this.#model = parts.model;

    this.#start = start;
  }

  override wake(): boolean {
    return false;
  }

  override use(): Promise<void> {
    return Promise.reject(new ConnectionError('The leveret command only reads the application, and keeps it stopped.'));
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
