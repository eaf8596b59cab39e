import type { ApplicationModel } from '../model/application-model';
import { Lifecycle, type Parts } from './lifecycle';

/** For the application behind a test harness. It connects, and starts neither listeners nor plugins. */
export class HarnessLifecycle extends Lifecycle {
  readonly #model: ApplicationModel;

  constructor(parts: Parts) {
    super(parts);
    this.#model = parts.model;
  }

  override startPlugins(): Promise<void> {
    return this.connect();
  }

  override async start(): Promise<void> {
    await this.#model.complete();
    await this.connect();
  }
}
