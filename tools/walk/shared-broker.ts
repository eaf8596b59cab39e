import { setTimeout as sleep } from 'node:timers/promises';
import { type Broker, startBroker } from 'leveret/testing';

/** The broker tries a message that it could not dead-letter again after three minutes. The walk has less time. */
const RETRY_DEAD_LETTERS_SOONER = `
  application:set_env(rabbit, dead_letter_worker_publisher_confirm_timeout, 4000),
  Shorten = fun(State) -> list_to_tuple([case Field of 180000 -> 4000; _ -> Field end || Field <- tuple_to_list(State)]) end,
  [begin sys:replace_state(Worker, Shorten), gen_server:cast(Worker, settle_timeout) end
   || {_, Worker, _, _} <- supervisor:which_children(rabbit_fifo_dlx_sup)].`;
/** RabbitMQ 3.10 can lose a quorum queue that is younger. */
const SAFE_AGE = 6000;

/**
 * One broker for the walks that run side by side. It is killed only when each of them has asked for that or has ended,
 * so that no walk meets a fault which its seed does not have.
 */
export class SharedBroker {
  readonly broker: Broker;
  #walks = 0;
  #restarted: Promise<void> = Promise.resolve();
  #waiting: { readonly justBefore: () => Promise<void>; readonly done: (outcome: Promise<void>) => void }[] = [];

  private constructor(broker: Broker) {
    this.broker = broker;
  }

  static async start(): Promise<SharedBroker> {
    const broker = await startBroker({ management: true });
    await broker.ctl('eval', RETRY_DEAD_LETTERS_SOONER);
    return new SharedBroker(broker);
  }

  async during<T>(walk: () => Promise<T>): Promise<T> {
    await this.#restarted;
    this.#walks++;
    try {
      return await walk();
    } finally {
      this.#walks--;
      this.#killIfAllAgree();
    }
  }

  /** Resolves once the broker is back. */
  kill(justBefore: () => Promise<void>): Promise<void> {
    return new Promise((done) => {
      this.#waiting.push({ justBefore, done });
      this.#killIfAllAgree();
    });
  }

  #killIfAllAgree(): void {
    if (this.#waiting.length === 0 || this.#waiting.length < this.#walks) return;
    const waiting = this.#waiting.splice(0);
    const restart = async () => {
      if (this.broker.version.startsWith('3.')) await sleep(SAFE_AGE);
      await Promise.all(waiting.map(({ justBefore }) => justBefore()));
      await this.broker.kill();
      await this.broker.restart();
      await this.broker.ctl('eval', RETRY_DEAD_LETTERS_SOONER);
    };
    this.#restarted = restart();
    for (const { done } of waiting) done(this.#restarted);
  }
}
