import { isIPv6 } from 'node:net';
import { type ConnectionOptions as TlsOptions, createSecureContext } from 'node:tls';
import { type Duration, HOUR, SECOND, toMillis } from '../support/duration';
import type { OptionPath } from '../support/option-path';
import { type Fields, is, toList } from '../support/schema';
import { messageOf, quote } from '../support/text';
import { type InProcessBroker, inProcessBrokers, isInProcessHost } from './in-process';

/** The username and password for the broker. */
export interface Credentials {
  /** The name of the broker user. */
  readonly username: string;
  /** The user's password. It is never logged. */
  readonly password: string;
  /** When they expire. Leveret asks for new ones before then. Default: the `exp` claim, if the password is a JWT. */
  readonly expiresAt?: Date | undefined;
}

/** The broker's address, the credentials and the connection settings. */
export interface ConnectionOptions {
  /**
   * An `amqp://` or `amqps://` URL, or an array with one URL for each node of a cluster. Default: `amqp://localhost`.
   */
  readonly url?: string | readonly string[] | undefined;
  /** The broker's host, as an alternative to `url`. An IPv6 address may have brackets. Default: `localhost`. */
  readonly host?: string;
  /** The broker's port, as an alternative to `url`. Default: 5672, or 5671 with TLS. */
  readonly port?: number;
  /** The username, used when the URL has none. It needs no escaping. Default: `guest`. */
  readonly username?: string;
  /** The password, used when the URL has none. Default: `guest`. */
  readonly password?: string;
  /** The virtual host, used when the URL has none. Default: `/`. */
  readonly virtualHost?: string;
  /**
   * Enables TLS. Pass `true`, or Node's TLS options. Certificates are verified. Default: enabled for an `amqps://` URL.
   */
  readonly tls?: boolean | TlsOptions;
  /** The name that the broker shows for each connection, followed by the connection's role. Default: `leveret`. */
  readonly connectionName?: string;
  /**
   * Returns the credentials, for secrets that rotate. It is called on each connection attempt, and before the
   * credentials expire. It overrides any other username and password. Default: none.
   */
  readonly credentials?: () => Credentials | Promise<Credentials>;
  /** The heartbeat interval. A connection that is silent for two intervals counts as lost. Default: `10s`. */
  readonly heartbeat?: Duration;
  /** The timeout for one connection attempt to one address. Default: `5s`, or two heartbeats if that is less. */
  readonly connectTimeout?: Duration;
  /** The maximum frame size in bytes, at least 8192. The broker's limit applies if it is lower. Default: 131072. */
  readonly frameMax?: number;
  /** The maximum number of channels on each connection. The broker's limit applies if it is lower. Default: none. */
  readonly channelMax?: number;
}

const pem = { ...is.secret, pem: true };

export const connectionFields: Fields<ConnectionOptions> = {
  url: is.oneOrMore({ ...is.secret, empty: false }),
  host: is.text,
  port: is.integer(1, 65535),
  username: is.text,
  password: is.secret,
  virtualHost: is.text,
  tls: is.either(
    is.boolean,
    is.tableWith({
      ca: pem,
      cert: pem,
      key: pem,
      passphrase: is.secret,
      servername: is.text,
      minVersion: is.text,
      rejectUnauthorized: is.boolean,
    }),
  ),
  connectionName: is.text,
  credentials: is.function,
  heartbeat: is.duration(SECOND, 18 * HOUR),
  connectTimeout: is.duration(1, HOUR),
  // From 4.1 on, RabbitMQ refuses less.
  frameMax: is.integer(8192, 2 ** 31 - 1),
  channelMax: is.integer(1, 65535),
};

/** One node, and all that it takes to connect to it. */
export interface Endpoint {
  /** Host and port: safe to show. */
  readonly address: string;
  readonly host: string;
  readonly port: number;
  readonly virtualHost: string;
  readonly tls: TlsOptions | undefined;
  /** Returns `undefined` when the client authenticates with its certificate. */
  readonly credentials: () => Credentials | undefined | Promise<Credentials>;
  readonly heartbeat: number;
  readonly connectTimeout: number;
  readonly frameMax?: number;
  readonly channelMax?: number;
  /** Set if the host is that of a broker in memory. */
  readonly inProcess?: InProcessBroker;
}

type UrlParts = Pick<ConnectionOptions, 'username' | 'password' | 'host' | 'port' | 'virtualHost' | 'heartbeat'> & {
  secure?: boolean;
};

export function toEndpoints(options: ConnectionOptions, place: OptionPath): Endpoint[] {
  const urls = toList(options.url);
  if (urls.length > 0 && (options.host !== undefined || options.port !== undefined)) {
    place.at('url').report('host or port is also set. Use either url, or host and port.');
  }
  if (options.host !== undefined) checkHost(options.host, place.at('host'));
  if (typeof options.tls === 'object') checkTls(options.tls, place.at('tls'));
  const parts = urls.map((url, index) => parseUrl(url, urls.length > 1 ? place.at('url').at(index) : place.at('url')));
  return (parts.length > 0 ? parts : [{}]).map((each) => toEndpoint(each, options));
}

