import { splitAtCommas } from './profiles';

/** One of `spring.rabbitmq.addresses`. It looks like a URL, but nothing in it is percent-encoded. */
interface Address {
  readonly scheme: string | undefined;
  readonly login: string | undefined;
  readonly host: string;
  readonly port: string | undefined;
  /** Empty after a slash alone. */
  readonly virtualHost: string | undefined;
  readonly query: string;
}

/** What the addresses say. The first one decides on the credentials, the virtual host and TLS for all. */
export interface Addresses {
  readonly urls: string[];
  /** In Spring Boot, `amqp://` turns TLS off, whatever `ssl.enabled` says. */
  readonly forbidsTls: boolean;
  /** Some address has `amqps://`, but the first does not. */
  readonly hasLaterAmqps: boolean;
  /** A URL has no way to say these two. */
  readonly hasEmptyPassword: boolean;
  readonly hasDefaultVirtualHost: boolean;
  readonly warnings: string[];
}

const NODE = /^(\[[\da-f:.]+\]|[^\s:/@[\]?#,"']+)(?::(\d{0,5}))?(?:\/([^?]*))?(\?.*)?$/is;

/** Gives nothing if there are none, or if one is wrong, which it reports. */
export function readAddresses(
  given: string | readonly string[],
  report: (problem: string) => void,
): Addresses | undefined {
  const texts = typeof given === 'string' ? splitAtCommas(given) : given.flatMap(splitItem);
  const addresses = texts.flatMap((text) => parseAddress(text) ?? []);
  if (addresses.length < texts.length) {
    const index = texts.findIndex((text) => !parseAddress(text));
    report(
      `address ${index + 1} is invalid. Expected host:5672 or amqp://user:password@host:5672/vhost. A port is a number up to ` +
        '65535, and an IPv6 host goes in brackets. If the password contains a comma, set it in spring.rabbitmq.password.',
    );
    return undefined;
  }
  const [first] = addresses;
  if (!first) return undefined;
  return {
    urls: addresses.map((address) => toUrl(address, first)),
    forbidsTls: first.scheme === 'amqp',
    hasLaterAmqps: first.scheme !== 'amqps' && addresses.some(({ scheme }) => scheme === 'amqps'),
    hasEmptyPassword: /^[^:]*:$/.test(first.login ?? ''),
    hasDefaultVirtualHost: first.virtualHost === '',
    warnings: warningsFor(addresses, first),
  };
}

/** In an item of a list, a comma in the credentials is not a separator. */
function splitItem(item: string): string[] {
  return /^[^@]*@[^@,]*$/.test(item) ? [item.trim()] : splitAtCommas(item);
}

function parseAddress(text: string): Address | undefined {
  const [prefix = '', name] = /^([a-z][\w+.-]*):\/\//i.exec(text) ?? [];
  const scheme = name?.toLowerCase();
  if ((scheme && !/^amqps?$/.test(scheme)) || /\p{Surrogate}/u.test(text)) return undefined;
  const rest = text.slice(prefix.length);
  // Boot ends the credentials at the first @. Where that leaves no host, the @ is part of the password.
  for (const end of [rest.indexOf('@'), rest.lastIndexOf('@')]) {
    const [, host, port, virtualHost, query = ''] = NODE.exec(rest.slice(end + 1)) ?? [];
    if (host === undefined || Number(port) > 65535) continue;
    return { scheme, login: end < 0 ? undefined : rest.slice(0, end), host, port, virtualHost, query };
  }
  return undefined;
}

function toUrl(address: Address, { scheme = 'amqp', login, virtualHost, query }: Address): string {
  // An address with another scheme than the first keeps only that scheme's port.
  const port = address.port || ((address.scheme ?? scheme) !== scheme && (scheme === 'amqp' ? 5671 : 5672));
  return [
    `${scheme}://`,
    login === undefined ? '' : `${escape(login).replace('%3A', ':')}@`,
    address.host,
    port ? `:${port}` : '',
    virtualHost === undefined ? '' : `/${escape(virtualHost)}`,
    address.query || query,
  ].join('');
}

function escape(text: string): string {
  return text.replace(/[^\w.~!$&'()*+;=-]+/g, encodeURIComponent);
}

function warningsFor(addresses: readonly Address[], first: Address): string[] {
  const differs = (part: 'scheme' | 'login' | 'virtualHost') =>
    addresses.some((address) => address[part] !== undefined && address[part] !== first[part]);
  const warnings: string[] = [];
  if (differs('scheme') || differs('login') || differs('virtualHost'))
    warnings.push(
      'as in Spring Boot, the scheme, the credentials and the virtual host come from the first address only.',
    );
  if (/%[\da-f]{2}/i.test(`${first.login} ${first.virtualHost}`))
    warnings.push(
      'as in Spring Boot, a % in the credentials or the virtual host is not an escape. Write the character itself.',
    );
  return warnings;
}
