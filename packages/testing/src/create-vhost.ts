import { randomUUID } from 'node:crypto';
import { unescape } from 'node:querystring';
import { messageOf, quote } from '#internal';
import { ConfigError, ConnectionError } from 'leveret';

/** A virtual host that nothing else uses. */
export interface Vhost extends AsyncDisposable {
  /** The generated, unique name. */
  readonly name: string;
  /** The broker's `url`, with this virtual host as its path. */
  readonly url: string;
  /** Deletes the virtual host and everything in it. */
  delete(): Promise<void>;
}

const TIMEOUT = 30_000;
const EVERYTHING = { configure: '.*', write: '.*', read: '.*' };

/**
 * Creates an empty virtual host through the management API. It uses the credentials in `managementUrl`, or those in
 * `url` if `managementUrl` has none.
 */
export async function createVhost(broker: {
  readonly url: string | undefined;
  readonly managementUrl?: string | undefined;
}): Promise<Vhost> {
  const amqp = parse(broker?.url, /^amqps?:$/, 'url must be an amqp:// or amqps:// URL, with a host.');
  const management = parse(
    broker.managementUrl,
    /^https?:$/,
    'managementUrl must be the http:// or https:// address of the management plugin. For a private broker, use ' +
      'startBroker({ management: true }).',
  );
  const user = loginOf(amqp);
  const call = managementApi(management, management.username ? loginOf(management) : user);
  const name = `leveret-test-${randomUUID()}`;
  const remove = () => call('DELETE', `vhosts/${name}`);
  await call('PUT', `vhosts/${name}`, {});
  try {
    await call('PUT', `permissions/${name}/${encodeURIComponent(user.name)}`, EVERYTHING);
  } catch (error) {
    await remove();
    throw error;
  }
  amqp.pathname = `/${name}`;
  return { name, url: amqp.href, delete: remove, [Symbol.asyncDispose]: remove };
}

function parse(text: string | undefined, protocol: RegExp, problem: string): URL {
  const url = text !== undefined && URL.canParse(text) ? new URL(text) : undefined;
  if (url?.host && protocol.test(url.protocol)) return url;
  throw new ConfigError(`createVhost(): ${problem}`);
}

function loginOf({ username, password }: URL) {
  if (!username) return { name: 'guest', password: 'guest' };
  return { name: unescape(username), password: unescape(password) };
}

function managementApi({ origin, pathname }: URL, login: ReturnType<typeof loginOf>) {
  const base = `${origin}${pathname.replace(/\/$/, '')}`;
  const authorization = `Basic ${Buffer.from(`${login.name}:${login.password}`).toString('base64')}`;
  return async (method: 'PUT' | 'DELETE', path: string, body?: object): Promise<void> => {
    const response = await fetch(`${base}/api/${path}`, {
      method,
      // The broker hangs up on a socket idle for 5 s, which may be just as it is used again.
      headers: { authorization, 'content-type': 'application/json', connection: 'close' },
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT),
    }).catch((cause: Error) => {
      const why = messageOf(cause.cause ?? cause);
      throw new ConnectionError(`The management API at ${base} cannot be reached: ${why}. Check managementUrl.`, {
        cause,
      });
    });
    const text = await response.text();
    if (response.ok || (method === 'DELETE' && response.status === 404)) return;
    throw new ConnectionError(
      `The management API at ${base} answered ${response.status} to ${method} ${path}: ${quote(text)}. Check ` +
        `managementUrl, the password of ${quote(login.name)}, and that this user has the tag "administrator".`,
    );
  };
}
