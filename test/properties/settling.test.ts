import { EventEmitter } from 'node:events';
import { setImmediate as turn } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Channel } from '../../packages/core/src/connection/channel';
import { Consumer } from '../../packages/core/src/listener/consuming/consumer';
import { Copier } from '../../packages/core/src/listener/settling/copier';
import type { ReceivedDelivery } from '../../packages/core/src/listener/settling/received-delivery';
import { Settler } from '../../packages/core/src/listener/settling/settler';
import { Workload } from '../../packages/core/src/listener/settling/workload';
import { realTime } from '../../packages/core/src/support/clock';
import { CapturedLog } from '../support/captured-log.js';
import { seed } from './seed.js';

type Fate = 'acked' | 'requeued' | 'rejected';

interface Tracked {
  readonly id: string;
  readonly channel: BrokerChannel;
  delivery?: ReceivedDelivery;
  /** What the first call on it asked for. A copy turns into `acked` when it is confirmed. */
  wanted?: Fate | 'copied';
  /** What the broker was told. */
  fate?: Fate;
}

/** The broker's side of a channel, in the place of amqplib's. It notes each breach of the rules for tags. */
class BrokerChannel extends EventEmitter {
  readonly breaches: string[] = [];
  readonly unacked = new Map<number, Tracked>();
  isClosed = false;
  #tag = 0;
  #receive;

  async prefetch() {}

  async consume(_queue, receive) {
    this.#receive = receive;
    return { consumerTag: 'tag' };
  }

  async close() {
    this.isClosed = true;
    this.emit('close');
  }

