import { readFileSync, realpathSync } from 'node:fs';
import { availableParallelism, cpus, totalmem, type } from 'node:os';

export const whole = (value) => Math.round(value).toLocaleString('en-US');

/** Rounds down, so that a near miss never reads as the target. */
export const times = (ratio) => `${(Math.floor(ratio * 100) / 100).toFixed(2)} ×`;

/** A miss also fails the command. */
export function verdict(isMet) {
  if (!isMet) process.exitCode = 1;
  return isMet ? 'met' : '**missed**';
}

export function printTable(head, rows) {
  const line = (cells) => `| ${cells.join(' | ')} |`;
  console.log(`\n${[head, head.map(() => '---'), ...rows].map(line).join('\n')}`);
}

export function printSetting(brokerVersion) {
  const folderOf = (name) => realpathSync(new URL(`node_modules/${name}`, import.meta.url));
  const versionIn = (folder) => JSON.parse(readFileSync(`${folder}/package.json`, 'utf8')).version;
  const named = (name) => `${name} ${versionIn(folderOf(name))}`;
  const golevelup = '@golevelup/nestjs-rabbitmq';
  console.log(
    `${cpus()[0].model}, ${availableParallelism()} cores shared with the broker, ${whole(totalmem() / 2 ** 30)} GiB, ` +
      `${type()} ${process.arch}. Node ${process.versions.node}, RabbitMQ ${brokerVersion}.\n` +
      ['leveret', 'amqplib', 'rabbitmq-client', 'rascal', 'class-transformer', 'class-validator']
        .map(named)
        .join(', ') +
      `, ${named(golevelup)} (on amqplib ${versionIn(`${folderOf(golevelup)}/../../amqplib`)}).`,
  );
}
