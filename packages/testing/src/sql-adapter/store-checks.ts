import { sleep } from '#internal';
import { type Delivery, Message, type SendInterceptor } from 'leveret';
import { Inbox, Outbox, type SqlStore } from 'leveret/outbox';
import assert from 'node:assert/strict';
import { RabbitHarness } from '../harness/rabbit-harness.js';
import { ALL_BYTES, AWKWARD_TEXT, type Checks, PATIENCE } from './adapter-checks.js';

const logger = { info() {}, warn() {}, error() {} };
/** The inbox reads no more of a delivery than its message. */
const deliveryOf = (messageId: string) => ({ message: new Message(Buffer.alloc(0), { messageId }) }) as Delivery;

export const STORE_CHECKS: Checks = {
  async 'values and rows pass through the library and its settings unchanged'({ store }) {
    // A store's first statement is a round trip.
    await store.transaction(function* () {
      yield* store.now();
    });
  },

  async 'migrate() can run concurrently and repeatedly'({ store }) {
    await Promise.all([store.migrate(), store.migrate()]);
    await store.migrate();
  },

  async 'a relay sends what is committed, unchanged and in order, and marks a refused message as failed'({
    adapter,
    store,
  }) {
    const refuse: SendInterceptor = async ({ routingKey }, next) => {
      if (routingKey === 'refused') throw new Error(AWKWARD_TEXT);
      await next();
    };
    const harness = new RabbitHarness({ logger, template: { interceptors: [refuse] } });
    const outbox = new Outbox(store, harness.template);
    const options = { orderingKey: AWKWARD_TEXT, headers: { text: AWKWARD_TEXT } };
    const add = (transaction: unknown, key: string) => outbox.convertAndSend(transaction, '', key, ALL_BYTES, options);
    await assert.rejects(
      adapter.transaction((transaction) => add(transaction, 'rolled back').then(() => Promise.reject(new Error('no')))),
      { message: 'no' },
    );
    await adapter.transaction(async (transaction) => {
      for (const key of ['first', 'refused', AWKWARD_TEXT]) await add(transaction, key);
    });

    const has = (pending: number, failed: number) => async () => {
      const stats = await outbox.stats();
      return stats.pending === pending && stats.failed === failed;
    };
    await withRelay(outbox, async (until) => {
      await until(has(1, 1));
      const [failed] = await outbox.failed();
      assert.equal(failed?.orderingKey, AWKWARD_TEXT);
      assert.ok(failed.error.includes(AWKWARD_TEXT), `The error was stored as: ${failed.error}`);
      assert.equal(await outbox.resend([failed.id]), 1);
      await until(has(1, 1));
      assert.equal(await outbox.discard([failed.id]), 1);
      await until(has(0, 0));
    });
    assert.deepEqual(
      harness.sent.map(({ routingKey, message }) => [routingKey, message.body, message.properties.headers.text]),
      ['first', AWKWARD_TEXT].map((key) => [key, ALL_BYTES, AWKWARD_TEXT]),
    );
  },

  async 'a schedule is replaced, cancelled and fired'({ adapter, store }) {
    const harness = new RabbitHarness({ logger });
    const outbox = new Outbox(store, harness.template);
    const message = await outbox.prepare('', 'key', ALL_BYTES);
    await adapter.transaction(async (transaction) => {
      for (const name of [AWKWARD_TEXT, 'cancelled'])
        await outbox.schedule(transaction, name, message, { after: '1d' });
      await outbox.schedule(transaction, AWKWARD_TEXT, message, { after: 0 });
      await outbox.schedule(transaction, 'yearly', message, { cron: '0 0 1 1 *' });
      assert.equal(await outbox.cancel(transaction, 'cancelled'), true);
      assert.equal(await outbox.cancel(transaction, 'cancelled'), false);
    });
    await withRelay(outbox, async (until) => until(() => harness.sent.length > 0));
    assert.deepEqual(harness.sent[0]!.message.body, ALL_BYTES);
    assert.deepEqual(
      (await outbox.scheduled()).map(({ name }) => name),
      ['yearly'],
    );
  },

  async 'the inbox lets one of several copies through, and compares ids as bytes'({ store }) {
    const inbox = new Inbox(store, { consumer: AWKWARD_TEXT });
    const once = (id: string) => inbox.once(undefined, deliveryOf(id), () => {});
    const raced = await Promise.all(Array.from({ length: 4 }, () => once(AWKWARD_TEXT)));
    assert.deepEqual(raced.filter(Boolean), [true]);
    for (const id of ['a', 'A', 'a ', 'á']) assert.ok(await once(id), `"${id}" was mistaken for another id.`);
    assert.equal(await inbox.cleanUp(0), 5);
  },

  async 'inbox.once() rejects if its work has been rolled back'({ adapter, store }) {
    const inbox = new Inbox(store, { consumer: 'rollback' });
    const rollBack = (transaction: unknown) => adapter.query({ text: 'ROLLBACK', values: [] }, transaction);
    await assert.rejects(inbox.once(undefined, deliveryOf('a'), rollBack), Error, 'It resolved.');
    assert.ok(await inbox.once(undefined, deliveryOf('a'), () => {}), 'The message was recorded all the same.');
  },
};

type Until = (condition: () => boolean | Promise<boolean>) => Promise<void>;

/** It fails as soon as the relay warns. */
async function withRelay(outbox: Outbox<SqlStore<unknown>>, work: (until: Until) => Promise<void>): Promise<void> {
  const warnings: string[] = [];
  const warn = (line: string) => void warnings.push(line);
  const relay = await outbox.startRelay({ retry: false, pollInterval: 20, logger: { ...logger, warn } });
  await work(async (condition) => {
    for (const deadline = Date.now() + PATIENCE; !(await condition()); await sleep(10))
      assert.ok(warnings.length === 0 && Date.now() < deadline, warnings[0] ?? 'The relay made no progress.');
  }).finally(() => relay.stop());
  assert.deepEqual(warnings, []);
}
