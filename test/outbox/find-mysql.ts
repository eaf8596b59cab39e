import { dirname, join } from 'node:path';
import { fromApt, fromConda, type Programs, which } from './find-server.js';

/** From the first source that there is. */
export async function findMysql(): Promise<Programs> {
  const downloaded = await fromConda('mysql', 'MySQL', 'mysql-server=8.4');
  const installed = which('mysqld');
  return downloaded ?? (installed ? { bin: dirname(installed) } : fromDebian());
}

/** Debian has no MySQL, so there MariaDB stands in for it. */
export async function fromDebian(): Promise<Programs> {
  const { folder, libraries } = await fromApt('mariadb', 'MariaDB', async () => 'mariadb-server-core');
  return { bin: join(folder, 'usr/sbin'), libraries };
}
