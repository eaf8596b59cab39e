import { type Duration, LONGEST_TIMER, SECOND, toMillis } from '../support/duration';
import type { ConfigFile } from './config-file';
import { assign } from './origins';
import { type Addresses, readAddresses } from './spring-addresses';
import type { SpringProperties } from './spring-properties';

/** An option's value, and the key that it came from. */
type Translated = Record<string, readonly [value: unknown, key: string]>;

/** Leveret's options for Spring Boot's keys. */
export function fromSpringBoot(spring: SpringProperties, file: ConfigFile): object {
  const translator = new Translator(spring, file.warnings);
  const options = translator.options();
  for (const where of spring.unused) file.warnings.push(`${where}: this has no effect in Leveret, and is ignored.`);
  return options;
}

class Translator {
  readonly #spring: SpringProperties;
  readonly #warnings: string[];

  constructor(spring: SpringProperties, warnings: string[]) {
    this.#spring = spring;
    this.#warnings = warnings;
  }

  options(): object {
    const spring = this.#spring;
    const addresses = readAddresses(spring.get('addresses') ?? [], (problem) => spring.report('addresses', problem));
    for (const warning of addresses?.warnings ?? []) this.#warn('addresses', warning);
    for (const key of ['publisher-confirm-type', 'publisher-returns']) spring.get(key);
    return (
      this.#build({
        ...(addresses ? { url: [addresses.urls, 'addresses'] } : this.#copy({ host: 'host', port: 'port' })),
        ...this.#copy({ username: 'username', password: 'password', declare: 'dynamic' }),
        ...(addresses?.hasEmptyPassword && { password: ['', 'addresses'] }),
        tls: this.#tls(addresses),
        virtualHost: [addresses?.hasDefaultVirtualHost ? undefined : this.#virtualHost(), 'virtual-host'],
        heartbeat: this.#limit(spring.get('requested-heartbeat'), 'requested-heartbeat'),
        connectTimeout: this.#limit(spring.get('connection-timeout'), 'connection-timeout'),
        template: [this.#template(), 'template'],
        listener: [this.#listener(), 'listener'],
      }) ?? {}
    );
  }

  #virtualHost(): string | undefined {
    const name = this.#spring.get<string>('virtual-host');
    return name?.trim() ? name : undefined;
  }

  #tls(addresses: Addresses | undefined): Translated[string] {
    const isEnabled = this.#spring.get('ssl.enabled');
    const bundle = this.#spring.get('ssl.bundle');
    if (addresses?.forbidsTls && (isEnabled || bundle)) {
      this.#spring.report(
        'addresses',
        `amqp:// turns TLS off in Spring Boot, but ${bundle ? 'ssl.bundle' : 'ssl.enabled'} asks for it. Write amqps://, or remove the ssl setting.`,
      );
    } else if (addresses?.hasLaterAmqps && !isEnabled && !bundle) {
      this.#spring.report(
        'addresses',
        'the first address decides on TLS for all, so the one with amqps:// would be used without it. Write amqps:// for each.',
      );
    }
    if (!bundle) return [isEnabled, 'ssl.enabled'];
    this.#warn('ssl.bundle', 'this turns TLS on, but its certificates are not read. Set them under rabbitmq.tls.');
    return [true, 'ssl.bundle'];
  }

  #template(): object | undefined {
    const [reply, receive] = ['template.reply-timeout', 'template.receive-timeout'];
    const wait = this.#spring.get<Duration>(receive);
    return this.#build({
      ...this.#copy({
        exchange: 'template.exchange',
        routingKey: 'template.routing-key',
        mandatory: 'template.mandatory',
      }),
      replyTimeout: this.#limit(this.#spring.get(reply), reply),
      receiveTimeout: [wait === -1 ? LONGEST_TIMER : wait, receive],
    });
  }

  #listener(): object | undefined {
    const spring = this.#spring;
    const type = spring.get<string>('listener.type') ?? (spring.hasUnder('listener.simple') ? 'simple' : 'direct');
    if (type === 'stream')
      this.#warn('listener.type', 'this has no effect. To read a stream, set the stream option on its listener.');
    const key = (name: string) => `listener.${type}.${name}`;
    const get = (name: string) => spring.get<number>(key(name));
    const counts = ['concurrency', 'max-concurrency', 'consumers-per-queue'].flatMap((name) => get(name) ?? []);
    const concurrency = counts.length > 0 ? Math.max(...counts) : undefined;
    const size = get('consumer-batch-enabled') && (get('batch-size') ?? 1);
    const batch = size ? { size, timeout: get('receive-timeout') || SECOND } : undefined;
    // Spring's is for each consumer, and never less than a batch.
    const each = get('prefetch');
    const prefetch = each && Math.min(65535, Math.max(each, batch?.size ?? 1) * (concurrency ?? 1));
    return this.#build({
      ...this.#copy({ acknowledgeMode: key('acknowledge-mode'), autoStartup: key('auto-startup') }),
      concurrency: [concurrency, key('concurrency')],
      prefetch: [prefetch, key('prefetch')],
      batch: [batch, key('batch-size')],
      retry: [this.#retry(key), key('retry.enabled')],
    });
  }

  #retry(key: (name: string) => string): object | false | undefined {
    const spring = this.#spring;
    const isEnabled = spring.get<boolean>(key('retry.enabled'));
    const requeues = spring.get<boolean>(key('default-requeue-rejected'));
    if (requeues) {
      this.#warn(
        key('default-requeue-rejected'),
        'a failing message does not loop for ever here. It is retried, then parked.',
      );
    }
    if (!isEnabled) return requeues || (requeues ?? isEnabled) === undefined ? undefined : false;
    const retries = spring.get<number>(key('retry.max-retries'));
    // Spring's defaults, and like Spring's it waits in the process.
    return {
      attempts: retries === undefined ? (spring.get(key('retry.max-attempts')) ?? 3) : retries + 1,
      delay: spring.get(key('retry.initial-interval')) ?? SECOND,
      multiplier: spring.get(key('retry.multiplier')) ?? 1,
      maxDelay: spring.get(key('retry.max-interval')) ?? 10 * SECOND,
      mode: 'local',
    };
  }

  /** To Spring 0 means none, which would let a dead link hang. */
  #limit(value: Duration | undefined, key: string): Translated[string] {
    if (value === undefined || toMillis(value) > 0) return [value, key];
    this.#warn(key, 'this cannot be turned off, so the default is used.');
    return [undefined, key];
  }

  #copy(keys: Record<string, string>): Translated {
    return Object.fromEntries(Object.entries(keys).map(([option, key]) => [option, [this.#spring.get(key), key]]));
  }

  #build(translated: Translated): object | undefined {
    const options = {};
    for (const [option, [value, key]] of Object.entries(translated)) {
      if (value !== undefined) assign(options, option, value, this.#spring.originOf(key));
    }
    return Object.keys(options).length > 0 ? options : undefined;
  }

  #warn(key: string, text: string): void {
    this.#warnings.push(`${this.#spring.originOf(key)!.where}: ${text}`);
  }
}
