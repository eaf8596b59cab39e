// A virtual host for each tenant: one application for each, with the same listener.
import { RabbitApplication } from 'leveret';
import { MemoryBroker } from 'leveret/testing';
import { logger } from '../support.js';

await using broker = new MemoryBroker();
const { url } = broker;

const applications = new Map<string, RabbitApplication>();

async function addTenant(tenant: string) {
  const rabbit = new RabbitApplication({ url: `${url}/${encodeURIComponent(tenant)}`, logger });
  await rabbit.listen({ queue: { name: 'billing' }, type: Number }, (order) => {
    console.log(`Billed order ${order} of ${tenant}.`);
  });
  await rabbit.start();
  applications.set(tenant, rabbit);
}

await Promise.all(['acme', 'globex'].map(addTenant));
await applications.get('globex')!.template.convertAndSend('', 'billing', 4);
await broker.idle();
