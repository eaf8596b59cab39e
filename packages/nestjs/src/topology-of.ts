import { annotationsOf, classNameOf, record } from '#internal';
import type { ListenerOptions, QueueDefinition } from 'leveret';

/** A service with the topology of this one and no listeners; or none, if there is no topology. */
export function topologyOf(service: object): object[] {
  // Under the class's own name, `listeners.<id>.handler` would look for its method here.
  const topology = { constructor: { name: `${classNameOf(service)} (send-only)` } };
  for (const annotation of annotationsOf(service)) {
    const { decorator, value } = annotation;
    if (decorator === 'Exchange') record(topology, annotation);
    const queues =
      decorator === 'Queue' ? value : decorator === 'RabbitListener' && (value as ListenerOptions | undefined)?.queue;
    for (const queue of [queues].flat().filter(isLasting))
      record(topology, { ...annotation, decorator: 'Queue', value: queue });
  }
  return annotationsOf(topology).length > 0 ? [topology] : [];
}

/** A temporary queue belongs to its consumer. With none, it would only fill up. */
function isLasting(queue: unknown): boolean {
  const { name, exclusive, autoDelete } = (queue ?? {}) as QueueDefinition;
  return name !== undefined && !exclusive && !autoDelete;
}
