import { randomUUID } from 'node:crypto';
import { checkArguments, describeContract, is, messageOf } from '#internal';
import {
  ConfigError,
  type Duration,
  type InputOf,
  type MessageContract,
  type RabbitTemplate,
  type SendOptions,
} from 'leveret';
import { MemoryBroker, type MemoryBrokerOptions } from './memory-broker/memory-broker.js';

/** One run of `everyOrder()`. */
export interface OrderRun {
  /** A new broker for this run. It is stopped afterwards, with the applications that still use it. */
  readonly broker: MemoryBroker;
  /** Plays the events in this run's order through the template, and waits after each until the broker is idle. */
  play(this: void, template: RabbitTemplate): Promise<void>;
}

type Event = Duration | readonly [contract: MessageContract, payload: unknown, options?: SendOptions];

/** 6 events have 720 orders, and 7 have 5,040. */
const MAX_EVENTS = 6;

const eventsSchema = is.list(
  is.either(
    is.duration(0, '3650d'),
    is.code(
      '[contract, payload]',
      (value) => Array.isArray(value) && typeof (value[0] as MessageContract | undefined)?.key === 'string',
    ),
  ),
  1,
);

/**
 * Runs a test for every order of up to 6 events, and again for every order with duplicates. An event is a contract with a
 * payload, or a duration for which time passes. It rejects at the first run that fails, and names that run's order. Otherwise it
 * resolves to the number of runs.
 *
 * @example
 * await everyOrder([[OrderPlaced, order], [PaymentTaken, payment], '15m'], async ({ broker, play }) => {
 *   const shop = await startShop(broker.url);
 *   await play(shop.rabbit.template);
 *   expect(broker.messages('shipping').length + broker.messages('refunds').length).toBe(1);
 * });
 */
export async function everyOrder<const Contracts extends readonly unknown[]>(
  events: {
    readonly [Index in keyof Contracts]:
      | Duration
      | readonly [
          contract: Contracts[Index] & MessageContract,
          payload: NoInfer<InputOf<Contracts[Index]>>,
          options?: SendOptions,
        ];
  },
  test: (run: OrderRun) => unknown,
  options: MemoryBrokerOptions = {},
): Promise<number> {
  checkArguments('everyOrder()', [eventsSchema, events], [is.function, test]);
  if (events.length > MAX_EVENTS)
    throw new ConfigError(
      `everyOrder() takes up to ${MAX_EVENTS} events, and got ${events.length}. Send the others before play().`,
    );
  const orders = [...ordersOf((events as readonly Event[]).map((event, index) => ({ event, number: index + 1 })))];
  for (const hasDuplicates of [false, true]) {
    for (const order of orders) {
      try {
        await runOnce(
          order.map(({ event }) => event),
          hasDuplicates,
          test,
          options,
        );
      } catch (cause) {
        const names = order.map(
          ({ event, number }) =>
            `${number}. ${typeof event === 'object' ? describeContract(event[0]).name : `wait ${event}`}`,
        );
        const repeats = hasDuplicates ? ', when each event is followed by duplicates of all the messages so far' : '';
        throw new Error(`It fails in the order ${names.join(', ')}${repeats}: ${messageOf(cause)}`, { cause });
      }
    }
  }
  return 2 * orders.length;
}

async function runOnce(
  events: readonly Event[],
  hasDuplicates: boolean,
  test: (run: OrderRun) => unknown,
  options: MemoryBrokerOptions,
) {
  await using broker = new MemoryBroker(options);
  let hasPlayed = false;
  const play = async (template: RabbitTemplate) => {
    const sends: (() => Promise<void>)[] = [];
    for (const event of events) {
      if (typeof event === 'object') {
        const [contract, payload, own] = event;
        const messageId = own?.messageId ?? randomUUID();
        sends.push(() => template.publish(contract, payload, { ...own, messageId }).then(() => broker.idle()));
        await sends.at(-1)!();
      } else await broker.advance(event);
      if (hasDuplicates) for (const send of sends) await send();
    }
    hasPlayed = true;
  };
  await test({ broker, play });
  if (!hasPlayed)
    throw new ConfigError('The test ended before its events had been played. Await play(template) in it.');
}

function* ordersOf<T>(items: readonly T[]): Generator<T[]> {
  if (items.length === 0) yield [];
  for (const [index, first] of items.entries())
    for (const rest of ordersOf(items.toSpliced(index, 1))) yield [first, ...rest];
}
