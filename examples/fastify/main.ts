// A Fastify service, with no decorators. Try: curl -X POST localhost:3000/orders/1
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import Fastify from 'fastify';
import { PublishError, RabbitApplication } from 'leveret';

const app = Fastify({ logger: { level: 'warn' } });
const rabbit = new RabbitApplication({
  url: process.env.RABBITMQ_URL,
  logger: app.log,
  exchanges: [{ name: 'example.shop', type: 'topic' }],
  queues: [{ name: 'example.charges', bindings: [{ exchange: 'example.shop', key: 'order.placed' }] }],
});

await rabbit.listen({ queue: 'example.charges', type: String, concurrency: 5 }, async (id) => {
  await setTimeout(50);
  console.log(`Charged order ${id}`);
});

app.post<{ Params: { id: string } }>('/orders/:id', async (request, reply) => {
  try {
    const { id } = request.params;
    const sent = await rabbit.template.convertAndSend('example.shop', 'order.placed', id, { timeout: '2s' });
    return reply.code(202).send(sent);
  } catch (error) {
    if (!(error instanceof PublishError)) throw error;
    return reply.code(503).send({ outcome: error.outcome });
  }
});

app.get('/health', (_request, reply) => {
  const { status } = rabbit.health();
  return reply.code(status === 'up' ? 200 : 503).send({ status });
});

app.addHook('onSend', async (_request, reply) => {
  // A closing server waits for its connections, and would keep this one alive.
  if (!app.server.listening) reply.header('Connection', 'close');
});
// This hook runs after the last request has been answered, so running requests can still send messages.
app.addHook('onClose', () => rabbit.stop());

await rabbit.start();
const address = await app.listen({ port: Number(process.env.PORT ?? 3000), host: '127.0.0.1' });
const signalled = Promise.race([once(process, 'SIGTERM'), once(process, 'SIGINT')]);
console.log(`Listening on ${address}`);

await signalled;
await app.close();
