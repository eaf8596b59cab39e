import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { rootCertificates } from 'node:tls';
import { loadConfig } from 'leveret';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { configFiles, lines } from '../support.js';

const { load, problems, write } = configFiles();
afterEach(() => void vi.unstubAllEnvs());

describe('a file as people save and type it', () => {
  const clean = lines(
    'rabbitmq:',
    '  declare: false',
    '  listener:',
    '    prefetch: 1000',
    '    acknowledge-mode: manual',
    '',
  );
  const expected = { declare: false, listener: { prefetch: 1000, acknowledgeMode: 'manual' } };

  test.each(
    Object.entries({
      'nothing odd': clean,
      'a BOM': `\uFEFF${clean}`,
      CRLF: clean.replaceAll('\n', '\r\n'),
      'CR alone': clean.replaceAll('\n', '\r'),
      'quoted numbers and booleans': clean.replace(/(1000|false)/g, '"$1"'),
      'values in upper case': clean.replace('manual', 'MANUAL').replace('false', 'FALSE'),
      camelCase: clean.replace('-mode', 'Mode'),
      snake_case: clean.replace('-mode', '_mode'),
      'empty sections': `${clean}  queues:\n  template:\n  listeners:\n---\n`,
      'a placeholder that yields a number': clean.replace('1000', '${leveret.test.unset:1000}'),
      'anchors and merge keys': lines(
        'base: &base { prefetch: 1, acknowledgeMode: manual }',
        'rabbitmq: { declare: no, listener: { <<: *base, prefetch: 1_000 } }',
      ),
      'dotted keys': lines(
        'rabbitmq.declare: false',
        'rabbitmq.listener.prefetch: 1e3',
        'rabbitmq.listener.acknowledge-mode: manual',
      ),
      'JSON with tabs and a BOM': `\uFEFF${JSON.stringify({ rabbitmq: expected }, null, '\t')}`,
    }),
  )('gives the same options with %s', (_, text) => expect(load(text)).toEqual(expected));

  test.each(['007123', '12345678901234567890', '1e3', '0x1F', '1.50', 'true'])('keeps the password %s', (password) => {
    expect(load(`rabbitmq: { password: ${password} }`)).toEqual({ password });
    expect(load(`spring.rabbitmq.password: ${password}`)).toEqual({ password });
  });

  test('keeps 5 and "5" apart in headers', () => {
    const { template } = load('rabbitmq.template.headers: { a: 5, b: "5", Zip_Code: 007, d: true }');
    expect(template!.headers).toEqual({ a: 5, b: '5', Zip_Code: '007', d: true });
  });

  test.each([
    ['rabbitmq.listener.prefetch: 1.000', 'could mark decimals or thousands'],
    ['rabbitmq.listener.prefetch: 1,000', 'could mark decimals or thousands'],
    ['rabbitmq.heartbeat: 30', 'from 1s'],
    ['rabbitmq:\n  virtual-host: a\n  virtualHost: b', 'also at app.yml:2'],
    ['rabbitmq:\n  host: a\n  host: b', 'also at app.yml:2'],
    ['rabbitmq:\n  password: #1', 'quote it'],
    ['rabbitmq:\n  queues:\n    - name: a\n      bindings:\n        - exchange: b\n          key: #', 'quote it'],
    ['rabbitmq:\n\u00a0\u00a0host: a', 'no-break'],
    ['rabbitmq:\n  host:\u00a0a\n  port: 1', 'no-break'],
    ['```yaml\nrabbitmq:\n  host: a\n```', 'Remove the lines of ```'],
    ['rabbitmq:\n\thost: a', 'Tabs'],
    ['rabbitmq: { host: ${HOST} }', 'placeholder inside { }'],
    ['rabbitmq.url: amqp://a\nrabbitmq.host: b', 'Use either url, or host and port'],
    ['rabbitmq.tls.enabled: false', 'TLS option is not supported'],
    ['rabbitmq.logger: console', 'only be set in code'],
    ['rabbitmq.url: amqp://a:1,amqp://b:2', 'Write them as a list'],
    ['rabbitmq.url: amqp://me:pw@a:1/shop, amqps://me:pw@b:2/shop', 'Write them as a list'],
    ['rabbitmq.url: amqp://a:1,b:2', 'Write them as a list'],
    ['spring.rabbitmq.host: a,b', 'several hosts'],
    ['rabbitmq.host: "[::1]:5672"', 'the port option for a port'],
    ['rabbitmq.host: [::1]', 'in quotes'],
    ['rabbitmq.host=a\nrabbitmq.port=1', 'extension .properties'],
    ['rabbitmq.password: "C:\\data"', 'write a backslash'],
    ['spring.config.activate.on-profile: prod\nrabbitmq.host: a', 'under the active profiles'],
    ['spring.config.import: rabbit.yml', 'not followed'],
    ['server.port: 80', 'no settings for RabbitMQ'],
    [Buffer.from('rabbitmq.password: é', 'latin1'), 'saved as UTF-8'],
  ])('names the cause for %j', (text, cause) => expect(problems(text)).toEqual([expect.stringContaining(cause)]));
});

