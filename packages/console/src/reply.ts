import { bigintsAsText } from '#internal';
import { once } from 'node:events';
import type { OutgoingHttpHeaders, ServerResponse } from 'node:http';
import type { Answer } from './page-files.js';

const PROGRESS_INTERVAL = 400;
/** Well within the 60 s after which a proxy usually gives up. */
const KEEP_ALIVE_INTERVAL = 10_000;
/** A download holds the queue's lock, so a client that stops reading is cut off. */
const DRAIN_PATIENCE = 60_000;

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
/** So that nginx and compressing middleware pass each line on at once. */
const STREAMING = {
  'content-type': 'application/x-ndjson',
  'cache-control': 'no-store, no-transform',
  'x-accel-buffering': 'no',
};

/**
 * The answer to one request. Long work reports in lines of JSON, `{ progress }` and `{ item }`, before the line with its
 * result. The client cancels it by hanging up. So no state outlives a request, and any replica can take the next.
 */
export class Reply {
  readonly #response: ServerResponse;
  readonly #gone = new AbortController();
  #reportedAt = performance.now();
  #isStreaming = false;
  #keepAlive: NodeJS.Timeout | undefined;

  constructor(response: ServerResponse) {
    this.#response = response;
    const cancel = () => this.#gone.abort(new Error('It was cancelled.'));
    // The client may have hung up while the application's middleware ran.
    if (response.destroyed) cancel();
    else response.once('close', cancel);
  }

  /** Aborts when the client hangs up. */
  get signal(): AbortSignal {
    return this.#gone.signal;
  }

  /** For work that may be silent for long. */
  keepAlive(): void {
    this.#keepAlive ??= setInterval(() => this.#write(''), KEEP_ALIVE_INTERVAL);
  }

  /** `describe` is called only if a report is due. */
  progress(describe: () => object | Promise<object>): void {
    if (performance.now() - this.#reportedAt < PROGRESS_INTERVAL || this.#response.writableNeedDrain) return;
    this.#reportedAt = performance.now();
    // If describing fails, so does the work itself.
    Promise.resolve(describe()).then(
      (progress) => this.#write(jsonOf({ progress })),
      () => {},
    );
  }

  /** Resolves once there is room for more, or the client has gone. */
  async item(item: object): Promise<void> {
    if (this.#write(jsonOf({ item }))) return;
    const timer = setTimeout(() => this.#response.destroy(), DRAIN_PATIENCE);
    await once(this.#response, 'drain', { signal: this.signal }).catch(() => {});
    clearTimeout(timer);
  }

  end(status: number, { type, body }: Answer): void {
    clearInterval(this.#keepAlive);
    if (this.#isStreaming) return void this.#response.end(body);
    if (this.#response.headersSent) return;
    // What is left of a refused body is not read, so the connection cannot be used again.
    const ending: OutgoingHttpHeaders = status === 413 ? { connection: 'close' } : {};
    this.#response.writeHead(status, { ...HEADERS, ...ending, 'content-type': `${type}; charset=utf-8` }).end(body);
  }

  /** Returns whether more can be written at once. */
  #write(line: string): boolean {
    const response = this.#response;
    if (this.signal.aborted || response.writableEnded) return true;
    if (!response.headersSent) response.writeHead(200, { ...HEADERS, ...STREAMING });
    this.#isStreaming = true;
    return response.write(`${line}\n`);
  }
}

export function jsonOf(value: unknown): string {
  return JSON.stringify(value, bigintsAsText);
}
