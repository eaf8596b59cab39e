import { sleep, toMillis } from '#internal';
import { startBroker } from 'leveret/testing';
import { Exit, interruption, print, printJson, tell } from './terminal.js';

export async function dev(options: { port?: number; rabbitmq?: string; json?: boolean }): Promise<number> {
  tell('Starting a private RabbitMQ. Ctrl-C stops it and removes its data.');
  await using broker = await startBroker({ management: true, port: options.port, version: options.rabbitmq });
  const signal = interruption();
  const { version, managementUrl } = broker;
  // The broker has the default credentials, which the library and the command assume.
  const url = `amqp://127.0.0.1:${broker.port}`;
  if (options.json) printJson({ url, managementUrl, version });
  else {
    print([`RABBITMQ_URL=${url}`, `RABBITMQ_MANAGEMENT_URL=${managementUrl}`]);
    tell(`RabbitMQ ${version} is up. Log in to the management UI with RabbitMQ's default user, guest.`);
  }
  while (await sleep(toMillis('1d'), signal));
  return Exit.ok;
}
