// A stream keeps its events, so a projection that was wrong can be built again from the start, under a new reader's name.
import { IsInt, IsString } from 'class-validator';
import { RabbitApplication } from 'leveret';
import { countdown, logger } from '../support.js';

class StockChanged {
  @IsString() product!: string;
  @IsInt() change!: number;
}

const stream = { name: 'example.stock', type: 'stream', maxAge: '7d' } as const;
const rabbit = new RabbitApplication({ url: process.env.RABBITMQ_URL, logger, queues: [stream] });

const events = [
  { product: 'carrots', change: 10 },
  { product: 'clover', change: 4 },
  { product: 'carrots', change: -3 },
];

/** A real projection would be in a database, and would survive a restart as the reader's position does. */
async function addProjection(reader: string, amountOf: (event: StockChanged) => number) {
  const stock = new Map<string, number>();
  const { tick, finished } = countdown(events.length);
  const listener = await rabbit.listen(
    { id: reader, queue: stream.name, type: StockChanged, stream: { reader, from: 'first' } },
    (event) => {
      stock.set(event.product, (stock.get(event.product) ?? 0) + amountOf(event));
      tick();
    },
  );
  return async function printWhenCaughtUp() {
    await finished;
    await listener.close();
    console.log(`${reader}: ${[...stock].map(([product, amount]) => `${amount} ${product}`).join(', ')}.`);
  };
}

// The first version counts a sale as a delivery.
const printWrong = await addProjection('stock-v1', ({ change }) => Math.abs(change));
await rabbit.start();
for (const event of events) await rabbit.template.convertAndSend('', stream.name, event);
await printWrong();

// Nothing is sent again. The second version reads the same events.
const printRight = await addProjection('stock-v2', ({ change }) => change);
await printRight();

// Clean up, so that the example can run again. The readers will notice that the stream is a new one.
await rabbit.admin.deleteQueue(stream.name);
await rabbit.stop();
