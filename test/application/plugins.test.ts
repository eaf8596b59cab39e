import { ConfigError, type Plugin, type RabbitApplication } from 'leveret';
import { expect } from 'vitest';
import { eventually, gate, HeldInbox, Inbox, json, rejection, test } from '../support/index.js';

const queues = [{ name: 'q' }, { name: 'audit' }];

/** Counts what is handled, stamps what is sent, and reports the count as it stops. */
class Audit implements Plugin {
  readonly name = 'audit';
  problem: string | undefined;
  #rabbit!: RabbitApplication;
  #handled = 0;

  install(rabbit: RabbitApplication) {
    this.#rabbit = rabbit;
  }

  async interceptor(_context, next) {
    await next();
    this.#handled++;
  }

  sendInterceptor({ message }, next) {
    message.properties.headers.stamp = this.name;
    return next();
  }

  async stop() {
    await this.#rabbit.template.convertAndSend('', 'audit', { handled: this.#handled });
  }

  health() {
    return this.problem ? ({ status: 'down', reason: this.problem } as const) : ({ status: 'up' } as const);
  }
}

function recording(name: string, calls: string[], hooks: Partial<Plugin> = {}): Plugin {
  const note = (hook: string) => () => void calls.push(`${hook} ${name}`);
  const interceptor = (_context, next) => (calls.push(`intercept ${name}`), next());
  return { name, install: note('install'), start: note('start'), stop: note('stop'), interceptor, ...hooks };
}

test('a plugin intercepts, turns health down, and sends once the handlers have drained', async ({ start, peer }) => {
  const audit = new Audit();
  const rabbit = await start({ queues, plugins: [audit] });
  const inbox = new HeldInbox();
  await rabbit.listen({ queue: 'q' }, inbox.handler);
  await rabbit.template.convertAndSend('', 'q', 1);
  expect((await inbox.delivery()).headers.stamp).toBe('audit');

  expect(rabbit.health()).toMatchObject({ status: 'up', plugins: [{ name: 'audit', status: 'up' }] });
  audit.problem = 'the disk is full';
  expect(rabbit.health()).toMatchObject({ status: 'down', reason: 'Plugin "audit": the disk is full' });

  const stopped = rabbit.stop();
  inbox.releaseAll();
  await stopped;
  expect(json(await peer.take('audit'))).toEqual({ handled: 1 });
});

test('hooks run in order, outside the own interceptors, and again after a restart', async ({ create, peer }) => {
  const calls: string[] = [];
  const rabbit = create({
    queues,
    plugins: [recording('a', calls)],
    interceptors: [recording('own', calls).interceptor!],
  });
  await rabbit.listen({ queue: 'q' }, () => void calls.push('handle'));
  rabbit.use(recording('b', calls));
  await rabbit.connect();
  await peer.publish('', 'q', 1);
  expect(calls.splice(0)).toEqual(['install a', 'install b']);

  await rabbit.start();
  await eventually(() => expect(calls).toContain('handle'));
  await rabbit.stop();
  await rabbit.start();

  const intercepted = ['intercept a', 'intercept b', 'intercept own', 'handle'];
  expect(calls).toEqual(['start a', 'start b', ...intercepted, 'stop b', 'stop a', 'start a', 'start b']);
});

test('a failed start fails start(), and stops the plugins that had started', async ({ create }) => {
  const calls: string[] = [];
  const error = new Error('no database');
  const failing = recording('b', calls, { start: () => Promise.reject(error) });
  const rabbit = create({ plugins: [recording('a', calls), failing, recording('c', calls)] });
  calls.length = 0;

  expect(await rejection(rabbit.start())).toBe(error);

  expect(calls).toEqual(['start a', 'stop a']);
  expect(rabbit.health().connections.publishing.status).toBe('down');
});

test('a plugin may add a listener as it starts', async ({ create, peer }) => {
  const inbox = new Inbox();
  const rabbit = create({ queues });
  await rabbit.use({ name: 'a', start: () => rabbit.listen({ queue: 'q' }, inbox.handler).then(() => {}) }).start();

  await peer.publish('', 'q', 1);

  expect(await inbox.received(1)).toEqual([1]);
});

test('a stop that throws or hangs, and a health that throws, hold up nothing', async ({ start, log }) => {
  const calls: string[] = [];
  const fail = () => {
    throw new Error('broken');
  };
  const plugins = [
    recording('a', calls),
    { name: 'b', stop: fail, health: fail },
    { name: 'c', stop: () => new Promise<void>(() => {}) },
  ];
  const rabbit = await start({ plugins });
  expect(rabbit.health().reason).toBe('Plugin "b": health() failed: broken');

  await rabbit.stop({ timeout: 0 });

  expect(calls).toContain('stop a');
  expect(log.complaints).toEqual([
    expect.stringMatching(/"c" did not stop in time/),
    expect.stringMatching(/"b" failed to stop: broken/),
  ]);
});

test('what is no plugin, or comes too late, is refused', async ({ create, start }) => {
  const install = () => {
    throw new Error('broken');
  };
  await expect(start({ plugins: [{ start() {} } as never] })).rejects.toThrow(/plugins\[0\].*name/);
  await expect(start({ plugins: [{ name: 'a', install }] })).rejects.toThrow(/"a" failed to install: broken/);
  expect(() => create().use({ name: 'a', stop: true } as never)).toThrow(ConfigError);
  expect(() => create().use({ name: 'a', install: (async () => install()) as never })).toThrow(/must not be async/);
  const rabbit = await start();
  expect(() => rabbit.use({ name: 'a' })).toThrow(/after start/);
});

test('a plugin is not stopped where the application never connected', async ({ start }) => {
  const calls: string[] = [];

  await expect(
    start({ plugins: [recording('a', calls, { start: undefined })], listener: { prefetch: -1 } }),
  ).rejects.toThrow(ConfigError);

  expect(calls).toEqual(['install a']);
});

test('a hook can stop the application, and its own stop still sends', async ({ create, peer, log }) => {
  const rabbit = create({ queues });
  const stop = () => rabbit.stop({ timeout: '1h' });
  rabbit.use({
    name: 'a',
    start: stop,
    stop: () =>
      stop()
        .then(() => rabbit.template.convertAndSend('', 'audit', 1))
        .then(() => {}),
  });

  await expect(rabbit.start()).rejects.toThrow('stopped');

  expect(json(await peer.take('audit'))).toBe(1);
  expect(log.complaints).toEqual([]);
});

test('a listen() from elsewhere during a slow start fails by itself', async ({ create }) => {
  const [begun, finish] = [gate(), gate()];
  const rabbit = create().use({ name: 'a', start: () => (begun.open(), finish.opened) });
  const started = rabbit.start();
  await begun.opened;

  const refusal = rejection(rabbit.listen({ queue: 'missing' }, () => {}));
  finish.open();

  await started;
  expect((await refusal).message).toContain('does not exist');
  expect(rabbit.health()).toMatchObject({ status: 'up', listeners: [] });
});
