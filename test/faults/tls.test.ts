import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createServer } from 'node:tls';
import { inspect } from 'node:util';
import { ConnectionError } from 'leveret';
import { afterAll, expect } from 'vitest';
import { freePort } from '../../packages/testing/src/broker/free-port.js';
import { Inbox, rejection } from '../support/index.js';
import { testOnOwnBroker } from '../support/own-broker.js';
import { certificate } from './certificates.js';

const folder = mkdtempSync(join(tmpdir(), 'leveret-tls-'));
const authority = certificate(folder, 'authority');
const otherAuthority = certificate(folder, 'other-authority');
const server = certificate(folder, 'server', authority, 'DNS:localhost, IP:127.0.0.1');
const client = certificate(folder, 'client', authority);
const stranger = certificate(folder, 'stranger', otherAuthority);
const ca = authority.pem.cert;
const port = await freePort();
afterAll(() => rmSync(folder, { recursive: true }));

const test = testOnOwnBroker(async () => ({
  plugins: ['rabbitmq_auth_mechanism_ssl'],
  config: {
    'listeners.ssl.default': `127.0.0.1:${port}`,
    'ssl_options.cacertfile': authority.certFile,
    'ssl_options.certfile': server.certFile,
    'ssl_options.keyfile': server.keyFile,
    'ssl_options.verify': 'verify_peer',
    'ssl_options.fail_if_no_peer_cert': false,
    'auth_mechanisms.1': 'PLAIN',
    'auth_mechanisms.2': 'EXTERNAL',
    ssl_cert_login_from: 'common_name',
  },
}));

async function expectToCarry(rabbit) {
  const inbox = new Inbox();
  await rabbit.listen({ queue: { name: 'q' } }, inbox.handler);
  await rabbit.template.convertAndSend('', 'q', 1);
  expect(await inbox.received(1)).toEqual([1]);
}

test.for(['localhost', '127.0.0.1'])('a private authority vouches for %s', async (host, { start, vhost }) => {
  await expectToCarry(await start({ url: `amqps://guest:guest@${host}:${port}/${vhost.name}`, tls: { ca } }));
});

test("a client's certificate is its login", async ({ start, vhost }) => {
  const url = `amqps://127.0.0.1:${port}/${vhost.name}`;
  await vhost.user('client', 'unused');
  await vhost.api('DELETE', `permissions/${vhost.name}/guest`);

  await expectToCarry(await start({ url, tls: { ca, ...client.pem } }));
});

test.for([
  { name: 'no authority is given', tls: undefined },
  { name: 'another authority is given', tls: { ca: otherAuthority.pem.cert } },
  { name: "the client's certificate is from another authority", tls: { ca, ...stranger.pem } },
])('start() fails at once if $name', async ({ tls }, { start, vhost, log }) => {
  const url = `amqps://guest:guest@127.0.0.1:${port}/${vhost.name}`;

  const error = await rejection(start({ url, tls, startTimeout: '20s' }));

  expect(error).toBeInstanceOf(ConnectionError);
  expect(error.message).toMatch(/^TLS with .*tls\.ca/s);
  expect(inspect([error, log.text], { depth: null })).not.toContain('PRIVATE KEY');
});

test.for(['localhost', '127.0.0.1'])(
  'a trusted certificate for another host is refused at %s, before anything is sent',
  async (host, { start, onTestFinished }) => {
    let received = 0;
    const impostor = createServer(client.pem, (socket) => {
      socket.on('data', (data) => (received += data.length)).on('error', () => {});
    });
    await once(impostor.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void impostor.close());
    const url = `amqps://${host}:${(impostor.address() as AddressInfo).port}`;

    const error = await rejection(start({ url, tls: { ca }, startTimeout: '20s' }));

    expect(error.message).toMatch(/^TLS with .*does not match/s);
    expect(received).toBe(0);
  },
);
