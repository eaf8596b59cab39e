import { generateKeyPairSync, sign } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { testOnOwnBroker } from '../support/own-broker.js';

const { publicKey, privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
const SCOPES = ['read:*/*/*', 'write:*/*/*', 'configure:*/*/*', 'tag:management'].map((each) => `rabbitmq.${each}`);

/** Every token that this file has signed. */
export const issued: string[] = [];

/** Credentials with a JWT that lasts for this long, or up to a second more. */
export function token(
  seconds: number,
  claims: { sub?: string; iat?: undefined; aud?: string[]; scope?: string[] } = {},
) {
  const iat = Math.floor(Date.now() / 1000);
  const payload = { sub: 'billing', aud: ['rabbitmq'], scope: SCOPES, iat, exp: iat + 1 + seconds, ...claims };
  const text = [{ alg: 'RS256', typ: 'JWT', kid: 'key' }, payload]
    .map((part) => Buffer.from(JSON.stringify(part)).toString('base64url'))
    .join('.');
  issued.push(`${text}.${sign('sha256', Buffer.from(text), privateKey).toString('base64url')}`);
  return { username: payload.sub, password: issued.at(-1)! };
}

/** Like `testOnOwnBroker`, on a broker that also accepts those tokens. */
export function testWithOAuth() {
  const folder = mkdtempSync(join(tmpdir(), 'leveret-oauth-'));
  const keyFile = join(folder, 'key.pem');
  writeFileSync(keyFile, publicKey.export({ type: 'spki', format: 'pem' }));
  afterAll(() => rmSync(folder, { recursive: true }));
  return testOnOwnBroker(async () => ({
    plugins: ['rabbitmq_auth_backend_oauth2'],
    config: {
      'auth_backends.1': 'internal',
      'auth_backends.2': 'rabbit_auth_backend_oauth2',
      'auth_oauth2.resource_server_id': 'rabbitmq',
      'auth_oauth2.default_key': 'key',
      'auth_oauth2.signing_keys.key': keyFile,
    },
  }));
}
