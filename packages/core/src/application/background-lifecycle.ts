import { formatDuration, SECOND, toMillis } from '../support/duration';
import { ConnectionError } from '../support/errors';
import { messageOf } from '../support/text';
import { backoff, ignore, settled, sleep } from '../support/waiting';
import { DEFAULT_START_TIMEOUT } from '../model/application-options';
import { Lifecycle, overtakenByStop, type Parts } from './lifecycle';

const MAX_PAUSE = 5 * SECOND;

/**
 * For `waitForBroker: false`. A connect or a start resolves once the setup is checked, and continues in the background.
 * A step that fails is tried again, with the connections left open, so that sends keep waiting.
 */
export class BackgroundLifecycle extends Lifecycle {
  readonly #parts: Parts;
  /** Of each step that is being tried again. */
  readonly #failures = new Map<object, string>();

  constructor(parts: Parts) {
    super(parts);
    this.#parts = parts;
  }

  override get failure(): string | undefined {
    // Without a connection, that is the better reason.
    return this.#parts.runtime.publishing.link && this.#failures.values().next().value;
  }

  override get defersListeners(): boolean {
    return this.state === 'connecting' || this.state === 'starting' || !this.#parts.runtime.topology.link;
  }

  override connect(): Promise<void> {
    return this.#inBackground(false, () => super.connect());
  }

  override start(): Promise<void> {
    return this.#inBackground(true, () => super.start());
  }

  override startPlugins(): Promise<void> {
    return this.#inBackground(false, () => super.startPlugins());
  }

  /** The background attempts never give up, but a caller's wait needs a timeout. */
  override async use(): Promise<void> {
    const { model, runtime } = this.#parts;
    const timeout = toMillis(model.checked.options.startTimeout ?? DEFAULT_START_TIMEOUT);
    const connected = super.use();
    if (this.state !== 'connecting' || (await settled(connected, { timeout }))) return connected;
    const why = this.failure ?? runtime.publishing.problem ?? runtime.topology.problem;
    throw new ConnectionError(`The broker was not ready within ${formatDuration(timeout)}. ${why}`);
  }

  protected override async attempt(step: () => Promise<void>, signal: AbortSignal): Promise<void> {
    try {
      for (let failures = 0; ; failures++) {
        try {
          return await step();
        } catch (error) {
          if (signal.aborted) throw error;
          this.#report(step, error);
          if (!(await sleep(backoff(failures + 2, MAX_PAUSE), signal))) throw error;
        }
      }
    } finally {
      this.#failures.delete(step);
    }
  }

  async #inBackground(isStart: boolean, step: () => Promise<void>): Promise<void> {
    const { model } = this.#parts;
    const { stops } = this;
    try {
      await model.readServices();
      model.verify(isStart);
    } catch (error) {
      // A send may have begun to connect, and a failed start leaves nothing open.
      if (this.state !== 'idle') await this.stop(0);
      throw error;
    }
    if (stops !== this.stops) throw overtakenByStop();
    // Only a stop makes it reject.
    step().catch(ignore);
  }

  #report(step: object, error: unknown): void {
    const text = `The application cannot start yet, and keeps trying. ${messageOf(error)}`;
    if (this.#failures.get(step) !== text)
      this.#parts.runtime.logger.error(text, { event: 'application.start-failed', error });
    this.#failures.set(step, text);
  }
}