describe('mistakes', () => {
  test('come all at once, each with file, line, key and fix', () => {
    const text = lines(
      'rabbitmq:',
      '  host: ${LEVERET_UNSET}',
      '  heartbeat: 10 sec',
      '  listener:',
      '    prefech: 10',
      '    concurrency: many',
      '  queues:',
      '    - name: ${leveret.unset}',
    );
    expect(problems(text)).toEqual([
      expect.stringMatching(/^app.yml:2, rabbitmq.host: .*has no value. Set "LEVERET_UNSET"/),
      expect.stringMatching(/^app.yml:3, rabbitmq.heartbeat: Invalid value "10 sec". Expected a duration/),
      'app.yml:5, rabbitmq.listener.prefech: there is no such option. Did you mean "prefetch"?',
      expect.stringMatching(/^app.yml:6, rabbitmq.listener.concurrency: Invalid value "many". Expected a whole number/),
      expect.stringMatching(/^app.yml:8, rabbitmq.queues\[0\].name: .*has no value/),
    ]);
  });

  test.each([
    'rabbitmq:\n  pasword: hunter2',
    'rabbitmq:\n  password:hunter2',
    'rabbitmq: { password:hunter2 }',
    'rabbitmq:\n  password: *hunter2',
    'rabbitmq:\n  password: !hunter2',
    'rabbitmq:\n  password: @hunter2',
    'rabbitmq:\n  password: |hunter2',
    'rabbitmq:\n  password: "hunter2',
    'rabbitmq:\n  password: "a\\xhunter2"',
    'rabbitmq:\n  password: [hunter2]',
    'rabbitmq:\n  password: hunter2: x',
    'rabbitmq.url: amqp://me:hunter2#@broker.invalid',
    'rabbitmq.host: amqp://me:hunter2@broker.invalid',
    'rabbitmq.port: amqp://me:hunter2@broker.invalid',
    'secret: hunter2\nrabbitmq.port: ${secret}',
    'rabbitmq.tls.key: hunter2',
    'spring.rabbitmq.pasword: hunter2',
    'spring.rabbitmq.addresses: me:hunter2#@broker.invalid:port',
    'spring.rabbitmq.addresses: amqp://me:hunter2,hunter2@broker.invalid',
    'rabbitmq.url: amqp://me:hunter2@a.invalid:1,amqp://me:hunter2@b.invalid:1',
    'rabbitmq.password: @hunter2@',
  ])('echo no secret from %j', (text) => expect(problems(text).join()).not.toContain('hunter2'));
});

