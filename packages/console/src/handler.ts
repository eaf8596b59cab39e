import { bigintsAsText, messageOf } from '#internal';
import { masked, UsageError } from '#operations';
import { ConfigError } from 'leveret';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { Backend } from './backend.js';
import { type Answer, assetOf, pageFor } from './page-files.js';
import { READS } from './reads.js';
import { expectOwnPage, HttpError, queryOf, readJson } from './request.js';
import type { Subject } from './subject.js';
import { Writes } from './writes.js';

const HEADERS = {
  'content-security-policy':
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self'; base-uri 'none'; " +
    "form-action 'none'; frame-ancestors 'none'",
  'cache-control': 'no-store',
  'cross-origin-resource-policy': 'same-origin',
  // The address may hold a token.
  'referrer-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
  // The page tells an error of ours from a proxy's by this.
  'x-leveret-console': '1',
};

export function createHandler(subject: Subject, authorize: (request: IncomingMessage) => unknown) {
  const backend = new Backend(subject);
  const writes = new Writes(backend);

  async function isAuthorized(request: IncomingMessage): Promise<boolean> {
    try {
      return (await authorize(request)) === true;
    } catch (error) {
      subject.log.error(`The console's authorize() failed: ${messageOf(error)}`, { event: 'console.failed', error });
      return false;
    }
  }

  async function answer(request: IncomingMessage): Promise<Answer> {
    if (!(await isAuthorized(request))) throw new HttpError(403, 'Forbidden.');
    const query = queryOf(request);
    const [asset, read, write] = [query.get('asset'), query.get('read'), query.get('write')];
    const method = write === null ? 'GET' : 'POST';
    if (request.method !== method) throw new HttpError(405, `Invalid method ${request.method}. Expected ${method}.`);
    if (read === null && write === null) return asset === null ? pageFor(query) : assetOf(asset);
    // Reads too, since a read of parked messages counts as a delivery.
    expectOwnPage(request);
    if (write !== null) {
      if (!subject.allowsWrites) throw new HttpError(403, 'This console is read-only.');
      return json(await writes.carryOut(write, await readJson(request), request.socket.remoteAddress));
    }
    if (!Object.hasOwn(READS, read!)) throw new HttpError(404, 'There is no such view.');
    return json(await READS[read as keyof typeof READS](backend, query));
  }

  return (request: IncomingMessage, response: ServerResponse): void => {
    const send = (status: number, { type, body }: Answer) => {
      if (response.headersSent) return;
      // What is left of a refused body is not read, so the connection cannot be used again.
      const ending = status === 413 && { connection: 'close' };
      response.writeHead(status, { ...HEADERS, ...ending, 'content-type': `${type}; charset=utf-8` }).end(body);
    };
    answer(request).then(
      (result) => send(200, result),
      (error: unknown) => send(statusOf(error), json({ error: masked(messageOf(error)) })),
    );
  };
}

function json(value: unknown): Answer {
  return { type: 'application/json', body: JSON.stringify(value, bigintsAsText) };
}

function statusOf(error: unknown): number {
  if (error instanceof HttpError) return error.status;
  return error instanceof UsageError || error instanceof ConfigError ? 400 : 503;
}
