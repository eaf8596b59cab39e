import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Child } from './child.js';
import { freePort } from './free-port.js';
import { configFile, pluginsFile, type NodeSettings } from './node-config.js';
import type { Sandbox } from './sandbox.js';

const BOOT_TIMEOUT = 120_000;
// The end of the banner, printed at any log level once the listeners are open.
const BOOTED = /completed with \d+ plugins/;

/** One RabbitMQ node in a sandbox. Its ports and data stay the same from one run to the next. */
export class BrokerNode {
  readonly #sandbox: Sandbox;
  readonly #env: NodeJS.ProcessEnv;
  #server?: Child;
  #lastRestart: Promise<unknown> = Promise.resolve();

  static async create(sandbox: Sandbox, settings: NodeSettings): Promise<BrokerNode> {
    const folder = join(sandbox.folder, settings.name);
    const env = {
      RABBITMQ_NODENAME: settings.name,
      RABBITMQ_DIST_PORT: String(await freePort()),
      RABBITMQ_CTL_DIST_PORT_MIN: '0',
      RABBITMQ_CTL_DIST_PORT_MAX: '0',
      RABBITMQ_MNESIA_BASE: join(folder, 'data'),
      RABBITMQ_LOG_BASE: join(folder, 'log'),
      RABBITMQ_CONFIG_FILE: join(folder, 'rabbitmq.conf'),
      RABBITMQ_ENABLED_PLUGINS_FILE: join(folder, 'enabled_plugins'),
      RABBITMQ_PLUGINS_DIR: join(sandbox.installation.home, 'plugins'),
      // These three do not exist. Left unset, they would be looked for in /etc.
      RABBITMQ_CONFIG_FILES: join(folder, 'conf.d'),
      RABBITMQ_CONF_ENV_FILE: join(folder, 'rabbitmq-env.conf'),
      RABBITMQ_ADVANCED_CONFIG_FILE: join(folder, 'advanced.config'),
      // Makes the start script exec the VM, so that a signal reaches the node itself.
      RABBITMQ_ALLOW_INPUT: 'true',
      // The default pins schedulers to cores, and the machine is shared with the tests.
      RABBITMQ_SCHEDULER_BIND_TYPE: 'u',
    };
    await mkdir(folder);
    await writeFile(env.RABBITMQ_CONFIG_FILE, await configFile(settings));
    await writeFile(env.RABBITMQ_ENABLED_PLUGINS_FILE, pluginsFile(settings, sandbox.installation.plugins));
    return new BrokerNode(sandbox, env);
  }

  private constructor(sandbox: Sandbox, env: NodeJS.ProcessEnv) {
    this.#sandbox = sandbox;
    this.#env = env;
  }

  /** Shuts the node down if it runs, then boots it. Calls take turns, since two VMs cannot share the data. */
  restart(): Promise<void> {
    const restart = this.#lastRestart.then(async () => {
      await this.#server?.end('SIGTERM');
      await this.#boot();
    });
    this.#lastRestart = restart.catch(() => {});
    return restart;
  }

  async kill(): Promise<void> {
    await this.#server?.end('SIGKILL');
  }

  async ctl(args: readonly string[]): Promise<string> {
    const ctl = this.#run('rabbitmqctl', args);
    ctl.stdin.end();
    if (await ctl.wait()) return ctl.stdout;
    // rabbitmqctl repeats its arguments after a mistake in them, and one may be a password.
    throw new Error(`rabbitmqctl ${args[0]} failed:\n${ctl.output.replace(/^Arguments given:\n.*\n/m, '').trim()}`);
  }

  async #boot(): Promise<void> {
    const server = (this.#server = this.#run('rabbitmq-server', ['-noinput']));
    const deadline = Date.now() + BOOT_TIMEOUT;
    while (!BOOTED.test(server.stdout)) {
      if (!server.running) throw new Error(`RabbitMQ exited while it was starting:\n${server.output.trim()}`);
      if (Date.now() > deadline) {
        await this.kill();
        throw new Error(`RabbitMQ did not start in ${BOOT_TIMEOUT / 1000} s:\n${server.output.trim()}`);
      }
      await sleep(25);
    }
  }

  #run(script: string, args: readonly string[]): Child {
    return this.#sandbox.spawn(join(this.#sandbox.installation.home, 'sbin', script), args, this.#env);
  }
}
