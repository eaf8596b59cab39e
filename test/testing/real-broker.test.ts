import { ConfigError, ConnectionError, NonRetryableError } from 'leveret';
import { createVhost, MessageRecorder } from 'leveret/testing';
import { describe, expect, inject } from 'vitest';
import { rejection, test } from '../support/index.js';

const queue = { name: 'work' };
const timeout = '20s';

describe('createVhost', () => {
  test('gives a vhost that shares nothing, and is gone once deleted', async ({ start, vhost }) => {
    await using first = await createVhost(inject('broker'));
    await using second = await createVhost(inject('broker'));
    const [one, two] = [
      await start({ url: first.url, queues: [queue] }),
      await start({ url: second.url, queues: [queue] }),
    ];
    await one.template.convertAndSend('', 'work', 1);

    expect(await two.template.receiveAndConvert('work')).toBeUndefined();
    expect(await one.template.receiveAndConvert('work')).toBe(1);
    await Promise.all([one.stop(), two.stop()]);
    await first.delete();
    expect(await vhost.api('GET', `vhosts/${first.name}`)).toBeUndefined();
  });

  test('lets in the user of url, with the administrator of managementUrl', async ({ start, vhost }) => {
    const url = await vhost.user(`app/${vhost.name}`, 'p@ss:wörd');
    const { managementUrl } = inject('broker');
    const refusal = await rejection(createVhost({ url, managementUrl }));
    expect(refusal).toBeInstanceOf(ConnectionError);
    expect(refusal.message).toMatch(/answered 401.*administrator/);
    expect(refusal.message).not.toMatch(/p(@|%40)ss/);

    await using own = await createVhost({ url, managementUrl: managementUrl.replace('//', '//guest:guest@') });
    const rabbit = await start({ url: own.url, queues: [queue] });
    expect(rabbit.health().status).toBe('up');
    await rabbit.stop();
  });

  test('says how to get a management API', async () => {
    await expect(createVhost({ url: inject('broker').url })).rejects.toThrow('startBroker({ management: true })');
  });
});

describe('MessageRecorder', () => {
  test('gives each message once, whether the wait came before or after', async ({ start }) => {
    const recorder = new MessageRecorder();
    const rabbit = await start({ interceptors: [recorder.interceptor] });
    await rabbit.listen({ queue, type: Object }, (payload) => payload);
    const early = recorder.handled({ timeout });
    for (const n of [1, 2]) await rabbit.template.convertAndSend('', 'work', n);
    const last = await rabbit.template.convertAndSend('', 'work', 3);

    expect(await recorder.handled({ ...last, timeout })).toMatchObject({ listenerId: 'work', result: 3 });
    expect((await early).result).toBe(1);
    await expect(recorder.handled({ queue: 'other', timeout: 0 })).rejects.toThrow('No message from "other"');
    expect((await recorder.handled({ timeout: 0 })).result).toBe(2);
    await expect(recorder.handled({ timeout: 0 })).rejects.toMatchObject({ code: 'WAIT_TIMEOUT' });
  });

  test('a timeout tells what happened instead', async ({ start }) => {
    const recorder = new MessageRecorder();
    const rabbit = await start({ interceptors: [recorder.interceptor] });
    await expect(recorder.handled({ timeout: 1 })).rejects.toThrow('Nothing was sent or received');
    await rabbit.listen({ queue, retry: { attempts: 2, delay: 10, mode: 'local' } }, () => {
      throw new Error('no\nfunds');
    });
    const sent = await rabbit.template.convertAndSend('', 'work', 1);

    expect(await recorder.parked({ ...sent, timeout })).toMatchObject({ error: { message: 'no\nfunds' } });
    const { message } = await rejection(recorder.handled({ ...sent, timeout: 1 }));
    expect(message).toContain('was sent to');
    expect(message).toMatch(/attempt 1.*failed: no\\nfunds.*retried in 10ms.*attempt 2.*parked in "work.dlq"/s);
  });

  test('a message that is left open is handled only at its ack', async ({ start }) => {
    const recorder = new MessageRecorder();
    const rabbit = await start({ interceptors: [recorder.interceptor] });
    const acks: (() => void)[] = [];
    await rabbit.listen({ queue, acknowledgeMode: 'manual' }, (payload, delivery) =>
      payload ? delivery.ack() : acks.push(() => delivery.ack()),
    );
    const open = await rabbit.template.convertAndSend('', 'work', 0);
    await recorder.handled({ ...(await rabbit.template.convertAndSend('', 'work', 1)), timeout });

    await expect(recorder.handled({ ...open, timeout: 0 })).rejects.toThrow('was handled within');
    acks[0]!();
    expect((await recorder.handled({ ...open, timeout: 0 })).listenerId).toBe('work');
  });

  test('a member of a batch that failed is not handled', async ({ start }) => {
    const recorder = new MessageRecorder();
    const rabbit = await start({ config: { interceptors: [recorder.interceptor] } });
    await rabbit.listen({ queue, batch: { size: 2, timeout: '20s' } }, (_, deliveries) =>
      deliveries[0]!.fail(new NonRetryableError('bad')),
    );
    const bad = await rabbit.template.convertAndSend('', 'work', 1);
    const good = await rabbit.template.convertAndSend('', 'work', 2);

    await Promise.all([recorder.parked({ ...bad, timeout }), recorder.handled({ ...good, timeout })]);
    await expect(recorder.handled({ timeout: 0 })).rejects.toMatchObject({ code: 'WAIT_TIMEOUT' });
  });

  test('says at once that it was given to no application', async () => {
    await expect(new MessageRecorder().handled()).rejects.toBeInstanceOf(ConfigError);
  });
});

test('two recorders on one application both see a message handled', async ({ start }) => {
  const recorders = [new MessageRecorder(), new MessageRecorder()];
  const rabbit = await start({ interceptors: recorders.map(({ interceptor }) => interceptor) });
  await rabbit.listen({ queue }, () => 'done');
  await rabbit.template.convertAndSend('', 'work', 1);
  for (const recorder of recorders) expect(await recorder.handled({ timeout })).toMatchObject({ result: 'done' });
});
