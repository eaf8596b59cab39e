import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { ConfirmHandlers } from '../../packages/core/src/connection/channel';
import { ConfirmChannel } from '../../packages/core/src/publishing/confirm-channel';
import type { Send } from '../../packages/core/src/publishing/send';
import { seed } from '../support/seed.js';

// Few values, so that most messages have twins and near twins.
const mostly = <T>(usual: T, other: T) => fc.constantFrom(usual, usual, usual, other);
const messages = fc.record({
  exchange: mostly('a', 'b'),
  routingKey: mostly('a', 'b'),
  header: fc.constantFrom('a', 'b'),
  messageId: mostly('a', 'b'),
  body: mostly('a', 'b'),
  mandatory: mostly(true, false),
  accepted: mostly(true, false),
});
const steps = fc.oneof(
  { weight: 2, arbitrary: fc.record({ write: messages }) },
  fc.record({ route: fc.constant(true) }),
  fc.record({ confirm: fc.nat(), multiple: fc.boolean() }),
);
const unroutable = fc.subarray(['aaa', 'aab', 'aba', 'abb', 'baa', 'bab', 'bba', 'bbb']);

test('each send gets its own confirm once, and is returned exactly if the broker returned it', async () => {
  const property = fc.asyncProperty(unroutable, fc.array(steps, { size: 'medium' }), async (unroutable, steps) => {
    let broker!: ConfirmHandlers;
    const wire = {
      selectConfirms: (handlers) => void (broker = handlers),
      onClose() {},
      onDrain() {},
      publish: () => true,
    };
    const answers: { sequence: number; accepted: boolean; returned: boolean }[] = [];
    const sent: { send: Send; accepted: boolean; returned: boolean; sequence: number }[] = [];
    const channel = await ConfirmChannel.open({ openChannel: async () => wire } as never, {
      answered(send, accepted) {
        const { sequence } = sent.find((each) => each.send === send)!;
        answers.push({ sequence, accepted, returned: send.returned !== undefined });
      },
      progressed() {},
      closed() {},
    });

    // The broker routes in order and returns as it routes. It confirms what it has routed in any order.
    let routed = 0;
    let unconfirmed: typeof sent = [];
    const route = () => {
      const next = sent[routed++]!;
      const { exchange, routingKey, body, properties } = next.send.outgoing;
      const fields = { exchange, routingKey, replyText: 'NO_ROUTE' };
      if (next.returned)
        broker.returned({ fields, content: Buffer.from(body), properties: structuredClone(properties) } as never);
      unconfirmed.push(next);
    };
    const confirm = (index: number, multiple: boolean) => {
      const { sequence, accepted } = unconfirmed[index]!;
      multiple &&= unconfirmed.slice(0, index).every((each) => each.accepted === accepted);
      unconfirmed = unconfirmed.filter((_, at) => (multiple ? at > index : at !== index));
      broker.confirmed(sequence, multiple, accepted);
    };

    for (const step of steps) {
      if ('write' in step) {
        const { exchange, routingKey, header, messageId, body, mandatory, accepted } = step.write;
        const properties = { messageId, mandatory, headers: { header } };
        const send = { outgoing: { exchange, routingKey, body: Buffer.from(body), properties } } as unknown as Send;
        const returned = mandatory && unroutable.includes(exchange + routingKey + header);
        sent.push({ send, returned, accepted: accepted || returned, sequence: sent.length + 1 });
        channel.write(send);
      } else if ('route' in step) {
        if (routed < sent.length) route();
      } else if (unconfirmed.length > 0) confirm(step.confirm % unconfirmed.length, step.multiple);
    }
    while (routed < sent.length) route();
    while (unconfirmed.length > 0) confirm(unconfirmed.length - 1, true);

    expect(answers.toSorted((a, b) => a.sequence - b.sequence)).toEqual(
      sent.map(({ sequence, accepted, returned }) => ({ sequence, accepted, returned })),
    );
    expect(channel.unanswered).toBe(0);
  });
  await fc.assert(property, { seed, numRuns: 1000 });
});
