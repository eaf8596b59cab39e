import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fromApt, fromConda, type Programs, run, which } from './find-server.js';

/** From the first source that there is. */
export async function findPostgres(): Promise<Programs> {
  const downloaded = await fromConda('postgresql', 'PostgreSQL', 'postgresql=18');
  if (downloaded) return downloaded;
  const onPath = which('initdb');
  const installed = onPath ? dirname(onPath) : debianBin('/');
  return installed ? { bin: installed } : fromDebian();
}

export async function fromDebian(): Promise<Programs> {
  const { folder, libraries } = await fromApt('postgresql', 'PostgreSQL', async () => {
    const server = /postgresql-\d+/.exec((await run('apt-cache', ['depends', 'postgresql'])).stdout)?.[0];
    if (!server) throw new Error('apt knows no postgresql. Run: sudo apt-get update');
    return server;
  });
  return { bin: debianBin(folder)!, libraries };
}

function debianBin(root: string) {
  const versions = join(root, 'usr/lib/postgresql');
  const folders = existsSync(versions) ? readdirSync(versions).map((version) => join(versions, version, 'bin')) : [];
  return folders.findLast((folder) => existsSync(join(folder, 'initdb')));
}
