import type { WireExchange, WireQueue } from '#internal';
import type { Exchange } from '../memory-broker/model/exchange.js';
import type { Queue } from '../memory-broker/model/queue.js';
import type { StoredMessage } from '../memory-broker/model/stored-message.js';
import { VirtualHost } from '../memory-broker/model/virtual-host.js';

const PLAIN = { durable: true, exclusive: false, autoDelete: false, internal: false, arguments: {} };
const SINK = 'harness.sink';

/** A virtual host in which every queue and exchange exists, and every message is accepted and dropped. */
export class OpenHost extends VirtualHost {
  override exchange(name: string): Exchange {
    if (!this.exchanges.has(name)) this.declareExchange({ ...PLAIN, name, type: 'fanout' });
    return super.exchange(name);
  }

  override queue(name: string, client: object): Queue {
    return this.declareQueue({ ...PLAIN, name }, client);
  }

  override declareExchange({ name }: WireExchange): void {
    if (!this.exchanges.has(name)) super.declareExchange({ ...PLAIN, name, type: 'fanout' });
  }

  override declareQueue({ name }: WireQueue, client: object): Queue {
    const table = name === SINK ? { 'x-max-length': 0 } : {};
    return this.queues.get(name) ?? super.declareQueue({ ...PLAIN, name, arguments: table }, client);
  }

  override bind(): void {}

  /** Before a delayed send, an application waits for a probe to come back through the delay levels. */
  override route({ keys }: StoredMessage): Queue[] {
    const probes = [...this.queues.values()].filter(({ name }) => name.startsWith('leveret.delay.probe.'));
    return [this.queue(SINK, this), ...(keys[0] === 'leveret.probe' ? probes : [])];
  }
}
