import { AsyncLocalStorage } from 'node:async_hooks';
import type { Interceptor } from '../listener/options/listener-options';
import type { PluginHooks } from '../model/plugin-hooks';
import { SECOND } from '../support/duration';
import type { Log } from '../support/log';
import { isPromise } from '../support/maybe-async';
import { messageOf, quote } from '../support/text';
import { ignore, settled } from '../support/waiting';
import type { SendInterceptor } from '../template/template-options';
import type { PluginHealth } from './health';

/** What a plugin gets to stop in, even when the handlers have used up the stop's time. */
const MIN_TIME_TO_STOP = SECOND;

interface Host {
  readonly logger: Log;
  /** The application's own, which the plugins' are put in front of. */
  readonly interceptors: Interceptor[];
  readonly sendInterceptors: SendInterceptor[];
}

/** The plugins of an application, and the calling of their hooks. */
export class PluginSet {
  readonly #host: Host;
  readonly #plugins: Set<PluginHooks>;
  /** Those whose `start` has been called since the last stop. */
  readonly #starts = new Map<PluginHooks, Promise<void>>();
  readonly #hook = new AsyncLocalStorage<{ isRunning: boolean }>();
  #runningHooks = 0;
  #hasStarted = false;

  /** `plugins` is the model's set, which this one fills. */
  constructor(host: Host, plugins: Set<PluginHooks>) {
    this.#plugins = plugins;
    this.#host = host;
  }

  /** Whether the caller is a plugin's `start` or `stop`, which the application is waiting for. */
  get isCaller(): boolean {
    return this.#hook.getStore()?.isRunning === true;
  }

  get hasStarted(): boolean {
    return this.#hasStarted;
  }

  get health(): PluginHealth[] {
    return [...this.#plugins].flatMap((plugin) => (plugin.health ? [healthOf(plugin)] : []));
  }

  /** Throws what its `install` throws, and then it is not added. One that is there already stays as it is. */
  add(plugin: PluginHooks, application: object): void {
    if (this.#plugins.has(plugin)) return;
    const installed: unknown = plugin.install?.(application as never);
    if (isPromise(installed)) {
      installed.then(ignore, ignore);
      throw new TypeError('install() must not be async. Do asynchronous work in start().');
    }
    const place = (hook: 'interceptor' | 'sendInterceptor') => [...this.#plugins].filter((each) => each[hook]).length;
    const { interceptors, sendInterceptors } = this.#host;
    if (plugin.interceptor) interceptors.splice(place('interceptor'), 0, plugin.interceptor.bind(plugin));
    if (plugin.sendInterceptor)
      sendInterceptors.splice(place('sendInterceptor'), 0, plugin.sendInterceptor.bind(plugin));
    this.#plugins.add(plugin);
  }

  /** One after the other. It rejects with what a plugin throws, or when the signal aborts. */
  async start(signal: AbortSignal): Promise<void> {
    this.#hasStarted = true;
    for (const plugin of this.#plugins) {
      signal.throwIfAborted();
      const started = this.#starts.get(plugin) ?? Promise.resolve().then(() => this.#call(() => plugin.start?.()));
      this.#starts.set(plugin, started);
      // One that has failed is not stopped, and may be started again.
      started.catch(() => this.#starts.get(plugin) === started && this.#starts.delete(plugin));
      if (await settled(started, { signal })) await started;
    }
    signal.throwIfAborted();
  }

  /** Stops, in reverse order, those that have started and if `wasConnected` those that need no start. It never rejects. */
  async stop(timeLeft: () => number, wasConnected: boolean): Promise<void> {
    this.#hasStarted = false;
    await this.#stop([...this.#plugins], timeLeft, wasConnected);
  }

  /** Stops only those that have a `start`, ahead of the rest, since they may use what is about to be closed. */
  stopStarted(timeLeft: () => number): Promise<void> {
    return this.#stop(
      [...this.#plugins].filter((plugin) => plugin.start !== undefined),
      timeLeft,
      true,
    );
  }

  async #stop(plugins: readonly PluginHooks[], timeLeft: () => number, wasConnected: boolean): Promise<void> {
    const { logger } = this.#host;
    for (const plugin of plugins.toReversed()) {
      const started = this.#starts.get(plugin) ?? (plugin.start || !wasConnected ? undefined : Promise.resolve());
      this.#starts.delete(plugin);
      if (!started || !plugin.stop) continue;
      const subject = `Plugin ${quote(plugin.name)}`;
      const stopped = started
        .then(() => this.#call(() => plugin.stop!()), ignore)
        .catch((error: unknown) =>
          logger.error(`${subject} failed to stop: ${messageOf(error)}`, { event: 'plugin.stop-failed', error }),
        );
      if (!(await settled(stopped, { timeout: Math.max(MIN_TIME_TO_STOP, timeLeft()) })))
        logger.warn(`${subject} did not stop in time. The application stops without waiting for it.`, {
          event: 'plugin.stop-failed',
        });
    }
  }

  async #call(hook: () => void | Promise<void>): Promise<void> {
    const state = { isRunning: true };
    this.#runningHooks++;
    try {
      await this.#hook.run(state, hook);
    } finally {
      state.isRunning = false;
      // Before Node 24, it slows every promise in the process for as long as it is on.
      if (--this.#runningHooks === 0) this.#hook.disable();
    }
  }
}

function healthOf(plugin: PluginHooks): PluginHealth {
  const { name } = plugin;
  const down = (reason: string) => ({ name, status: 'down', reason: `Plugin ${quote(name)}: ${reason}` }) as const;
  try {
    const { status, reason } = plugin.health!();
    if (status === 'up') return { name, status };
    return down(
      status === 'down'
        ? (reason ?? 'it is down.')
        : 'health() must synchronously return { status: "up" } or { status: "down" }.',
    );
  } catch (error) {
    return down(`health() failed: ${messageOf(error)}`);
  }
}
