import type { MessageContract } from '../contracts/contract-types';
import { type Annotation, annotationsOf, record } from '../decorators/metadata';
import type { ListenerOptions } from '../listener/options/listener-options';
import type { QueueDefinition } from '../topology/definitions';
import { classNameOf } from './named-handlers';

export interface ContractBinding {
  readonly queue: string;
  readonly message: MessageContract;
}

/** What a DI container's integration needs to know of one of its objects, and the forms in which it can register it. */
export class ServiceInfo {
  readonly #service: object;

  constructor(service: object) {
    this.#service = service;
  }

  get name(): string {
    return classNameOf(this.#service);
  }

  get isDecorated(): boolean {
    return annotationsOf(this.#service).length > 0;
  }

  /** A service with the topology of this one and no listeners; or none, if there is no topology. */
  topologyOnly(): object[] {
    // Under the class's own name, `listeners.<id>.handler` would look for its method here.
    const topology = { constructor: { name: `${this.name} (send-only)` } };
    const all = annotationsOf(this.#service);
    for (const annotation of all) {
      const { decorator, value } = annotation;
      if (decorator === 'Exchange' || decorator === 'Publishes') record(topology, annotation);
      if (decorator === 'RabbitListener')
        for (const binding of bindingsOf(annotation, all))
          record(topology, { ...annotation, decorator: 'Binds', value: binding });
      const queues =
        decorator === 'Queue' ? value : decorator === 'RabbitListener' && (value as ListenerOptions | undefined)?.queue;
      for (const queue of [queues].flat().filter(isLasting))
        record(topology, { ...annotation, decorator: 'Queue', value: queue });
    }
    return annotationsOf(topology).length > 0 ? [topology] : [];
  }
}

/** What the contracts of a listener bind to its lasting queues. */
function bindingsOf(listener: Annotation, all: readonly Annotation[]): ContractBinding[] {
  const optionsOf = ({ value }: Annotation) => (value ?? {}) as ListenerOptions;
  const own = all.filter(({ decorator, member }) => decorator === 'Queue' && member === listener.member);
  const queues = [optionsOf(listener).queue ?? own.map(({ value }) => value as QueueDefinition)].flat();
  const names = queues.flatMap((queue) => (typeof queue === 'string' ? queue : isLasting(queue) ? queue.name! : []));
  const handlers =
    listener.member === undefined ? all.filter(({ decorator }) => decorator === 'RabbitHandler') : [listener];
  return handlers
    .flatMap((each) => optionsOf(each).message ?? [])
    .flatMap((message) => names.map((queue) => ({ queue, message })));
}

/** A temporary queue belongs to its consumer. With none, it would only fill up. */
function isLasting(queue: unknown): boolean {
  const { name, exclusive, autoDelete } = (queue ?? {}) as QueueDefinition;
  return name !== undefined && !exclusive && !autoDelete;
}
