import { createSecretKey } from 'node:crypto';
import { Readable } from 'node:stream';
import { ConversionError } from 'leveret';
import { RabbitHarness } from 'leveret/testing';
import { of } from 'rxjs';
import { expect, test } from 'vitest';

async function send(payload, options?) {
  const harness = new RabbitHarness();
  await harness.template.convertAndSend('', 'q', payload, options);
  const { body, properties } = harness.sent[0]!.message;
  return [body.toString(), properties.contentType];
}

const bytes = new TextEncoder().encode('%PDF');

test.each([
  [bytes.buffer, undefined, ['%PDF', 'application/octet-stream']],
  [new DataView(bytes.buffer, 1, 2), undefined, ['PD', 'application/octet-stream']],
  [new Blob([bytes]), undefined, ['%PDF', 'application/octet-stream']],
  [new Blob([bytes], { type: 'application/pdf' }), undefined, ['%PDF', 'application/pdf']],
  [new Blob([bytes], { type: 'application/pdf' }), { contentType: 'a/b' }, ['%PDF', 'a/b']],
  [
    new (class Ping {
      describe() {}
    })(),
    undefined,
    ['{}', 'application/json'],
  ],
])('%o is sent whole', async (payload, options, sent) => expect(await send(payload, options)).toEqual(sent));

class Secretive {
  #cents = 5;
  total() {
    return this.#cents;
  }
}

test.each([
  ['a web stream', () => new Response('a').body],
  ["Node's stream", () => Readable.from(['a'])],
  ['a Response', () => new Response('a')],
  ['Headers', () => new Headers({ a: 'b' })],
  ['FormData', () => new FormData()],
  ['a WeakRef', () => new WeakRef({})],
  ['a key', () => createSecretKey(bytes)],
  ['a RegExp', () => /a/],
  ['an Observable', () => of(1)],
  ['private fields', () => new Secretive()],
])('%s is refused, as the payload and inside it', async (_, make) => {
  await expect(send(make())).rejects.toThrow(ConversionError);
  await expect(send({ list: [make()] })).rejects.toThrow('Item 0 of an array in the payload');
});

test('bytes inside a payload are refused, with what to do', async () => {
  await expect(send({ file: new Blob([bytes]) })).rejects.toThrow('Send it as the whole payload, or as base64 text.');
});
