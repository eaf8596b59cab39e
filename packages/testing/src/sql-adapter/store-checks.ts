import { sleep } from '#internal';
import { type Delivery, Message, type SendInterceptor } from 'leveret';
import { Inbox, Outbox } from 'leveret/outbox';
import assert from 'node:assert/strict';
import { RabbitHarness } from '../harness/rabbit-harness.js';
import { ALL_BYTES, AWKWARD_TEXT, type Checks } from './adapter-checks.js';

const PATIENCE = 30_000;
const logger = { info() {}, warn() {}, error() {} };
/** The inbox reads no more of a delivery than its message. */
const deliveryOf = (messageId: string) => ({ message: new Message(Buffer.alloc(0), { messageId }) }) as Delivery;

export const STORE_CHECKS: Checks = {
  async 'migrate() works, at once and again'({ store }) {
    await Promise.all([store.migrate(), store.migrate()]);
    await store.migrate();
  },

  async 'a relay sends what is committed, unchanged and in order, and sets aside what fails'({ adapter, store }) {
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

    const warnings: string[] = [];
    const until = async (pending: number, failed: number) => {
      for (const deadline = Date.now() + PATIENCE; ; await sleep(10)) {
        const stats = await outbox.stats();
        if (stats.pending === pending && stats.failed === failed) return;
        assert.ok(Date.now() < deadline, `The outbox stays at ${JSON.stringify(stats)}. ${warnings.join(' ')}`);
      }
    };
    const relay = await outbox.startRelay({
      retry: false,
      pollInterval: 20,
      logger: { ...logger, warn: (line) => warnings.push(line) },
    });
    try {
      await until(1, 1);
      const [failed] = await outbox.failed();
      assert.equal(failed?.orderingKey, AWKWARD_TEXT);
      assert.ok(failed.error.includes(AWKWARD_TEXT), `The error was stored as: ${failed.error}`);
      assert.equal(await outbox.resend([failed.id]), 1);
      await until(1, 1);
      assert.equal(await outbox.discard([failed.id]), 1);
      await until(0, 0);
    } finally {
      await relay.stop();
    }
    assert.deepEqual(warnings, []);
    assert.deepEqual(
      harness.sent.map(({ routingKey, message }) => [routingKey, message.body, message.properties.headers.text]),
      ['first', AWKWARD_TEXT].map((key) => [key, ALL_BYTES, AWKWARD_TEXT]),
    );
  },

  async 'the inbox lets one of several copies through, and compares ids as bytes'({ store }) {
    const inbox = new Inbox(store, { consumer: AWKWARD_TEXT });
    const once = (id: string) => inbox.once(undefined, deliveryOf(id), () => {});
    const raced = await Promise.all(Array.from({ length: 4 }, () => once(AWKWARD_TEXT)));
    assert.deepEqual(raced.filter(Boolean), [true]);
    for (const id of ['a', 'A', 'a ', 'á']) assert.ok(await once(id), `"${id}" was taken for another id.`);
    assert.equal(await inbox.cleanUp(0), 5);
  },
};
