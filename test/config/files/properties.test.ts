import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { configFiles, lines } from '../support.js';

const { load, problems, warnings } = configFiles('app.properties');

describe('the syntax', () => {
  test.each(
    Object.entries({
      'an equals sign': 'rabbitmq.password=a b',
      'a colon and spaces': '  rabbitmq.password : a b',
      'a space alone': 'rabbitmq.password a b',
      'a continued line': 'rabbitmq.password=a \\\n    b',
      'a continued line and CRLF': 'rabbitmq.password=a \\\r\n    b\r\n',
      'CR alone': 'x=1\rrabbitmq.password=a b\r',
      escapes: 'rabbitmq.pass\\word=\\u0061\\ b',
      comments: '# rabbitmq.host=a\\\nrabbitmq.password=a b\n! rabbitmq.port=1',
      'a repeated key': 'rabbitmq.password=old\nrabbitmq.password=a b',
      'a BOM': '\uFEFFrabbitmq.password=a b',
      'empty options': 'rabbitmq.port=\nrabbitmq.queues=\nspring.rabbitmq.port=\nrabbitmq.password=a b',
      "UTF-8 in comments and in the Java application's keys": '# grün\ngreeting=grüß\nrabbitmq.password=a b',
    }),
  )('reads a file with %s', (_, text) => expect(load(text)).toEqual({ password: 'a b' }));

  test('is ISO-8859-1', () => {
    expect(load(Buffer.from('rabbitmq.password=grün', 'latin1'))).toEqual({ password: 'grün' });
  });

  test.each(['', '007', '1.50', 'true', 'a#b', 'p@ss@word'])('keeps the password "%s"', (password) => {
    expect(load(`spring.rabbitmq.password=${password}`)).toEqual({ password });
    expect(load(`rabbitmq.password=${password}`)).toEqual({ password });
  });

  test.each([
    ['rabbitmq.password=a ', 'the space at the end'],
    ['rabbitmq.password="a"', 'the quotes'],
    ['rabbitmq.listeners.a.queue=b,c', 'end the key in []'],
  ])('warns that %j is taken as it stands', (text, cause) => {
    expect(warnings(text)).toEqual([expect.stringContaining(cause)]);
  });

  test.each([
    ['x=1\nspring.rabbitmq.password=grün', /^app.properties:2, .*in UTF-8/],
    ['secret=grün\nrabbitmq.password=${secret}', /refers to app.properties:1, .*in UTF-8/],
    ['rabbitmq.template.headers.größe=1', /in UTF-8/],
    [Buffer.from('\uFEFFrabbitmq.host=a', 'utf16le'), /UTF-16/],
    ['# C:\\users\nrabbitmq.password=a\\user', /^app.properties:2: \\u must be followed by four [^"']*$/],
    ['rabbitmq.queues[1].name=a', /no item \[0\]/],
    ['spring.rabbitmq.addresses[0]=a\nspring.rabbitmq.addresses[2]=b', /no item \[1\]/],
    ['spring.rabbitmq.host[0]=a', /Remove the index/],
    ['rabbitmq.host=a # the broker', /no spaces or quotes/],
    ['rabbitmq.url=', /has no value/],
    ['rabbitmq.listeners.billing.prefech=1', /Did you mean "prefetch"/],
    [`rabbitmq.template.headers${'[a]'.repeat(100_000)}=1`, /over 50 levels/],
    [`rabbitmq.url[]=${'a,'.repeat(1001)}`, /1000 items/],
    ['a=1\n#---\n'.repeat(101), /over 100 documents/],
  ])('names the cause of mistake %#', (text, cause) => expect(problems(text)).toEqual([expect.stringMatching(cause)]));
});

describe('documents', () => {
  const hostWith = (separator: string) =>
    load(lines('rabbitmq.host=a', 'rabbitmq.port=1', separator, 'spring.profiles=dev', 'rabbitmq.host=b'), {
      profiles: 'prod',
    }).host;

  test.each(['#---', '!---', '#--- ', '! note\n#---', '# note\n\n#---'])('are separated by %j', (separator) => {
    expect(hostWith(separator)).toBe('a');
  });

  test.each([' #---', '#----', '# note\n#---', '#---\n# note'])('are not separated by %j', (separator) => {
    expect(() => hostWith(separator)).toThrow('no settings for RabbitMQ under the active profiles');
  });
});

describe('keys', () => {
  test('make lists of values and of objects', () => {
    const text = lines(
      'rabbitmq.url[]=amqp://a, amqp://me:x\\,y@b,',
      'rabbitmq.queues[1].name=second',
      'rabbitmq.queues[0].name=first',
      'rabbitmq.queues[0].bindings[0].exchange=orders',
      'rabbitmq.queues[0].bindings[0].key[]=#,a.*',
    );
    expect(load(text)).toEqual({
      url: ['amqp://a', 'amqp://me:x,y@b'],
      queues: [{ name: 'first', bindings: [{ exchange: 'orders', key: ['#', 'a.*'] }] }, { name: 'second' }],
    });
  });

  test('keep their dots and their case in a table, whose values have types', () => {
    const keys = ['.app.Name=a', '[b.c]=5', '.d=true', '.zip=007', '.e=\\u0035', '.f[0]=1', '[g][h.i]=1.5', '[0]='];
    expect(load(lines(...keys.map((key) => `rabbitmq.template.headers${key}`))).template!.headers).toEqual({
      'app.Name': 'a',
      'b.c': 5,
      d: true,
      zip: '007',
      e: '5',
      f: [1],
      g: { 'h.i': 1.5 },
      0: '',
    });
  });

  test('name a listener whose id has dots', () => {
    const keys = ['.Billing.charge.retry.attempts=2', '[Billing.charge].prefetch=3', '[Audit.queue].queue[0]=a'];
    expect(load(lines(...keys.map((key) => `rabbitmq.listeners${key}`))).listeners).toEqual({
      'Billing.charge': { retry: { attempts: 2 }, prefetch: 3 },
      'Audit.queue': { queue: ['a'] },
    });
  });
});

test("the manual's file loads", () => {
  const manual = readFileSync(new URL('../../../docs/configuration.md', import.meta.url), 'utf8');
  expect(load(/```properties\n(.*?)```/s.exec(manual)![1]!, { profiles: 'prod' })).toEqual({
    url: ['amqp://one.example', 'amqp://two.example'],
    queues: [{ name: 'audit', arguments: { 'x-max-length': 1000 } }],
    listeners: { 'Billing.charge': { concurrency: 20 } },
    template: { headers: { 'app.name': 'shop' } },
    listener: { prefetch: 100 },
  });
});