function checkHost(host: string, place: OptionPath): void {
  if (isIPv6(withoutBrackets(host))) return;
  if (host.includes(','))
    place.report('this contains several hosts. Set url to a list of URLs, or use spring.rabbitmq.addresses.');
  else if (/[\s"']/.test(host))
    place.report('a host name has no spaces or quotes. Remove them, and any comment after the name.');
  else if (/[/@:[\]]/.test(host))
    place.report(
      'this is more than a host name or an IP address. Use the url option for a URL, and the port option for a port.',
    );
}

function withoutBrackets(host: string): string {
  return host.replace(/^\[(.*)\]$/, '$1');
}

function checkTls(tls: TlsOptions, place: OptionPath): void {
  try {
    createSecureContext(tls);
  } catch (error) {
    // Node goes on to show what it received, which may be the passphrase.
    const reason = messageOf(error).replace(/\.? Received .*/s, '');
    place.report(`Node cannot use these options: ${reason}. Pass ca, cert and key as PEM text, not as paths.`);
  }
}

function toEndpoint(url: UrlParts, options: ConnectionOptions): Endpoint {
  const tls = typeof options.tls === 'object' ? options.tls : options.tls || url.secure ? {} : undefined;
  const host = withoutBrackets(url.host ?? options.host ?? 'localhost');
  const port = url.port ?? options.port ?? (tls ? 5671 : 5672);
  const username = url.username ?? options.username;
  const byCertificate = username === undefined && (tls?.cert ?? tls?.pfx) !== undefined;
  const login = { username: username ?? 'guest', password: url.password ?? options.password ?? 'guest' };
  const heartbeat = toMillis(options.heartbeat ?? url.heartbeat ?? 10 * SECOND);
  return {
    address: `${host.includes(':') ? `[${host}]` : host}:${port}`,
    host,
    port,
    virtualHost: url.virtualHost ?? options.virtualHost ?? '/',
    tls,
    credentials: options.credentials ?? (() => (byCertificate ? undefined : login)),
    heartbeat,
    connectTimeout: toMillis(options.connectTimeout ?? Math.min(5 * SECOND, 2 * heartbeat)),
    frameMax: options.frameMax,
    channelMax: options.channelMax,
    inProcess: inProcessBrokers.get(host),
  };
}

/** A comma in the credentials or in a virtual host separates nothing. */
function isSeveralUrls(text: string): boolean {
  const nodes = /^amqps?:\/\/(?:[^/]*@)?([^/?#@]*)(?=[/?#]|$)/i.exec(text)?.[1] ?? '';
  return /[,;\s]amqps?:\/\//i.test(text.trim()) || (nodes.includes(',') && !/^[^/]*\/\/[^/]*\/.*@/.test(text));
}

function parseUrl(text: string, place: OptionPath): UrlParts {
  if (isSeveralUrls(text)) {
    place.report(
      'this contains several URLs. Write them as a list: [a, b] in YAML, or url[]=a,b in a .properties file.',
    );
    return {};
  }
  try {
    const url = new URL(text);
    // An unescaped / ? or # in a password can still parse, with part of the password taken for the host or the path.
    if (!/^amqps?:$/.test(url.protocol) || !url.hostname || url.hash || `${url.pathname}${url.search}`.includes('@')) {
      throw new URIError();
    }
    for (const [key, value] of url.searchParams) {
      if (key !== 'heartbeat') place.report(`the parameter ${quote(key)} is not supported. Remove it.`);
      else if (!/^[1-9]\d{0,3}$/.test(value)) place.report('its heartbeat must be from 1 to 9999 seconds.');
    }
    if (isInProcessHost(url.hostname) && !inProcessBrokers.has(url.hostname))
      place.report('this is the URL of a MemoryBroker that has been stopped, or that belongs to another process.');
    const part = (escaped: string) => decodeURIComponent(escaped) || undefined;
    return {
      secure: url.protocol === 'amqps:',
      host: url.hostname,
      port: Number(url.port) || undefined,
      username: part(url.username),
      password: part(url.password),
      virtualHost: part(url.pathname.slice(1)),
      heartbeat: Number(url.searchParams.get('heartbeat')) * SECOND || undefined,
    };
  } catch {
    // Neither the text nor Node's error is passed on: both hold the password.
    place.report(
      'this is not a URL like amqp://user:password@host:5672/vhost. Escape / # ? @ : % in a password or vhost with ' +
        'encodeURIComponent, or use the options username, password and virtualHost.',
    );
    return {};
  }
}
