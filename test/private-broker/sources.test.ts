import { startBroker } from 'leveret/testing';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';

let root: string;
let printed: string;

beforeEach(() => {
  root = mkdtempSync(join(tmpdir(), 'leveret-test-'));
  mkdirSync(join(root, 'bin'));
  vi.stubEnv('PATH', join(root, 'bin'));
  vi.stubEnv('XDG_CACHE_HOME', root);
  vi.stubEnv('LEVERET_RABBITMQ_VERSION', undefined);
  vi.stubEnv('LEVERET_RABBITMQ_HOME', undefined);
  printed = '';
  vi.spyOn(process.stderr, 'write').mockImplementation((text) => Boolean((printed += String(text))));
});

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
  rmSync(root, { recursive: true });
});

const installMicromamba = (script: string) =>
  writeFileSync(join(root, 'bin/micromamba'), `#!/bin/sh\nPATH=/usr/bin:/bin\n${script}`, { mode: 0o755 });

test('with no source, the error is one line with the command to run', async () => {
  await expect(startBroker()).rejects.toThrow(/^Found no RabbitMQ and no way to download one\. Run: .*mamba.*$/);
});

test('an installed RabbitMQ of another version than the one asked for is refused', async () => {
  mkdirSync(join(root, 'rabbitmq/plugins/rabbit-3.13.7'), { recursive: true });
  mkdirSync(join(root, 'rabbitmq/sbin'));
  writeFileSync(join(root, 'rabbitmq/sbin/rabbitmq-server'), '');
  symlinkSync(join(root, 'rabbitmq/sbin/rabbitmq-server'), join(root, 'bin/rabbitmq-server'));

  await expect(startBroker({ version: '3.1' })).rejects.toThrow(/3\.1 was requested, but .* has 3\.13\.7/);
  vi.stubEnv('LEVERET_RABBITMQ_VERSION', '4.2');
  await expect(startBroker()).rejects.toThrow('4.2 was requested');
});

test('LEVERET_RABBITMQ_HOME comes before every other source, and must be an installation', async () => {
  installMicromamba('exit 1');
  vi.stubEnv('LEVERET_RABBITMQ_HOME', root);
  await expect(startBroker()).rejects.toThrow(/LEVERET_RABBITMQ_HOME is .*sbin\/rabbitmq-server/);

  mkdirSync(join(root, 'plugins/rabbit-4.3.5'), { recursive: true });
  mkdirSync(join(root, 'sbin'));
  writeFileSync(join(root, 'sbin/rabbitmq-server'), '');

  await expect(startBroker({ version: '4.2' })).rejects.toThrow(`${root} has 4.3.5`);
});

test('a failed download gives the reason and is not cached', async () => {
  installMicromamba('echo "no such package" >&2; exit 1');

  await expect(startBroker()).rejects.toThrow(/Could not download RabbitMQ 4\.2 from conda-forge.*no such package/s);
  expect(readdirSync(join(root, 'leveret'))).toEqual([]);
});

test('two downloads at once leave one copy, which later starts reuse', async () => {
  // Each waits for the other, then delivers a version that is refused, by an error that names the folder.
  installMicromamba(`
    while [ "$1" != --prefix ]; do shift; done
    mkdir -p "$2/lib/rabbitmq/plugins/rabbit-0.0.0"
    echo >> "$0.calls"
    while [ "$(wc -l < "$0.calls")" -lt 2 ]; do sleep 0.05; done`);
  const start = () => startBroker().catch((error) => error.message);
  vi.stubEnv('LEVERET_RABBITMQ_VERSION', '4.2');

  const [first, second] = await Promise.all([start(), start()]);
  installMicromamba('exit 1');

  const [link, copy, ...rest] = readdirSync(join(root, 'leveret')).sort();
  expect([link, rest]).toEqual(['conda-4.2', []]);
  expect(first).toContain(`${copy}/env/lib/rabbitmq has 0.0.0`);
  expect([second, await start()]).toEqual([first, first]);
  expect(printed).toContain('Downloading RabbitMQ 4.2');
});
