import { setTimeout as sleep } from 'node:timers/promises';
import { type Broker, startBroker } from 'leveret/testing';
import { within } from './deadline.js';

/** The broker tries a message that it could not dead-letter again after three minutes. The walk has less time. */
const RETRY_DEAD_LETTERS_SOONER = `
  application:set_env(rabbit, dead_letter_worker_publisher_confirm_timeout, 4000),
  Shorten = fun(State) -> list_to_tuple([case Field of 180000 -> 4000; _ -> Field end || Field <- tuple_to_list(State)]) end,
  [begin sys:replace_state(Worker, Shorten), gen_server:cast(Worker, settle_timeout) end
   || {_, Worker, _, _} <- supervisor:which_children(rabbit_fifo_dlx_sup)].`;
/** RabbitMQ 3.10 can lose a quorum queue that is younger. */
const SAFE_AGE = 6000;
/** Longer than a send's timeout, and than the time that `restart()` gives a node to boot. */
const STEP_LIMIT = 150_000;

/** One walk's share in the broker. */
export interface SharedBroker {
  /** Whether this walk has asked for a kill, and waits for the other walks or for the restart. */
  readonly isWaiting: boolean;
  /** Resolves once the broker is back. */
  kill(justBefore: () => Promise<void>): Promise<void>;
}

/**
 * One broker for the walks that run side by side. It is killed only when each of them has asked for that or has ended,
 * so that no walk meets a fault which its seed does not have.
 */
export class BrokerHost {
  readonly broker: Broker;
  #walks = 0;
  #restarted: Promise<void> = Promise.resolve();
  #waiting: { readonly justBefore: () => Promise<void>; readonly done: (outcome: Promise<void>) => void }[] = [];

  private constructor(broker: Broker) {
    this.broker = broker;
  }

  static async start(): Promise<BrokerHost> {
    const broker = await startBroker({ management: true });
    await retryDeadLettersSooner(broker);
    return new BrokerHost(broker);
  }

  async during<T>(walk: (shared: SharedBroker) => Promise<T>): Promise<T> {
    await this.#restarted;
    this.#walks++;
    let hasEnded = false;
    const shared = {
      isWaiting: false,
      kill: async (justBefore: () => Promise<void>) => {
        // A step that was given up may still go on.
        if (hasEnded) throw new Error('This walk has ended.');
        shared.isWaiting = true;
        await this.#kill(justBefore).finally(() => (shared.isWaiting = false));
      },
    };
    try {
      return await walk(shared);
    } finally {
      hasEnded = true;
      this.#walks--;
      this.#killIfAllAgree();
    }
  }

  #kill(justBefore: () => Promise<void>): Promise<void> {
    return new Promise((done) => {
      this.#waiting.push({ justBefore, done });
      this.#killIfAllAgree();
    });
  }

  #killIfAllAgree(): void {
    if (this.#waiting.length === 0 || this.#waiting.length < this.#walks) return;
    const waiting = this.#waiting.splice(0);
    const aged = sleep(this.broker.version.startsWith('3.') ? SAFE_AGE : 0);
    const ready = waiting.map(({ justBefore }) =>
      aged.then(() => within('the sends before the kill', STEP_LIMIT, justBefore())),
    );
    const restart = async () => {
      await Promise.allSettled(ready);
      await within("the broker's kill", STEP_LIMIT, this.broker.kill());
      await within("the broker's restart", STEP_LIMIT, this.broker.restart());
      await retryDeadLettersSooner(this.broker);
    };
    this.#restarted = restart();
    for (const [index, { done }] of waiting.entries()) done(this.#restarted.then(() => ready[index]));
  }
}

async function retryDeadLettersSooner(broker: Broker): Promise<void> {
  await within('rabbitmqctl eval', STEP_LIMIT, broker.ctl('eval', RETRY_DEAD_LETTERS_SOONER));
}
