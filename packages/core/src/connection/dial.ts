import { connect, credentials as mechanisms } from 'amqplib';
import { formatDuration, SECOND } from '../support/duration';
import { ConnectionError } from '../support/errors';
import { messageOf, quote } from '../support/text';
import { ignore, settled } from '../support/waiting';
import { driverOf } from './amqplib-internals';
import { RefusedError } from './broker-error';
import type { Endpoint } from './connection-options';
import type { DriverConnection } from './driver';
import { Link } from './link';
import { askForLogin, type Login } from './login';
import { Renewal, type RenewalObserver } from './renewal';

/**
 * One attempt to connect to one node. It fails with a ConnectionError, and then leaves no socket behind. The link's
 * credentials are renewed until it closes.
 */
export async function dial(
  endpoint: Endpoint,
  name: string,
  signal: AbortSignal,
  observer?: RenewalObserver,
): Promise<Link> {
  const { address, connectTimeout, inProcess } = endpoint;
  const socket = new AbortController();
  let login: Login | undefined;
  let awaited = 'The credentials function';

  const open = async () => {
    login = await askForLogin(endpoint);
    awaited = address;
    socket.signal.throwIfAborted();
    const username = login?.username;
    const driver = await (inProcess?.connect({ ...endpoint, name, username }) ??
      openSocket(endpoint, name, login, socket));
    const link = new Link(driver, endpoint, username);
    if (login) new Renewal(link, endpoint, observer).follow(login);
    return link;
  };

  const opening = open();
  if (!(await settled(opening, { signal, timeout: connectTimeout }))) {
    socket.abort();
    opening.then((link) => link.close(), ignore);
    throw new ConnectionError(`${awaited} did not answer within ${formatDuration(connectTimeout)}.`);
  }
  return opening.catch((error: unknown) => {
    throw error instanceof ConnectionError ? error : explain(error, endpoint, login);
  });
}

async function openSocket(
  endpoint: Endpoint,
  name: string,
  login: Login | undefined,
  socket: AbortController,
): Promise<DriverConnection> {
  const { host, port, tls } = endpoint;
  // As fields, since amqplib decodes the credentials in a URL wrongly outside ASCII. It does unescape the vhost.
  const target = {
    protocol: tls ? 'amqps' : 'amqp',
    hostname: host,
    port,
    vhost: encodeURIComponent(endpoint.virtualHost),
    heartbeat: Math.round(endpoint.heartbeat / SECOND),
    frameMax: endpoint.frameMax,
    channelMax: endpoint.channelMax,
  };
  const options = {
    ...tls,
    noDelay: true,
    signal: socket.signal,
    credentials: login ? mechanisms.plain(login.username, login.password) : mechanisms.external(),
    clientProperties: { connection_name: name },
  };
  return driverOf(await connect(target, options), () => socket.abort());
}

function explain(cause: unknown, { address, virtualHost }: Endpoint, login: Login | undefined): ConnectionError {
  const text = messageOf(cause);
  const user = login ? `the user ${quote(login.username)}` : "the client's certificate";
  if (/ACCESS.REFUSED|SASL mechanism/.test(text)) {
    // Not a RefusedError, because the next call of the credentials function may well give a new token.
    if (login && login.expiresAt <= Date.now())
      return new ConnectionError(`${address} refused the login of ${user}, whose credentials have expired.`, { cause });
    return new RefusedError(`${address} refused the login of ${user}. Check the username and password. (${text})`, {
      cause,
    });
  }
  // amqplib keeps no reason for this one.
  if (text.startsWith('Expected ConnectionOpenOk')) {
    return new RefusedError(
      `${address} refused the virtual host ${quote(virtualHost)}. Check that it exists, that ${user} has permissions ` +
        'on it, and that no limit on connections is reached.',
      { cause },
    );
  }
  if (/CERT|SIGNATURE|^ERR_(SSL|TLS|OSSL)/.test(String((cause as { code?: unknown }).code))) {
    return new RefusedError(
      `TLS with ${address} failed: ${text.trim()}. Check that the port serves TLS, that tls.ca holds the authority ` +
        "of the broker's certificate, that the certificate names this host, and whether tls.cert and tls.key are needed.",
      { cause },
    );
  }
  return new ConnectionError(`${address} cannot be reached: ${text}.`, { cause });
}
