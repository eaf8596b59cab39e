import { isDate } from 'node:util/types';
import { SECOND } from '../support/duration';
import { ConnectionError } from '../support/errors';
import { messageOf } from '../support/text';
import { RefusedError } from './broker-error';
import type { Endpoint } from './connection-options';

/** Credentials that have been checked. */
export interface Login {
  readonly username: string;
  readonly password: string;
  /** Milliseconds since 1970, by the issuer's clock. Infinity if they do not expire. */
  readonly expiresAt: number;
  /** Milliseconds from issue to expiry, which no clock can distort. Infinity if unknown. */
  readonly lifetime: number;
}

/** Nothing if the client authenticates with its certificate. It rejects with a ConnectionError, and has no deadline. */
export async function askForLogin(endpoint: Endpoint): Promise<Login | undefined> {
  let answer;
  try {
    answer = await endpoint.credentials();
  } catch (cause) {
    throw new ConnectionError(`The credentials function failed: ${messageOf(cause)}`, { cause });
  }
  if (answer === undefined && endpoint.tls) return undefined;
  if (typeof answer?.username !== 'string' || typeof answer.password !== 'string')
    throw new RefusedError('The credentials function must return { username, password }, both strings.');
  const { username, password, expiresAt } = answer;
  if (expiresAt !== undefined && (!isDate(expiresAt) || Number.isNaN(expiresAt.getTime())))
    throw new RefusedError('The credentials function must return expiresAt as a valid Date, or leave it out.');
  const { exp, iat } = claimsOf(password);
  const expiry = typeof exp === 'number' ? exp * SECOND : Infinity;
  const issue = typeof iat === 'number' && iat * SECOND < expiry ? iat * SECOND : -Infinity;
  return { username, password, expiresAt: expiresAt?.getTime() ?? expiry, lifetime: expiry - issue };
}

/** Empty unless the password is a JWT. Only the broker checks the signature. */
function claimsOf(password: string): { exp?: unknown; iat?: unknown } {
  const [, payload = ''] = /^[\w-]+\.([\w-]+)\.[\w-]*$/.exec(password) ?? [];
  try {
    return { ...JSON.parse(Buffer.from(payload, 'base64url').toString()) };
  } catch {
    return {};
  }
}
