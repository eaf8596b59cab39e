import { EventEmitter, once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { RabbitApplicationOptions } from 'leveret';
import type { Broker } from 'leveret/testing';
import { withApplication, type Network, type Result } from './harness.js';

const HEARTBEAT = 2000;
/** Long enough for the back-off to reach its longest pause. */
const OUTAGE = 3000;

interface Scenario {
  readonly name: string;
  readonly runs: number;
  /** In milliseconds. */
  readonly limit: number;
  readonly options?: RabbitApplicationOptions;
}

/** Gives the time from which the broker can be reached. */
type EndOutage = () => number | Promise<number>;

/**
 * Times from the end of an outage to the delivery of a message sent during it, so both connections must be back.
 * `fail` starts the outage, and gives a function that resolves when the broker can be reached.
 */
async function recovery(
  broker: Broker,
  { name, runs, limit, options }: Scenario,
  fail: (network: Network) => EndOutage | Promise<EndOutage>,
): Promise<Result> {
  const times: number[] = [];
  while (times.length < runs) {
    await withApplication(broker, { template: { timeout: '2m' }, ...options }, async (rabbit, network) => {
      const inbox = new EventEmitter();
      await rabbit.listen({ queue: 'q' }, () => void inbox.emit('delivery', performance.now()));
      const reachable = await fail(network);
      const [since, [at]] = await Promise.all([
        reachable(),
        once(inbox, 'delivery', { signal: AbortSignal.timeout(120_000) }) as Promise<[number]>,
        rabbit.template.convertAndSend('', 'q', 1),
      ]);
      times.push(Math.round(at - since));
    });
  }
  times.sort((a, b) => a - b);
  return {
    isMet: times.at(-1)! <= limit,
    text: `first delivery after ${name}: ${times.join(', ')} ms (limit ${limit})`,
  };
}

export const afterCut = (broker: Broker) =>
  recovery(broker, { name: 'a cut', runs: 5, limit: 1000 }, (network) => {
    network.down();
    return async () => {
      await sleep(OUTAGE);
      network.up();
      return performance.now();
    };
  });

export const afterSilence = (broker: Broker) =>
  recovery(
    broker,
    { name: `silence, heartbeat ${HEARTBEAT} ms`, runs: 3, limit: 3 * HEARTBEAT, options: { heartbeat: HEARTBEAT } },
    (network) => {
      network.silence();
      return () => performance.now();
    },
  );

export const afterKill = (broker: Broker) =>
  recovery(broker, { name: 'kill -9, from the port opening', runs: 3, limit: 1000 }, async () => {
    await broker.kill();
    return async () => (await Promise.all([portOpens(broker.port), broker.restart()]))[0];
  });

async function portOpens(port: number) {
  for (; ; await sleep(10, undefined, { ref: false })) {
    const socket = connect(port, '127.0.0.1');
    const isOpen = await once(socket, 'connect').catch(() => false);
    socket.destroy();
    if (isOpen) return performance.now();
  }
}
