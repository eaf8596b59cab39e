import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { availableParallelism, cpus, totalmem, type } from 'node:os';
import { join } from 'node:path';

export const whole = (value: number) => Math.round(value).toLocaleString('en-US');

/** Not every package exports its package.json, so `require.resolve()` cannot find it. */
function folderOf(name: string) {
  const candidates = createRequire(import.meta.url)
    .resolve.paths(name)!
    .map((folder) => join(folder, name));
  return realpathSync(candidates.find((folder) => existsSync(folder))!);
}

export function printSetting(brokerVersion: string | undefined) {
  const versionIn = (folder: string) =>
    (JSON.parse(readFileSync(`${folder}/package.json`, 'utf8')) as { version: string }).version;
  const named = (name: string) => `${name} ${versionIn(folderOf(name))}`;
  const golevelup = '@golevelup/nestjs-rabbitmq';
  console.log(
    `${cpus()[0]!.model}, ${availableParallelism()} cores shared with the broker, ${whole(totalmem() / 2 ** 30)} GiB, ` +
      `${type()} ${process.arch}. Node ${process.versions.node}, ${brokerVersion ? `RabbitMQ ${brokerVersion}` : 'frames replayed with no broker'}.\n` +
      [
        'leveret',
        'amqplib',
        '@cloudamqp/amqp-client',
        'rabbitmq-client',
        'rascal',
        'class-transformer',
        'class-validator',
        'zod',
      ]
        .map(named)
        .join(', ') +
      `, ${named(golevelup)} (on amqplib ${versionIn(`${folderOf(golevelup)}/../../amqplib`)}).`,
  );
}
