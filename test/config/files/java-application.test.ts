import { loadConfig } from 'leveret';
import { describe, expect, test } from 'vitest';
import { configFiles, lines } from '../support.js';

const { load, problems, warnings, write } = configFiles();
const properties = configFiles('app.properties');
const spring = 'spring.rabbitmq.host: a';

describe('a Maven token', () => {
  test.each([
    'info.version: @project.version@',
    'info.name: @project.name@-@env@ (build)',
    'info.tags: [@a@, @b@]',
    'info.tags:\n  - @a@',
    'spring.profiles.active: @profile@',
    'spring.rabbitmq.ssl.key-store: @key.store@',
    '---\nspring.config.activate.on-profile: prod\nspring.rabbitmq.host: @host@',
  ])('is left alone in %j', (text) => expect(load(lines(spring, text))).toEqual({ host: 'a' }));

  test.each([
    'spring.rabbitmq.host: @host@',
    'spring.rabbitmq.host: "@host@"',
    'spring.rabbitmq.port: @rabbit.port@',
    'spring.rabbitmq.password: @secret@',
    'spring.rabbitmq.password: "@rabbit.password@"',
    'spring.rabbitmq.addresses: amqp://@host@:5672',
    'spring.rabbitmq.host: ${LEVERET_UNSET:@host@}',
    'rabbitmq.queues: [{ name: orders-@env@ }]\nspring.application.name: shop',
    'name: @project.name@\nrabbitmq.connection-name: ${name}',
    'spring.profiles.active: @profile@\n---\nspring.config.activate.on-profile: prod\nrabbitmq.host: a',
  ])('is refused by name in %j', (text) => {
    expect(problems(text)).toEqual([expect.stringContaining('Maven filtering')]);
  });

  test("in the active profile is refused beside a profile's file, unless the profiles are given", () => {
    const path = write(lines(spring, 'spring.profiles.active: @profile@'), { 'app-prod.yml': 'rabbitmq.port: 1' });
    expect(() => loadConfig(path)).toThrow(/Maven filtering.*SPRING_PROFILES_ACTIVE/);
    expect(loadConfig(path, { profiles: 'prod' })).toEqual({ host: 'a', port: 1 });
  });

  test('is not seen in a password that only looks like one, or in a default that is not used', () => {
    expect(load('rabbitmq.password: "@dmin@"')).toEqual({ password: '@dmin@' });
    expect(load('rabbitmq.host: ${h:@host@}', { properties: { h: 'a' } })).toEqual({ host: 'a' });
  });

  test('in a .properties file is refused unless it is escaped', () => {
    expect(properties.problems('rabbitmq.password=@secret@')).toEqual([expect.stringContaining('Maven filtering')]);
    expect(properties.load('name=@project.name@\nrabbitmq.password=\\@secret\\@')).toEqual({ password: '@secret@' });
  });
});

describe('a rabbitmq section beside spring.rabbitmq', () => {
  test.each([
    '{ exchange: { name: orders }, routing-key: placed }',
    '{ exchanges: { internal: a }, queues: { notification: b } }',
    '{ queues: [a, b] }',
    '{ queues: [{ name: a, routing-key: b }] }',
    '{ host: b, port: 1, prefetch: 5, queue: orders }',
    '{ host: b, orders: { queue: a } }',
    '{ orders: { in: a, out: b } }',
  ])("is the Java application's if it is %s", (section) => {
    const text = lines(spring, `rabbitmq: ${section}`);
    expect(load(text)).toEqual({ host: 'a' });
    expect(warnings(text)).toEqual([expect.stringMatching(/^app.yml:2, rabbitmq: .*belong to the Java application/)]);
  });

  test.each([
    ['{ hots: b }', 'Did you mean "host"'],
    ['{ listner: { prefetch: 1 } }', 'Did you mean "listener"'],
    ['{ listener: { prefech: 1 } }', 'Did you mean "prefetch"'],
    ['{ queue: [{ name: a }] }', 'Did you mean "queues"'],
    ['{ queues: [{ nmae: a }] }', 'Did you mean "name"'],
    ['{ queues: { name: a } }', 'Expected a list'],
    ['{ prefetch: 1 }', 'no such option'],
    ['{ listener.prefetch: 1, colour: red }', 'no such option'],
    ['{ listener.prefetch: 1, routing-key: a }', "both Leveret's options and the Java application's"],
  ])("is Leveret's, with a mistake, if it is %s", (section, cause) => {
    expect(problems(lines(spring, `rabbitmq: ${section}`)).join()).toContain(cause);
  });

  test('still gives values to placeholders', () => {
    expect(load('spring.rabbitmq.host: ${rabbitmq.host}\nrabbitmq: { host: b, enabled: true }')).toEqual({ host: 'b' });
  });

  test('is judged in each document', () => {
    const java = lines(spring, 'rabbitmq.queue: orders', '---');
    expect(load(lines(java, 'rabbitmq.declare: false'))).toEqual({ host: 'a', declare: false });
    expect(load(lines(java, 'rabbitmq.host: b'))).toEqual({ host: 'a' });
  });

  test("is always Leveret's in a file with no settings of Spring's", () => {
    expect(problems('rabbitmq.routing-key: a')).toEqual([expect.stringContaining('no such option')]);
  });
});

describe('a Cloud Stream binder', () => {
  const binder = (name: string) => `spring.cloud.stream.binders.${name}.environment.spring.rabbitmq.host: ${name}`;

  test('gives the connection if it is the only one, or the default', () => {
    expect(load(binder('north'))).toEqual({ host: 'north' });
    const text = lines(binder('north'), binder('south'), 'spring.cloud.stream.default-binder: south');
    expect(load(text)).toEqual({ host: 'south' });
  });

  test('is named in the refusal if there are several', () => {
    expect(problems(lines(binder('north'), binder('south')))).toEqual([expect.stringContaining('"north", "south"')]);
  });

  test('gives way to spring.rabbitmq, with a warning', () => {
    expect(load(lines(spring, binder('north')))).toEqual({ host: 'a' });
    expect(warnings(lines(spring, binder('north')))).toEqual([expect.stringContaining('"north" is not used')]);
  });
});

test('a twin that Spring Boot would read too is logged', () => {
  expect(warnings(spring, { 'app.properties': '' })).toEqual([expect.stringMatching(/^app.properties is not read/)]);
});

test("text like a Maven token stays as it is in a file that is not Spring's", () => {
  const text = lines('rabbitmq.password: "x!@a.b@#"', 'rabbitmq.queues: [{ name: "q.@env@" }]');
  expect(load(text)).toEqual({ password: 'x!@a.b@#', queues: [{ name: 'q.@env@' }] });
});

test("a section with a host and a key that Leveret does not know is the Java application's", () => {
  const text = lines(spring, 'rabbitmq.enabled: true', 'rabbitmq.host: b');
  expect(load(text)).toEqual({ host: 'a' });
  expect(warnings(text).join()).toContain('seems to belong to the Java application');
});

test('a longer key hides no value from a placeholder', () => {
  const text = lines('app.mq=a', 'app.mq.port=5', 'spring.rabbitmq.host=${app.mq:localhost}');
  expect(properties.load(text)).toEqual({ host: 'a' });
});

test('a refusal names a separator that a comment has undone', () => {
  const text = lines('spring.rabbitmq.host=a', '#---', '# production', 'spring.config.activate.on-profile=prod');
  expect(properties.problems(text).join()).toContain('#--- does not separate documents if a comment is next to it');
});
