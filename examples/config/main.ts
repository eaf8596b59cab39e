// An order that nobody pays expires and is cancelled. The broker, the topology and the listener are all in the file.
// In examples/, with RABBITMQ_URL set: npx tsc && node dist/config/main.js config/rabbit.yml (or config/rabbit.json)
import { EventEmitter, once } from 'node:events';
import { loadConfig, RabbitApplication } from 'leveret';

class Orders extends EventEmitter {
  cancel(order: { id: number }) {
    console.log(`Order ${order.id} was not paid in time, and is cancelled.`);
    this.emit('cancelled');
  }
}

const orders = new Orders();
const rabbit = new RabbitApplication({
  config: loadConfig(process.argv.find((argument) => /\.(yml|json)$/.test(argument)) ?? 'config/rabbit.yml'),
  services: [orders],
});

try {
  await rabbit.start();
  await Promise.all([once(orders, 'cancelled'), rabbit.template.convertAndSend(null, null, { id: 1 })]);
} finally {
  await rabbit.stop();
}
