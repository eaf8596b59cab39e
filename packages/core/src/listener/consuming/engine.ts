import { Pipeline } from '../handling/pipeline';
import { Replier } from '../handling/replier';
import type { ListenerSettings } from '../options/listener-settings';
import type { Circuit } from '../scheduling/circuit';
import { Scheduler } from '../scheduling/scheduler';
import { Copier } from '../settling/copier';
import type { Envelope } from '../settling/envelope';
import { Settler } from '../settling/settler';
import type { ListenerContext } from './listener-context';

/** All that happens to a listener's messages once a consumer has received them. */
export class Engine {
  readonly copier: Copier;
  readonly settler: Settler;
  readonly scheduler: Scheduler;

  constructor(settings: ListenerSettings, context: ListenerContext, circuit: Circuit | undefined) {
    this.copier = new Copier(context, settings.id);
    this.settler = new Settler(settings, context, this.copier, (delivery) =>
      delivery.attempt > delivery.envelope.arrival.attempt || delivery.kept || delivery.envelope.requeues > 0
        ? this.scheduler.addFirst(delivery)
        : this.scheduler.add(delivery),
    );
    const pipeline = new Pipeline(settings, context, new Replier(settings, context));
    this.scheduler = new Scheduler(settings, pipeline, this.settler, circuit, context.clock);
  }

  readonly receive = (envelope: Envelope): void => {
    const delivery = envelope.isWanted ? this.settler.admit(envelope) : undefined;
    if (delivery) this.scheduler.add(delivery);
  };
}
