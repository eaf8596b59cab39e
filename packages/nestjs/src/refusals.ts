import { HttpException, HttpStatus } from '@nestjs/common';
import { NonRetryableError } from 'leveret';

const TEMPORARY: readonly number[] = [HttpStatus.REQUEST_TIMEOUT, HttpStatus.TOO_MANY_REQUESTS];

/** Tells a guard's or a pipe's refusal from the same exception of a handler. Filters still get it as it was thrown. */
export class Refusals {
  readonly #refusedBy = new WeakMap<HttpException, 'guard' | 'pipe'>();

  async watch<T>(kind: 'guard' | 'pipe', step: Promise<T>): Promise<T> {
    try {
      return await step;
    } catch (error) {
      if (error instanceof HttpException && isFinal(error.getStatus())) this.#refusedBy.set(error, kind);
      throw error;
    }
  }

  /** The error to fail the delivery with. */
  toFailure(error: unknown): unknown {
    if (!(error instanceof HttpException) || !this.#refusedBy.has(error)) return error;
    return new NonRetryableError(`A ${this.#refusedBy.get(error)} refused the message: ${reasonOf(error)}`, {
      cause: error,
    });
  }
}

function isFinal(status: number): boolean {
  return status >= 400 && status < 500 && !TEMPORARY.includes(status);
}

/** A ValidationPipe lists what is wrong in the response, and its message says only "Bad Request Exception". */
function reasonOf(error: HttpException): string {
  const { message } = Object(error.getResponse()) as { message?: unknown };
  return Array.isArray(message) ? message.join('; ') : error.message;
}