describe('a file past a limit', () => {
  const repeat = (length: number, line: (index: number) => string) =>
    Array.from({ length }, (_, index) => line(index)).join('\n');

  test.each([
    ['the limit is 1 MiB', '#'.repeat(1024 * 1024 + 1)],
    ['aliases expand to over', `a0: &a0 x\n${repeat(40, (n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`)}`],
    ['aliases expand to over', `a: &a ${'x'.repeat(500_000)}\nb: [${'*a,'.repeat(20)}]`],
    ['no anchor above', 'rabbitmq: &self { properties: *self }'],
    ['over 50 levels', '['.repeat(500_000)],
    ['over 50 levels', '- '.repeat(500_000)],
    ['over 100 documents', '---\nrabbitmq:\n'.repeat(101)],
    ['over 400000 YAML tokens', `a: [${'1,'.repeat(500_000)}]`],
    ['over 100 profiles', `spring.profiles.active: ${repeat(101, (n) => ` p${n},`)}`],
    ['refers to itself', 'a: ${a}\nrabbitmq.host: ${a}'],
    ['over 256 KiB', `a0: x\n${repeat(15, (n) => `a${n + 1}: ${`\${a${n}}`.repeat(10)}`)}\nrabbitmq.host: \${a15}`],
    ['over 256 KiB', `a: ${'x'.repeat(60_000)}\nrabbitmq.host: ${'${a}'.repeat(200_000)}`],
    ['over 16 MiB', `a: ${'x'.repeat(60_000)}\nrabbitmq.properties:\n${repeat(300, (n) => ` k${n}: \${a}`)}`],
  ])('is refused with "%s"', (cause, text) => expect(problems(text)).toEqual([expect.stringContaining(cause)]));

  test.each(['rabbitmq', 'spring.rabbitmq'])('shows the first hundred mistakes under %s', (section) => {
    const found = problems(`${section}:\n${repeat(5000, (n) => ` k${n}: 1`)}`);
    expect(found).toHaveLength(101);
    expect(found.at(-1)).toContain('There are more');
  });

  const huge = 'z'.repeat(16_000);
  test.each([
    ['a value', `rabbitmq.exchanges: [{ name: a, type: ${huge} }]`, 'Expected "direct"'],
    ['a key', `rabbitmq: { ? ${huge} : 1 }`, 'no such option'],
    ['a listener id', `rabbitmq.listeners: { ? ${huge} : { prefetch: x } }`, 'whole number'],
    ['a tag', `rabbitmq.host: !${huge} a`, 'not YAML'],
    ['a table', `rabbitmq.template.headers:\n${repeat(500, (n) => ` k${n}: \${${'z'.repeat(90)}}`)}`, 'has no value'],
    ['its own keys', `rabbitmq:\n${repeat(5000, (n) => ` k${n}: 1`)}`, 'Over 100 mistakes'],
    ["Spring's keys", `spring.rabbitmq:\n${repeat(50, (n) => ` k${n}: 1`)}`, '50 mistakes'],
  ])('has a short error however large %s', (_, text, cause) => {
    expect(() => load(text)).toThrow(cause);
    expect(() => load(text)).toThrow(/^.{1,2000}$/s);
  });

  test('is refused if it is no regular file', () => {
    expect(() => loadConfig(dirname(write('')))).toThrow('not a regular file');
  });
});

test('a placeholder asks the given properties, those of the file, the environment, then other keys', () => {
  const text = lines(
    't: { a: key, b: key, c: key, d: key }',
    'rabbitmq:',
    '  properties: { t.a: file, t.b: file }',
    '  connection-name: ${t.a} ${t.b} ${t.c} ${t.d} ${t.e:${t.f:a:b}} \\${t.a}',
  );
  for (const name of ['T_A', 'T_B', 'T_C']) vi.stubEnv(name, 'env');
  expect(load(text, { properties: { t: { a: 'given' } } }).connectionName).toBe('given file env key a:b ${t.a}');
});

describe('profiles', () => {
  const on = (condition: string, setting: string) =>
    `---\nspring.config.activate.on-profile: "${condition}"\nrabbitmq.${setting}`;
  const text = lines(
    'spring.profiles: { active: dev, group.cloud: [prod, eu] }',
    'rabbitmq: { host: base, username: me }',
    on('dev', 'host: dev'),
    on('prod', 'host: prod'),
    on('prod & !eu', 'port: 1'),
  );

  test('come from the option, else the environment, else the file', () => {
    expect(load(text)).toEqual({ host: 'dev', username: 'me' });
    vi.stubEnv('SPRING_PROFILES_ACTIVE', 'prod');
    expect(load(text)).toEqual({ host: 'prod', username: 'me', port: 1 });
    expect(load(text, { profiles: [] })).toEqual({ host: 'base', username: 'me' });
  });

  test('bring their group, and those that are included', () => {
    expect(load(text, { profiles: 'cloud' })).toEqual({ host: 'prod', username: 'me' });
    expect(load(`spring.profiles.include: prod\n${text}`)).toMatchObject({ port: 1 });
  });

  test('may have a file of their own, whose queues replace those of the same name', () => {
    const path = write('rabbitmq.queues: [{ name: a }, { name: b, max-length: 1 }]', {
      'app-prod.yml': 'rabbitmq.queues: [{ name: b, type: quorum }]',
    });
    expect(loadConfig(path, { profiles: 'prod' }).queues).toEqual([{ name: 'a' }, { name: 'b', type: 'quorum' }]);
  });

  test("find their file with any extension, in Spring Boot's order", () => {
    const path = write('rabbitmq: { host: base, username: base, password: base, virtual-host: base }', {
      'app-prod.json': '{ "rabbitmq": { "virtualHost": "json", "password": "json" } }',
      'app-prod.yaml': 'rabbitmq: { password: yaml, username: yaml }',
      'app-prod.yml': 'rabbitmq: { username: yml, host: yml }',
      'app-prod.properties': 'rabbitmq.host=properties',
    });
    const expected = { host: 'properties', username: 'yml', password: 'yaml', virtualHost: 'json' };
    expect(loadConfig(path, { profiles: 'prod' })).toEqual(expected);
  });

  test('may be given by index', () => {
    expect(load(text.replace('active: dev', '"active[0]": dev, "active[1]": prod'))).toMatchObject({ host: 'prod' });
    vi.stubEnv('SPRING_PROFILES_ACTIVE_0', 'prod');
    expect(load(text)).toMatchObject({ host: 'prod' });
  });

  test('leave out a document for a cloud platform', () => {
    expect(
      load('rabbitmq.host: a\n---\nspring.config.activate.on-cloud-platform: kubernetes\nrabbitmq.host: b'),
    ).toEqual({ host: 'a' });
  });

  test('write their parts into an earlier URL, unless they are wrong', () => {
    const base = 'rabbitmq.url: amqp://me:old@a.invalid/shop\n---\nrabbitmq';
    expect(load(`${base}: { host: b.invalid, password: n/w }`)).toEqual({ url: 'amqp://me:n%2Fw@b.invalid/shop' });
    expect(problems(`${base}.host: b.invalid:5672`).join()).toContain('more than a host name');
  });
});

test('an IPv6 host in brackets goes into an earlier URL with one pair of them', () => {
  expect(load('rabbitmq.url: amqp://a:1\n---\nrabbitmq.host: "[::1]"')).toEqual({ url: 'amqp://[::1]:1' });
});

test("a listener's id is taken whole, even if it is empty or looks like a path", () => {
  const text = 'rabbitmq.listeners: { A.retry: { prefetch: 1 }, "b[0]": { prefetch: 2 }, C.d: }';
  expect(load(text).listeners).toEqual({ 'A.retry': { prefetch: 1 }, 'b[0]': { prefetch: 2 } });
});

test('a comma in the login or the virtual host of a URL separates nothing', () => {
  expect(load('rabbitmq.url: amqp://me:a,b@c/d,e')).toEqual({ url: 'amqp://me:a,b@c/d,e' });
});

describe('under tls', () => {
  const [first, second] = rootCertificates as [string, string];
  const tlsOf = (text: string) =>
    loadConfig(write(`rabbitmq.tls: ${text}`, { 'a.pem': first, 'b.pem': second, 'c.der': 'x' })).tls;

  test("a path is read from the file's folder, and PEM text is taken as it is", () => {
    expect(tlsOf('{ ca: a.pem, reject-unauthorized: "false" }')).toEqual({ ca: first, rejectUnauthorized: false });
    expect(tlsOf(`{ ca: [b.pem, ${JSON.stringify(first)}] }`)).toEqual({ ca: [second, first] });
  });

  test('a file that is missing or holds no PEM text is a mistake', () => {
    expect(() => tlsOf('{ ca: none.pem }')).toThrow(/app.yml:1, rabbitmq.tls: at "ca".*ENOENT/);
    expect(() => tlsOf('{ ca: c.der }')).toThrow('holds no PEM text');
  });
});

test("the manual's first file loads", () => {
  const manual = readFileSync(new URL('../../../docs/configuration.md', import.meta.url), 'utf8');
  expect(load(/```yaml\n(.*?)```/s.exec(manual)![1]!).listeners).toHaveProperty('audit.handler', 'Audit.record');
});
