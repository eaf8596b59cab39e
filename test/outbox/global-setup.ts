import type { TestProject } from 'vitest/node';
import { run } from './find-server.js';
import { startMysql } from './start-mysql.js';
import { startPostgres } from './start-postgres.js';

declare module 'vitest' {
  interface ProvidedContext {
    postgresUrl: string;
    mysqlUrl: string;
  }
}

export default async function setup(project: TestProject) {
  const generated = run(process.execPath, ['scripts/generate-prisma.mjs']);
  const [postgres, mysql] = await Promise.all([startPostgres(), startMysql(), generated]);
  project.provide('postgresUrl', postgres.url);
  project.provide('mysqlUrl', mysql.url);
  return () => Promise.all([postgres.stop(), mysql.stop()]);
}
