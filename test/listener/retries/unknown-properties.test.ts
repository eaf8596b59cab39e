import { Expose, plainToInstance, Transform, Type } from 'class-transformer';
import { IsInt, IsString, ValidateNested } from 'class-validator';
import { ConfigError, JsonMessageConverter } from 'leveret';
import { expect } from 'vitest';
import { Inbox, range, rejection, test } from '../../support/index.js';

class Address {
  @IsString() city!: string;
}
class Signup {
  @IsInt() age!: number;
  @ValidateNested() @Type(() => Address) addresses!: Address[];
  note?: string;
}
/** Its decorators take it off the fast path. */
class Renamed extends Signup {
  @Expose({ name: 'user_name' }) userName?: string;
  @Expose() @Transform(({ obj }) => obj.legacy) modern?: string;
}
/** As TypeScript compiles it for a target below ES2022. */
class Erased {}
IsInt()(Erased.prototype, 'age');
class HoldsErased {
  @ValidateNested() @Type(() => Erased) inner!: Erased;
}

const queue = { name: 'q' };
const declared = { age: 1, addresses: [{ city: 'Oslo' }], note: 'hello' };
const sent = { ...declared, addresses: [{ city: 'Oslo', isVerified: true }], isAdmin: true };
const json = new JsonMessageConverter();
const makesInstances = {
  toMessage: json.toMessage.bind(json),
  fromMessage: (message, type) => plainToInstance(type, json.fromMessage(message)),
};

test.for([
  ['a plain class', { type: Signup }],
  ['a class with transforms', { type: Renamed }],
  ["a converter's instance", { type: Signup, converter: makesInstances }],
  ['an ordered listener', { type: Signup, orderBy: () => 1 }],
] as const)(
  '%s gets no undeclared property, and each name is logged once',
  async ([, options], { start, peer, log }) => {
    const inbox = new Inbox();
    await (await start()).listen({ queue, ...options }, inbox.handler);

    await peer.put('q', sent, sent);

    expect(await inbox.received(2)).toEqual([declared, declared]);
    expect(log.complaints.toSorted()).toEqual([
      expect.stringMatching(/"isAdmin", which (Signup|Renamed) does not declare/),
      expect.stringContaining('"isVerified", which Address does not declare'),
    ]);
  },
);

test('an exposed name is declared, and a transform still sees the whole payload', async ({ start, peer }) => {
  const inbox = new Inbox();
  await (await start()).listen({ queue, type: Renamed }, inbox.handler);

  await peer.put('q', { ...declared, user_name: 'ann', legacy: 'old' });

  expect(await inbox.received(1)).toEqual([{ ...declared, userName: 'ann', modern: 'old' }]);
});

test('"keep" keeps them, and "reject" parks the message', async ({ start, peer }) => {
  const inbox = new Inbox();
  const rabbit = await start();
  await rabbit.listen({ queue, type: Signup, unknownProperties: 'keep' }, inbox.handler);
  await rabbit.listen({ queue: { name: 'strict' }, type: Signup, unknownProperties: 'reject' }, inbox.handler);

  await peer.put('q', sent);
  await peer.put('strict', { ...declared, isAdmin: true });

  expect((await peer.take('strict.dlq')).properties.headers).toMatchObject({
    'x-exception-message': 'Invalid Signup: "isAdmin": the class does not declare this property',
    'retry-count': 0,
  });
  expect(await inbox.received(1)).toEqual([sent]);
});

test('a reply and a received message lose them too', async ({ start, peer }) => {
  const rabbit = await start({ queues: [{ name: 'pulled' }] });
  await rabbit.listen({ queue }, () => sent);
  await peer.put('pulled', sent);

  expect(await rabbit.template.convertSendAndReceive('', 'q', 1, { replyType: Signup })).toEqual(declared);
  expect(await rabbit.template.receiveAndConvert('pulled', { type: Signup })).toEqual(declared);
});

test('a sender cannot fill the log with names', async ({ start, peer, log }) => {
  const inbox = new Inbox();
  await (await start()).listen({ queue, type: Signup }, inbox.handler);

  await peer.put('q', { ...declared, ...Object.fromEntries(range(500).map((n) => [`key${n}`, n])) });

  await inbox.received(1);
  expect(log.complaints).toHaveLength(100);
});

test.for([Erased, HoldsErased])('a class whose fields are erased needs the option: %o', async (type, { create }) => {
  const error = await rejection(create().listen({ queue, type }, () => {}));

  expect(error).toBeInstanceOf(ConfigError);
  expect(error.message).toMatch(/unknownProperties: .* which properties Erased declares.* ES2022/);
  await create({ listener: { unknownProperties: 'drop' } }).listen({ queue, type }, () => {});
});

test('an instance that a transform builds gets no undeclared property', async ({ start, peer }) => {
  class Moved {
    @ValidateNested() @Transform(({ value }) => plainToInstance(Address, value)) to!: Address;
  }
  const inbox = new Inbox();
  await (await start()).listen({ queue, type: Moved }, inbox.handler);

  await peer.put('q', { to: { city: 'Oslo', isVerified: true } });

  expect(await inbox.received(1)).toEqual([{ to: { city: 'Oslo' } }]);
});

test('a transform may build instances that refer to each other', async ({ start, peer }) => {
  class Ring {
    @IsInt() id = 1;
    next = this;
  }
  class Holder {
    @Transform(() => new Ring()) ring!: Ring;
  }
  const inbox = new Inbox();
  await (await start()).listen({ queue, type: Holder }, inbox.handler);

  await peer.put('q', { ring: 1 });

  expect(await inbox.received(1)).toEqual([{ ring: new Ring() }]);
});