  deliver(message: Tracked) {
    const fields = { deliveryTag: ++this.#tag, exchange: '', routingKey: 'q', redelivered: false };
    this.unacked.set(this.#tag, message);
    this.#receive({ fields, properties: { messageId: message.id, headers: {} }, content: Buffer.from(message.id) });
  }

  ack(wire, multiple) {
    this.#settle(wire, multiple, 'acked');
  }

  nack(wire, multiple, requeue) {
    this.#settle(wire, multiple, requeue ? 'requeued' : 'rejected');
  }

  #settle({ fields: { deliveryTag }, properties: { messageId } }, multiple: boolean, fate: Fate) {
    if (this.isClosed || this.unacked.get(deliveryTag)?.id !== messageId) {
      this.breaches.push(`${messageId} was ${fate} by a stale or settled tag`);
    }
    for (const [tag, message] of this.unacked) {
      if (multiple ? tag > deliveryTag : tag !== deliveryTag) continue;
      if (message.wanted !== fate) this.breaches.push(`${message.id} was ${fate}, but should be ${message.wanted}`);
      message.fate = fate;
      this.unacked.delete(tag);
    }
  }
}

const steps = fc.record({
  action: fc.constantFrom(
    ...(['deliver', 'deliver', 'deliver', 'begin', 'begin', 'begin', 'ack', 'ack', 'return'] as const),
    ...(['requeue', 'nack', 'fail', 'confirm', 'turn', 'turn', 'cut', 'close'] as const),
  ),
  pick: fc.nat(),
  multiple: fc.boolean(),
});
const listeners = fc.record({
  acknowledgeMode: fc.constantFrom('auto', 'manual', 'none'),
  recoverer: fc.constantFrom('park', 'reject'),
  retries: fc.boolean(),
});

test('no ack is double, stale or over-reaching, and each message is settled once, as first asked', async () => {
  const scripts = fc.array(steps, { maxLength: 120, size: 'max' });
  const property = fc.asyncProperty(listeners, scripts, async ({ acknowledgeMode, recoverer, retries }, script) => {
    const messages: Tracked[] = [];
    const channels: BrokerChannel[] = [];
    const copies: { message: Tracked; confirm: () => void }[] = [];
    const copied: string[] = [];
    const byId = (id) => messages[Number(id)]!;
    const publish = ({ properties: { messageId } }) => {
      copied.push(messageId);
      return new Promise<void>((confirm) => copies.push({ message: byId(messageId), confirm }));
    };
    const retry = { attempts: 2, waitAfter: () => (retries ? 1000 : undefined) };
    const settings = { id: 'q', acknowledgeMode, concurrency: 1, prefetch: 32, retry, handlers: [] } as never;
    const context = {
      copies: { publish },
      topology: { async add() {} },
      publishing: { link: { frameMax: 131_072 } },
      sender: {},
      logger: new CapturedLog(),
      events: { emit() {}, isHeard: () => false },
    };
    const settler = new Settler(settings, context as never, new Copier(context as never, 'q'), () => {});
    const plan = { name: 'q', parkingName: 'q.dlq', retry, recoverer, brokerWaits: [1000], retryAfter() {} } as never;
    const workload = new Workload(realTime);
    const open = () => {
      const channel = new BrokerChannel();
      channels.push(channel);
      const link = {
        openChannel: async () => new Channel(channel as never, { failure: undefined, watch: (call) => call }),
      };
      const receive = (envelope) => (byId(envelope.wire.properties.messageId).delivery = settler.admit(envelope));
      return Consumer.open(link as never, { settings, plan, workload, receive });
    };
    let consumer = await open();

    const begun = () => messages.filter(({ delivery }) => delivery!.stage !== 'waiting');
    const want = (last: Tracked, wanted: Tracked['wanted'], multiple: boolean) => {
      if (last.wanted || last.channel.isClosed) return;
      const earlier = begun().filter(({ id, channel }) => channel === last.channel && Number(id) < Number(last.id));
      for (const message of multiple ? [...earlier, last] : [last]) message.wanted ??= wanted;
    };
    const recovered = recoverer === 'park' ? 'copied' : 'rejected';
    const confirm = (index: number) => {
      const [copy] = copies.splice(index, 1);
      if (copy!.message.wanted === 'copied') copy!.message.wanted = 'acked';
      copy!.confirm();
    };

    for (const { action, pick, multiple } of script) {
      const channel = channels.at(-1)!;
      // Counted from the newest, which are the likeliest to be open.
      const among = (list: Tracked[]) => list.at(-1 - (pick % Math.min(list.length, 6)));
      const message = among(begun());
      if (action === 'deliver') {
        messages.push({ id: String(messages.length), channel });
        channel.deliver(messages.at(-1)!);
      } else if (action === 'begin') {
        const next = among(messages.filter(({ delivery }) => delivery!.stage === 'waiting'));
        if (next) next.delivery!.stage = 'running';
      } else if (action === 'turn') await turn();
      else if (action === 'confirm') {
        if (copies.length > 0) confirm(pick % copies.length);
      } else if (action === 'cut' || action === 'close') {
        if (pick % 3 > 0) continue;
        // A close on purpose must flush the acks that have been made.
        if (action === 'close') await turn();
        if (action === 'close' && message) {
          want(message, 'acked', false);
          message.delivery!.ack();
        }
        await (action === 'cut' ? channel : consumer).close();
        if (action === 'close' && acknowledgeMode !== 'none') {
          expect([...channel.unacked.values()].filter(({ wanted }) => wanted === 'acked')).toEqual([]);
        }
        consumer = await open();
      } else if (!message) continue;
      else if (action === 'ack') {
        want(message, 'acked', multiple);
        message.delivery!.ack({ multiple });
      } else if (action === 'return') {
        if (acknowledgeMode !== 'manual') want(message, 'acked', false);
        settler.complete(message.delivery!);
      } else if (action === 'fail') {
        want(message, retries ? 'copied' : recovered, false);
        message.delivery!.fail(new Error('no'));
      } else {
        want(message, action === 'requeue' ? 'requeued' : recovered, multiple);
        message.delivery!.nack({ requeue: action === 'requeue', multiple });
      }
    }
    for (const message of messages) {
      want(message, 'acked', false);
      message.delivery!.ack();
    }
    await turn();
    while (copies.length > 0) confirm(0);
    await turn();

    expect(channels.flatMap(({ breaches }) => breaches)).toEqual([]);
    expect(copied).toEqual([...new Set(copied)]);
    expect([...consumer.unsettled, workload.copies]).toEqual([0]);
    if (acknowledgeMode === 'none') expect(messages.filter(({ fate }) => fate).map(({ id }) => id)).toEqual([]);
    else expect([...channels.at(-1)!.unacked.keys()]).toEqual([]);
  });
  await fc.assert(property, { seed, numRuns: 1000 });
});
