import { createConnection } from 'mysql2/promise';
import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { freePort } from '../../packages/testing/src/broker/free-port.js';
import { findMysql } from './find-mysql.js';
import { keepServer } from './kept-server.js';

const FILES = '--no-defaults --datadir="$PWD/data" --tmpdir="$PWD" --socket="$PWD/socket" --pid-file="$PWD/pid"';
const SERVE = `${FILES} --bind-address=127.0.0.1 --port="$PORT" --init-file="$PWD/init.sql" --max-connections=500 \\
  --skip-name-resolve --character-set-server=utf8mb4 --skip-log-bin --performance-schema=OFF --innodb-buffer-pool-size=512M`;
const DATABASE = 'echo "CREATE DATABASE IF NOT EXISTS leveret;" >>init.sql';

const MYSQL = {
  initialize: `echo "ALTER USER root@localhost ACCOUNT LOCK;
    CREATE USER IF NOT EXISTS leveret@'127.0.0.1' IDENTIFIED BY '$PASSWORD';
    GRANT ALL ON *.* TO leveret@'127.0.0.1' WITH GRANT OPTION;" >init.sql && ${DATABASE} &&
    mysqld ${FILES} --initialize-insecure`,
  serve: `mysqld ${SERVE} --mysqlx=OFF --collation-server=utf8mb4_0900_ai_ci`,
};
/** Its package has nothing that makes the tables of users. */
const MARIADB = { initialize: `mkdir data && ${DATABASE}`, serve: `mariadbd ${SERVE} --skip-grant-tables` };

/** A MySQL of its own on 127.0.0.1, with the default isolation level and collation. */
export async function startMysql(find = findMysql) {
  const programs = await find();
  const [port, password] = [await freePort(), randomUUID()];
  // The login needs the server's key. On loopback, nobody is in between to swap it.
  const url = `mysql://leveret:${password}@127.0.0.1:${port}/leveret?allowPublicKeyRetrieval=true`;
  const server = await keepServer({
    name: 'MySQL',
    programs,
    env: { PORT: String(port), PASSWORD: password },
    ...(existsSync(join(programs.bin, 'mariadbd')) ? MARIADB : MYSQL),
    crashSignal: 'KILL',
    ping: async () => (await createConnection(url)).end(),
  });
  return { url, ...server };
}
