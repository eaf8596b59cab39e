import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { createHandler } from './handler.js';
import { queryOf } from './request.js';
import type { Subject } from './subject.js';

/** With any port, so that it works through a tunnel. Another name is one that a foreign page has pointed here. */
const LOOPBACK = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

/** Serves a console on loopback, to whoever has the token in the URL that this returns. */
export async function serveConsole(subject: Subject, port: number): Promise<{ url: string; close(): Promise<void> }> {
  const token = Buffer.from(randomBytes(24).toString('base64url'));
  // Not in a cookie, which the browser would send to every port of this machine.
  const hasToken = (request: IncomingMessage) => {
    const given = Buffer.from(queryOf(request).get('token') ?? '');
    return given.length === token.length && timingSafeEqual(given, token);
  };
  // The page's files hold no data. So a link needs no token, and works in a browser that has had the token before.
  const asksForFile = (request: IncomingMessage) => !queryOf(request).has('read') && !queryOf(request).has('write');
  const handler = createHandler(
    { ...subject, hasToken: true },
    (request) => LOOPBACK.test(request.headers.host ?? '') && (asksForFile(request) || hasToken(request)),
  );
  const server = createServer((request, response) => {
    // A closing server waits for its connections, and an open page would never let go of one.
    if (!server.listening) return void request.socket.destroy();
    response.once('close', () => server.listening || server.closeIdleConnections());
    handler(request, response);
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/?token=${token.toString()}`,
    /** A write that is under way is finished first. */
    close: () => new Promise((resolve) => server.close(() => resolve())),
  };
}
