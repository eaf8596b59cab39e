import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { delimiter } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { eventually } from '../support/index.js';

const fixture = (name: string) => fileURLToPath(new URL(`fixtures/${name}`, import.meta.url));
const JARS = ['amqp-client', 'slf4j-api', 'slf4j-nop'].map((name) => `/usr/share/java/${name}.jar`);

export const CLIENTS = [
  {
    name: 'pika',
    packages: 'python3-pika',
    isInstalled: spawnSync('/usr/bin/python3', ['-c', 'import pika']).status === 0,
    command: ['/usr/bin/python3', fixture('client.py')],
  },
  {
    name: 'the Java client',
    packages: 'librabbitmq-client-java default-jdk-headless',
    isInstalled: [...JARS, '/usr/bin/javac'].every((path) => existsSync(path)),
    command: ['/usr/bin/java', '-XX:TieredStopAtLevel=1', '-cp', JARS.join(delimiter), fixture('Client.java')],
  },
];

/** One process serves all the tests, since a JVM is slow to start. It answers commands in their order. */
export class ClientProcess {
  readonly #child;
  readonly #lines;
  readonly #ended;

  constructor([program, ...args]: string[]) {
    this.#child = spawn(program!, args, { stdio: ['pipe', 'pipe', 'inherit'] });
    this.#child.stdin.on('error', () => {});
    this.#lines = createInterface(this.#child.stdout)[Symbol.asyncIterator]();
    this.#ended = once(this.#child, 'close');
  }

  async ask(command: object) {
    this.#child.stdin.write(`${JSON.stringify(command)}\n`);
    const line = await this.#lines.next();
    if (line.done) throw new Error('The client has exited');
    const { result, error } = JSON.parse(line.value);
    if (error) throw new Error(error);
    return result;
  }

  async stop() {
    this.#child.kill('SIGKILL');
    await this.#ended;
  }
}

/** What Spring's RabbitTemplate gives a JSON message: no message id and no timestamp. */
const SPRING_DEFAULTS = { contentType: 'application/json', contentEncoding: 'UTF-8', deliveryMode: 2, priority: 0 };

/** A foreign client's connection to one vhost. Encoding and compressing happen on its side. */
export class ForeignClient {
  readonly #ask;

  constructor(client: ClientProcess, url: string) {
    this.#ask = (command: object) => client.ask({ url, ...command });
  }

  /** `options` holds the properties, and `exchange`, `charset`, `compress` and `repeat`. */
  async publish(key: string, text: string, options: object = {}) {
    const defaults = { ...SPRING_DEFAULTS, exchange: '', charset: 'UTF-8', repeat: 1 };
    await this.#ask({ do: 'publish', key, text, ...defaults, ...options });
  }

  /** The next message of a queue, once there is one. */
  take(queue: string) {
    // Each look takes a message, so the looks must not overlap.
    let look;
    return eventually(async () => {
      const message = await (look ??= this.#ask({ do: 'take', queue }));
      if (message) return message;
      look = undefined;
      throw new Error(`"${queue}" is empty`);
    });
  }

  async close() {
    await this.#ask({ do: 'close' });
  }
}
