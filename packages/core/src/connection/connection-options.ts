import { isIPv6 } from 'node:net';
import { type ConnectionOptions as TlsOptions, createSecureContext } from 'node:tls';
import { type Duration, HOUR, SECOND, toMillis } from '../support/duration';
import type { OptionPath } from '../support/option-path';
import { type Fields, is, toList } from '../support/schema';
import { messageOf, quote } from '../support/text';

/** A login. */
export interface Credentials {
  /** The broker's user. */
  readonly username: string;
  /** That user's password. It is never logged. */
  readonly password: string;
}

/** Where the broker is, and how to log in. */
export interface ConnectionOptions {
  /** An `amqp://` or `amqps://` URL, or one for each node of a cluster. Default: `amqp://localhost`. */
  readonly url?: string | readonly string[] | undefined;
  /** Instead of `url`. An IPv6 address may have brackets. Default: `localhost`. */
  readonly host?: string;
  /** Instead of `url`. Default: 5672, or 5671 with TLS. */
  readonly port?: number;
  /** Taken as it is, with no escaping, for a URL that names no user. Default: `guest`. */
  readonly username?: string;
  /** For a URL that holds no password. Default: `guest`. */
  readonly password?: string;
  /** For a URL that names none. Default: `/`. */
  readonly virtualHost?: string;
  /** Turns TLS on: `true`, or Node's TLS options. Certificates are verified. Default: on with an `amqps://` URL. */
  readonly tls?: boolean | TlsOptions;
  /** Shown by the broker, with each connection's role after it. Default: `leveret`. */
  readonly connectionName?: string;
  /** Asked at each connect, for secrets that rotate. It wins over any other login. Default: none. */
  readonly credentials?: () => Credentials | Promise<Credentials>;
  /** A link that is silent for two of these counts as lost. Default: `10s`. */
  readonly heartbeat?: Duration;
  /** How long one try at one address may take. Default: `5s`, or two heartbeats if that is less. */
  readonly connectTimeout?: Duration;
  /** The largest frame, in bytes, from 8192. The broker's limit wins if it is lower. Default: 131072. */
  readonly frameMax?: number;
  /** The most channels on each connection. The broker's limit wins if it is lower. Default: none. */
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
  /** Gives nothing where the client's certificate is the login. */
  readonly credentials: () => Credentials | undefined | Promise<Credentials>;
  readonly heartbeat: number;
  readonly connectTimeout: number;
  readonly frameMax?: number;
  readonly channelMax?: number;
}

type UrlParts = Partial<Credentials> &
  Pick<ConnectionOptions, 'host' | 'port' | 'virtualHost' | 'heartbeat'> & { secure?: boolean };

export function toEndpoints(options: ConnectionOptions, place: OptionPath): Endpoint[] {
  const urls = toList(options.url);
  if (urls.length > 0 && (options.host !== undefined || options.port !== undefined)) {
    place.at('url').report('host or port is given too. Give the address in one way only.');
  }
  if (options.host !== undefined) checkHost(options.host, place.at('host'));
  if (typeof options.tls === 'object') checkTls(options.tls, place.at('tls'));
  const parts = urls.map((url, index) => parseUrl(url, urls.length > 1 ? place.at('url').at(index) : place.at('url')));
  return (parts.length > 0 ? parts : [{}]).map((each) => toEndpoint(each, options));
}

function checkHost(host: string, place: OptionPath): void {
  if (isIPv6(withoutBrackets(host))) return;
  if (host.includes(','))
    place.report('these are several hosts. Give a list of URLs as url, or use spring.rabbitmq.addresses.');
  else if (/[\s"']/.test(host))
    place.report('a host name has no spaces or quotes. Remove them, and any comment after the name.');
  else if (/[/@:[\]]/.test(host))
    place.report('this is more than a host name or an IP address. Give a URL as url, and a port as port.');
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
    place.report(`Node cannot use these options: ${reason}. Give ca, cert and key as PEM text, not as paths.`);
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
  };
}

/** A comma in a login or in a virtual host separates nothing. */
function isSeveralUrls(text: string): boolean {
  const nodes = /^amqps?:\/\/(?:[^/]*@)?([^/?#@]*)(?=[/?#]|$)/i.exec(text)?.[1] ?? '';
  return /[,;\s]amqps?:\/\//i.test(text.trim()) || (nodes.includes(',') && !/^[^/]*\/\/[^/]*\/.*@/.test(text));
}

function parseUrl(text: string, place: OptionPath): UrlParts {
  if (isSeveralUrls(text)) {
    place.report('these are several URLs. Give them as a list: [a, b] in YAML, or url[]=a,b in a .properties file.');
    return {};
  }
  try {
    const url = new URL(text);
    // An unescaped / ? or # in a password can still parse, with part of the password taken for the host or the path.
    if (!/^amqps?:$/.test(url.protocol) || !url.hostname || url.hash || `${url.pathname}${url.search}`.includes('@')) {
      throw new URIError();
    }
    for (const [key, value] of url.searchParams) {
      if (key !== 'heartbeat') place.report(`the parameter ${quote(key)} has no meaning here. Remove it.`);
      else if (!/^[1-9]\d{0,3}$/.test(value)) place.report('its heartbeat must be from 1 to 9999 seconds.');
    }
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
      'this is not a URL like amqp://user:password@host:5672/vhost. Write / # ? @ : % in a password or vhost with ' +
        'encodeURIComponent, or give them as the options username, password and virtualHost.',
    );
    return {};
  }
}
