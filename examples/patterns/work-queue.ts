// Workers compete for the jobs of one queue, and each job is done by one of them.
import { setTimeout as sleep } from 'node:timers/promises';
import { RabbitApplication } from 'leveret';
import { countdown, logger } from '../support.js';

const { tick, finished } = countdown(6);
const rabbit = new RabbitApplication({ url: process.env.RABBITMQ_URL, logger, queues: [{ name: 'example.jobs' }] });

for (const [id, pace] of Object.entries({ hare: 50, tortoise: 400 })) {
  // With a prefetch of 1, the next job goes to a worker that is free.
  await rabbit.listen({ id, queue: 'example.jobs', type: Number, prefetch: 1 }, async (job) => {
    await sleep(pace);
    console.log(`The ${id} finished job ${job}.`);
    tick();
  });
}

await rabbit.start();
for (const job of [1, 2, 3, 4, 5, 6]) await rabbit.template.convertAndSend('', 'example.jobs', job);
await finished;
await rabbit.stop();
