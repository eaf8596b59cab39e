import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { eventually } from '../support/index.js';
import { mount } from './servers.js';

/** Mounts a console in each of two applications. Resolves to the address of the proxy before them. */
export async function replicasBehindNginx(
  start: () => Promise<Parameters<typeof mount>[0]>,
  options: Parameters<typeof mount>[1],
) {
  return startNginx(await Promise.all([0, 1].map(async () => mount(await start(), options))));
}

/** A plain proxy_pass to these consoles in turn, which passes no header on. Resolves to its address. */
async function startNginx(urls: string[]) {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  const folder = mkdtempSync(join(tmpdir(), 'leveret-nginx-'));
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((kind) => `${kind}_temp_path ${kind};`);
  const servers = urls.map((url) => `server ${new URL(url).host};`);
  writeFileSync(
    join(folder, 'nginx.conf'),
    `daemon off; master_process off; pid nginx.pid; events {}
    http {
      access_log off; ${temporary.join(' ')}
      upstream consoles { ${servers.join(' ')} }
      server { listen 127.0.0.1:${port}; location / { proxy_pass http://consoles; } }
    }`,
  );
  const env = { PATH: `${process.env.PATH}:/usr/sbin` };
  const child = spawn('nginx', ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'], { env, stdio: 'inherit' });
  onTestFinished(() => {
    child.kill('SIGKILL');
    rmSync(folder, { recursive: true });
  });
  await once(child, 'spawn').catch((cause) =>
    Promise.reject(new Error('This test needs nginx: apt-get install nginx', { cause })),
  );
  const url = `http://127.0.0.1:${port}${new URL(urls[0]!).pathname}`;
  await eventually(() => fetch(url));
  return url;
}
