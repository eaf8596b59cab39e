// An Express service whose listeners come from tsyringe. Try: curl -X POST localhost:3000/orders/1
import 'reflect-metadata';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import express from 'express';
import { Exchange, PublishError, Queue, RabbitApplication, RabbitListener, RabbitTemplate } from 'leveret';
import { container, singleton } from 'tsyringe';

@singleton()
class Payments {
  async charge(orderId: string) {
    await setTimeout(50);
    console.log(`Charged order ${orderId}`);
  }
}

@singleton()
class Orders {
  constructor(private readonly template: RabbitTemplate) {}

  place(id: string) {
    return this.template.convertAndSend('example.shop', 'order.placed', id, { timeout: '2s' });
  }
}

@singleton()
@Exchange({ name: 'example.shop', type: 'topic' })
@Queue({ name: 'example.charges', bindings: [{ exchange: 'example.shop', key: 'order.placed' }] })
class Billing {
  constructor(private readonly payments: Payments) {}

  @RabbitListener({ queue: 'example.charges', type: String, concurrency: 5 })
  onOrder(id: string) {
    return this.payments.charge(id);
  }
}

const rabbit = new RabbitApplication({
  url: process.env.RABBITMQ_URL,
  services: [Billing],
  resolve: (type) => container.resolve(type),
});
container.registerInstance(RabbitTemplate, rabbit.template);

const app = express();

app.use((_request, response, next) => {
  // A closing server waits for its connections, and a busy client would keep its connection open forever.
  response.once('close', () => server.listening || server.closeIdleConnections());
  next();
});

app.post('/orders/:id', async (request, response) => {
  try {
    response.status(202).json(await container.resolve(Orders).place(request.params.id));
  } catch (error) {
    if (!(error instanceof PublishError)) throw error;
    response.status(503).json({ outcome: error.outcome });
  }
});

app.get('/health', (_request, response) => {
  const { status } = rabbit.health();
  response.status(status === 'up' ? 200 : 503).json({ status });
});

await rabbit.start();
const server = app.listen(Number(process.env.PORT ?? 3000), '127.0.0.1');
await once(server, 'listening');
const signalled = Promise.race([once(process, 'SIGTERM'), once(process, 'SIGINT')]);
console.log(`Listening on http://127.0.0.1:${(server.address() as AddressInfo).port}`);

await signalled;
// Close the HTTP server first, because the requests that it is finishing still send messages.
await once(server.close(), 'close');
await rabbit.stop();
