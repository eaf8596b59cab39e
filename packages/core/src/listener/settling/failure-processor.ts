import { messageOf, quote } from '../../support/text';
import { ignore } from '../../support/waiting';
import type { Copier } from './copier';
import { bouncesOf } from './copies';
import type { ListenerContext } from '../consuming/listener-context';
import type { Recoverer } from '../options/listener-options';
import { parkingQueueOf } from './queue-plan';
import { ReceivedDelivery } from './received-delivery';
import type { Replier } from '../handling/replier';
import { currentJob, type Job } from './workload';

/** More than any chain of dead-letter queues that has an end. */
const MAX_BOUNCES = 10;

/** Gives a message that will not be tried again to the listener's recoverer. Whatever fails there, it is parked. */
export class Recovery {
  readonly #context: ListenerContext;
  readonly #listenerId: string;
  readonly #copier: Copier;
  readonly #replier: Replier;

  constructor(context: ListenerContext, listenerId: string, copier: Copier, replier: Replier) {
    this.#context = context;
    this.#listenerId = listenerId;
    this.#copier = copier;
    this.#replier = replier;
  }

  recover(delivery: ReceivedDelivery, error: unknown): void {
    const { consumer } = delivery.envelope;
    const { recoverer } = consumer.plan;
    if (typeof recoverer === 'function') void this.#callFunction(delivery, error, recoverer);
    else if (delivery.envelope.deadline !== undefined) {
      this.#answerWithError(delivery, error);
      consumer.ack(delivery.envelope);
    } else if (recoverer === 'dead-letter') void this.#deadLetter(delivery, error);
    else if (recoverer === 'park') void this.#park(delivery, error);
    else {
      consumer.nack(delivery.envelope, false);
      this.#log(delivery, 'rejected', error);
    }
  }

  /** The function counts as a handler: a stop waits for it, and it may call one. */
  async #callFunction(failed: ReceivedDelivery, error: unknown, recoverer: Recoverer): Promise<void> {
    const { envelope } = failed;
    const { workload } = envelope.consumer;
    // One that calls nack() or fail() does not want its message acked.
    let isRecovered = true;
    const object = () => void (isRecovered = false);
    const delivery = new ReceivedDelivery(envelope, failed.attempt, { ack: ignore, nack: object, fail: object });
    Object.assign(delivery, { message: failed.message, stage: 'running', isSettled: true });
    const job: Job = { deliveries: [delivery], workload, calledStop: false };
    workload.jobs.add(job);
    let result: unknown;
    try {
      result = await currentJob.run(job, recoverer, error, delivery);
      if (isRecovered && result !== undefined) await this.#replier.reply(delivery, result, failed.handler);
    } catch (failure) {
      if (failure !== error) this.#log(delivery, 'has a recoverer that failed on', failure);
      isRecovered = false;
    }
    if (envelope.deadline !== undefined && (!isRecovered || result === undefined))
      this.#answerWithError(delivery, error);
    if (isRecovered) envelope.consumer.ack(envelope);
    else void this.#park(delivery, error);
    workload.finish(job);
  }

  #answerWithError(delivery: ReceivedDelivery, error: unknown): void {
    this.#replier.replyWithError(delivery, error);
    this.#log(delivery, 'answered', error, ' with an error');
  }

  async #deadLetter(delivery: ReceivedDelivery, error: unknown): Promise<void> {
    const { plan, workload } = delivery.envelope.consumer;
    const { exchange, key = delivery.routingKey } = plan.deadLetter!;
    // Counted as one, so that a stop does not slip in between the refusal and the parking.
    await workload.copy(async () => {
      try {
        if (bouncesOf(delivery) >= MAX_BOUNCES) throw new Error('It keeps coming straight back: the route is a loop.');
        if (await this.#copier.deadLetter(delivery, error, exchange, key)) this.#log(delivery, 'dead-lettered', error);
      } catch (refusal) {
        this.#log(delivery, 'could not dead-letter', refusal);
        await this.#park(delivery, error);
      }
    });
  }

  async #park(delivery: ReceivedDelivery, error: unknown): Promise<void> {
    const { consumer } = delivery.envelope;
    if (consumer.plan.isTemporary) {
      consumer.ack(delivery.envelope);
      return this.#log(delivery, 'has a temporary queue, which parks nothing, and dropped', error);
    }
    if (!(await this.#copier.park(delivery, error))) return;
    const queue = parkingQueueOf(delivery.queue);
    this.#log(delivery, 'parked', error, ` in ${quote(queue)}`);
    this.#context.events.emit('parked', { listenerId: this.#listenerId, delivery, error, queue });
  }

  #log(delivery: ReceivedDelivery, verb: string, error: unknown, where = ''): void {
    this.#context.logger.error(
      `Listener ${quote(this.#listenerId)} ${verb} ${delivery.label}${where} at attempt ${delivery.attempt}: ${messageOf(error)}`,
    );
  }
}
