import { type HarnessBroker, type InProcessLogin, type MessageView, type WireMessage } from '#internal';
import { BrokerModel } from '../memory-broker/broker-model.js';
import { DIRECT_REPLY_TO, type Publish } from '../memory-broker/model/publishing.js';
import type { StoredMessage } from '../memory-broker/model/stored-message.js';
import { MovableClock } from '../memory-broker/movable-clock.js';
import { SendLog } from '../memory-broker/send-log.js';
import { holdProcess, later, realNow } from '../memory-broker/turns.js';
import type { MemoryConnection } from '../memory-broker/wire/memory-connection.js';
import type { Network } from '../memory-broker/wire/pipe.js';
import { OpenHost } from './open-host.js';

type Reply = Pick<WireMessage, 'properties' | 'content'>;

/** The application, as far as its requests are concerned. */
interface Caller {
  answer(request: MessageView): Promise<Reply>;
  awaitsReplies(): boolean;
}

const CHECK_INTERVAL = 20;

/** With no turn of the event loop, so that a handler has set its timers when a test advances its fake ones. */
const instant: Network = { schedule: (arrive) => void Promise.resolve(Infinity).then(arrive) };

/** The broker in memory behind a harness. It routes nothing, and between two calls it keeps no process running. */
export class OpenBroker implements HarnessBroker {
  readonly clock = new MovableClock();
  readonly log = new SendLog();
  readonly #model: BrokerModel;
  readonly #host: OpenHost;
  readonly #caller: Caller;
  #queues = 0;

  constructor(caller: Caller) {
    const settings = { version: '4.3', clock: this.clock, network: instant } as const;
    this.#caller = caller;
    this.#model = new BrokerModel({ ...settings, published: (publish) => this.#note(publish) });
    this.#host = new OpenHost('/', settings);
    this.#model.hosts.set('/', this.#host);
  }

  addReader(): void {}

  /** It refuses no plain send, so it lists one at once. A test then also sees a send that its service does not await. */
  mark(properties: object, view: () => MessageView, isPlain: boolean): void {
    this.log.mark(properties, view);
    if (isPlain) this.log.note({ properties });
  }

  connect(login: InProcessLogin): Promise<MemoryConnection> {
    return this.#model.connect({ ...login, virtualHost: '/' });
  }

  async withQueueOf<T>(messages: readonly WireMessage[], use: (queue: string) => Promise<T>): Promise<T> {
    const queue = this.#host.queue(`harness.${++this.#queues}`, this);
    for (const { fields, content, properties } of messages) {
      // The queue reads the expiration only as a message arrives, and this message must not expire.
      const lasting: Reply['properties'] = { ...properties, expiration: undefined };
      queue.enqueue(stored({ properties: lasting, content }, fields.exchange, fields.routingKey));
      Object.assign(lasting, properties);
    }
    if (messages[0]!.fields.redelivered)
      for (const checkout of messages.map(() => queue.get()!)) checkout.settle('requeue');
    return use(queue.name).finally(holdProcess());
  }

  #note(publish: Publish): void {
    const request = this.log.note(publish);
    const { replyTo, expiration } = publish.properties;
    if (!request || replyTo !== DIRECT_REPLY_TO) return;
    const reply = (answer: Reply) => {
      for (const [address, deliver] of this.#host.replyAddresses) deliver(stored(answer, '', address));
    };
    void this.#caller.answer(request).then(reply);
    // The timer of a request does not keep the process running, and there is no socket that would.
    const end = realNow() + Number(expiration) + 100;
    const hold = () => {
      if (this.#caller.awaitsReplies() && realNow() < end) later(hold, CHECK_INTERVAL);
    };
    later(hold, CHECK_INTERVAL);
  }
}

function stored({ properties, content }: Reply, exchange: string, key: string): StoredMessage {
  return { exchange, keys: [key], properties, body: content, deaths: [] };
}
