import { execFileSync, spawnSync } from 'node:child_process';
import { constants } from 'node:os';
import { startBroker } from 'leveret/testing';

/** A broker for the demo or an example. A broker that is started here stops when this process ends, or earlier. */
export async function findBroker(prefix: string): Promise<{ url: string; stop?(): Promise<void> }> {
  if (process.env.RABBITMQ_URL) {
    console.log(`Using the broker at RABBITMQ_URL. This declares names that start with "${prefix}".`);
    return { url: process.env.RABBITMQ_URL };
  }
  if (docker('compose', 'version') && docker('info')) return { url: startInDocker() };
  console.log('Starting a private RabbitMQ...');
  return startBroker();
}

function docker(...args: string[]): boolean {
  return spawnSync('docker', args, { stdio: 'ignore', timeout: 10_000 }).status === 0;
}

function startInDocker(): string {
  console.log('Starting RabbitMQ from docker-compose.yml...');
  // A separate Compose project with free ports, so that a broker already started from the same file is not affected.
  const compose = (...args: string[]) =>
    execFileSync('docker', ['compose', '--project-name', `leveret-demo-${process.pid}`, ...args], {
      env: { ...process.env, RABBITMQ_PORT: '0', RABBITMQ_MANAGEMENT_PORT: '0' },
      stdio: ['ignore', 'pipe', 'inherit'],
      encoding: 'utf8',
    });
  process.once('exit', () => compose('down', '--volumes'));
  for (const signal of ['SIGINT', 'SIGTERM'] as const) {
    process.once(signal, () => process.exit(128 + constants.signals[signal]));
  }
  compose('up', '--wait');
  return `amqp://guest:guest@${compose('port', 'rabbitmq', '5672').trim()}`;
}
