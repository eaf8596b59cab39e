// Reading a request, and refusing one.
import type { IncomingMessage } from 'node:http';

/** Enough for the largest selection, or an edited body. */
const MAX_BODY_BYTES = 2 * 1024 * 1024;

/** Its message is for the page. */
export class HttpError extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** All routing is by the query, so the path that the console is mounted under does not matter. */
export function queryOf({ url = '' }: IncomingMessage): URLSearchParams {
  return new URLSearchParams(url.includes('?') ? url.slice(url.indexOf('?')) : '');
}

/**
 * A browser lets another site's page send this header only after a preflight, which is never granted. The other checks
 * hold even if the application around the console grants preflights to everyone.
 */
export function expectOwnPage({ headers }: IncomingMessage): void {
  const { origin, host, 'sec-fetch-site': site, 'x-forwarded-host': forwardedHost } = headers;
  const originHost = origin !== undefined && URL.canParse(origin) ? new URL(origin).host : origin;
  const isOwnOrigin = origin === undefined || originHost === host || originHost === forwardedHost;
  // A proxy may have changed Host, and then the browser's own verdict counts.
  const isOwn = site === undefined ? isOwnOrigin : site === 'same-origin';
  if (!isOwn || headers['x-leveret-console'] !== '1')
    throw new HttpError(
      403,
      "Only the console's own page may send this request. Behind a proxy, use HTTPS or pass the Host header on.",
    );
}

/** A framework's body parser may have read it already. */
export async function readJson(request: IncomingMessage & { body?: unknown }): Promise<unknown> {
  if (request.readableEnded) {
    if (typeof request.body === 'object' && !Buffer.isBuffer(request.body)) return request.body;
    if (request.body !== undefined) return parse(request.body as string | Buffer);
    throw new HttpError(
      500,
      'The framework has already read the body of this request. Mount the console before the body parser.',
    );
  }
  const tooLarge = new HttpError(413, `The request body exceeds the limit of ${MAX_BODY_BYTES / 2 ** 20} MiB.`);
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    if ((bytes += chunk.length) > MAX_BODY_BYTES) throw tooLarge;
    chunks.push(chunk);
  }
  return parse(Buffer.concat(chunks));
}

function parse(body: string | Buffer): unknown {
  try {
    return JSON.parse(body.toString());
  } catch {
    throw new HttpError(400, 'The request is not JSON.');
  }
}
