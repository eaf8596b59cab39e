import { execFile } from 'node:child_process';
import { existsSync, realpathSync } from 'node:fs';
import { readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { delimiter, dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { cachedDownload } from './cached-download.js';
import { readInstallation, type Installation } from './installation.js';

const run = promisify(execFile);

/** RabbitMQ from the first source that this machine has. */
export async function findInstallation(version: string | undefined): Promise<Installation> {
  if (version !== undefined && !/^\d+\.\d+(\.\d+)?$/.test(version)) {
    throw new Error(
      `Invalid RabbitMQ version ${JSON.stringify(version)}. Expected a version such as "4.2" or "4.2.5".`,
    );
  }
  const installation =
    (await fromVariable()) ?? (await fromConda(version ?? '4.2')) ?? (await fromPath()) ?? (await fromDebian());
  if (!installation) {
    throw new Error(`Found no RabbitMQ and no way to download one. Run: ${installCommand()}`);
  }
  if (version !== undefined && !`${installation.version}.`.startsWith(`${version}.`)) {
    throw new Error(
      `RabbitMQ ${version} was requested, but ${installation.home} has ${installation.version}. ` +
        `To let Leveret download other versions, run: ${installCommand()}`,
    );
  }
  return installation;
}

async function fromVariable(): Promise<Installation | undefined> {
  const given = process.env.LEVERET_RABBITMQ_HOME;
  if (!given) return undefined;
  const home = resolve(given);
  if (!existsSync(join(home, 'sbin/rabbitmq-server')) || !existsSync(join(home, 'plugins'))) {
    throw new Error(`LEVERET_RABBITMQ_HOME is ${home}, which is not a folder with sbin/rabbitmq-server and plugins.`);
  }
  // Where conda and some packages keep the matching Erlang. Otherwise the Erlang on the PATH is used.
  const erlangBin = ['erlang/bin', '../../bin']
    .map((path) => join(home, path))
    .find((bin) => existsSync(join(bin, 'erl')));
  return readInstallation(home, erlangBin);
}

async function fromConda(version: string): Promise<Installation | undefined> {
  const conda = which('micromamba') ?? which('mamba') ?? which('conda');
  if (!conda) return undefined;
  const folder = await cachedDownload(`conda-${version}`, `RabbitMQ ${version} from conda-forge`, async (target) => {
    const channel = ['--override-channels', '--channel', 'conda-forge'];
    await run(conda, [
      'create',
      '--yes',
      '--quiet',
      '--prefix',
      join(target, 'env'),
      ...channel,
      `rabbitmq-server=${version}`,
    ]);
  });
  return readInstallation(join(folder, 'env/lib/rabbitmq'), join(folder, 'env/bin'));
}

async function fromPath(): Promise<Installation | undefined> {
  const server = which('rabbitmq-server');
  if (!server) return undefined;
  // What a Linux package puts on the PATH is a wrapper that insists on root. The real script is in lib/rabbitmq/bin.
  const home = [server, join(realpathSync(dirname(server)), '../lib/rabbitmq/bin/rabbitmq-server')]
    .filter((script) => existsSync(script))
    .map((script) => resolve(realpathSync(script), '../..'))
    .find((candidate) => existsSync(join(candidate, 'plugins')));
  return home === undefined ? undefined : readInstallation(home);
}

async function fromDebian(): Promise<Installation | undefined> {
  if (!which('apt-get') || !which('dpkg')) return undefined;
  const folder = await cachedDownload('debian', "RabbitMQ from the system's apt sources", unpackDebian);
  const home = resolve(realpathSync(join(folder, 'usr/lib/rabbitmq/bin/rabbitmq-server')), '../..');
  return readInstallation(home, join(folder, 'usr/lib/erlang/bin'));
}

async function unpackDebian(folder: string): Promise<void> {
  try {
    const { stdout } = await run('apt-cache', ['depends', '--recurse', '--important', 'rabbitmq-server']);
    await run('apt-get', ['download', 'rabbitmq-server', ...(stdout.match(/^erlang-\S+$/gm) ?? [])], { cwd: folder });
  } catch (cause) {
    throw new Error(`${(cause as Error).message.trim()}\nRun: sudo apt-get update`, { cause });
  }
  for (const archive of await readdir(folder)) {
    await run('dpkg', ['--extract', join(folder, archive), folder]);
    await rm(join(folder, archive));
  }
  const erl = join(folder, 'usr/lib/erlang/bin/erl');
  const script = await readFile(erl, 'utf8');
  await writeFile(erl, script.replaceAll('/usr/lib/erlang', join(folder, 'usr/lib/erlang')));
}

function which(program: string): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return folders.map((folder) => resolve(folder, program)).find((path) => existsSync(path));
}

function installCommand(): string {
  return process.platform === 'darwin' ? 'brew install micromamba' : '"${SHELL}" <(curl -L micro.mamba.pm/install.sh)';
}
