import { messageOf } from '#internal';
import { masked, UsageError } from '#operations';
import { ConfigError } from 'leveret';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { Backend } from './backend.js';
import { type Answer, assetOf, pageFor } from './page-files.js';
import { READS } from './reads.js';
import { jsonOf, Reply } from './reply.js';
import { expectOwnPage, HttpError, queryOf, readJson } from './request.js';
import type { Subject } from './subject.js';
import { Writes } from './writes.js';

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

  async function answer(request: IncomingMessage, reply: Reply): Promise<Answer> {
    if (!(await isAuthorized(request))) throw new HttpError(403, 'Forbidden.');
    const query = queryOf(request);
    const [asset, read, write] = [query.get('asset'), query.get('read'), query.get('write')];
    const method = write === null ? 'GET' : 'POST';
    if (request.method !== method) throw new HttpError(405, `Invalid method ${request.method}. Expected ${method}.`);
    if (read === null && write === null) return asset === null ? pageFor(query, !!subject.hasToken) : assetOf(asset);
    // Reads too, since a read of parked messages counts as a delivery.
    expectOwnPage(request);
    if (write !== null) {
      if (!subject.allowsWrites) throw new HttpError(403, 'This console is read-only.');
      return json(await writes.carryOut(write, await readJson(request), request.socket.remoteAddress, reply));
    }
    if (!Object.hasOwn(READS, read!)) throw new HttpError(404, 'There is no such view.');
    return json(await READS[read as keyof typeof READS](backend, query, reply));
  }

  return (request: IncomingMessage, response: ServerResponse): void => {
    const reply = new Reply(response);
    answer(request, reply).then(
      (result) => reply.end(200, result),
      (error: unknown) => reply.end(statusOf(error), json({ error: masked(messageOf(error)) })),
    );
  };
}

function json(value: unknown): Answer {
  return { type: 'application/json', body: jsonOf(value) };
}

function statusOf(error: unknown): number {
  if (error instanceof HttpError) return error.status;
  return error instanceof UsageError || error instanceof ConfigError ? 400 : 503;
}
