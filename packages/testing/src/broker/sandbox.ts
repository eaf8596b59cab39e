import { randomUUID } from 'node:crypto';
import { mkdtemp, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { Child } from './child.js';
import { freePort } from './free-port.js';
import type { Installation } from './installation.js';

// Each line of input lists the live process groups. The input ends when its writer does, even by SIGKILL, which no
// handler in the writer could see. A dying process may still write, hence the second attempt to remove the folder.
const REAPER = `
while read -r line; do groups=$line; done
for group in $groups; do kill -s KILL -- "-$group"; done
rm -rf "$1" || { sleep 1; rm -rf "$1"; }`;

/** What the nodes of one broker share: a folder, an Erlang cookie and an epmd. None of it outlives this process. */
export class Sandbox {
  readonly installation: Installation;
  readonly folder: string;
  readonly #env: NodeJS.ProcessEnv;
  readonly #reaper: Child;
  readonly #children = new Set<Child>();
  #closed?: Promise<void>;

  static async open(installation: Installation): Promise<Sandbox> {
    const epmdPort = await freePort();
    const sandbox = new Sandbox(installation, await mkdtemp(join(tmpdir(), 'leveret-broker-')), epmdPort);
    await writeFile(join(sandbox.folder, '.erlang.cookie'), randomUUID(), { mode: 0o400 });
    sandbox.spawn('epmd', []);
    return sandbox;
  }

  private constructor(installation: Installation, folder: string, epmdPort: number) {
    this.installation = installation;
    this.folder = folder;
    // Built from nothing, so that the user's RABBITMQ_* and ERL_* variables do not reach the node.
    this.#env = {
      PATH: [installation.erlangBin, process.env.PATH, '/usr/bin', '/bin'].filter(Boolean).join(delimiter),
      HOME: folder,
      LANG: 'C.UTF-8',
      ERL_EPMD_ADDRESS: '127.0.0.1',
      ERL_EPMD_PORT: String(epmdPort),
      ERL_CRASH_DUMP_SECONDS: '0',
      // Every Erlang VM reads these: the node, rabbitmqctl, and the one that a node runs to start epmd as a daemon.
      ERL_AFLAGS: '-start_epmd false -kernel inet_dist_use_interface {127,0,0,1}',
    };
    this.#reaper = new Child('/bin/sh', ['-c', REAPER, 'leveret-reaper', folder], { env: this.#env });
  }

  spawn(command: string, args: readonly string[], env: NodeJS.ProcessEnv = {}): Child {
    if (this.#closed) throw new Error('This broker was stopped permanently. Call startBroker() for a new one.');
    const child = new Child(command, args, { cwd: this.folder, env: { ...this.#env, ...env } });
    this.#children.add(child);
    this.#tellReaper();
    void child.ended.then(() => {
      this.#children.delete(child);
      this.#tellReaper();
    });
    return child;
  }

  close(): Promise<void> {
    return (this.#closed ??= this.#close());
  }

  async #close(): Promise<void> {
    const children = [...this.#children];
    this.#reaper.stdin.end();
    const [removed] = await Promise.all([this.#reaper, ...children].map((child) => child.wait()));
    if (!removed) throw new Error(`Could not remove the broker's folder ${this.folder}:\n${this.#reaper.output}`);
  }

  #tellReaper(): void {
    if (!this.#closed) this.#reaper.stdin.write(`${[...this.#children].map((child) => child.pid).join(' ')}\n`);
  }
}
