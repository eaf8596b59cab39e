import { expect } from 'vitest';
import { eventually, test } from '../support/index.js';
import { Program } from '../support/program.js';

const fixture = (name: string) => new URL(`fixtures/${name}.mjs`, import.meta.url);

const moments = {
  'during the first connect': async (proxy) => {
    proxy.silence();
    await eventually(() => expect(proxy.links.size).toBeGreaterThan(0));
  },
  'during the back-off before the first connect': async (proxy) => {
    proxy.refuse();
    await eventually(() => expect(proxy.refused).toBeGreaterThan(6));
  },
  'during the back-off after a loss, with sends waiting': async (proxy, program) => {
    await eventually(() => expect(program.output).toContain('will retry'));
    proxy.down();
    await eventually(() => expect(proxy.refused).toBeGreaterThan(6));
  },
  'on a silent link': async (proxy, program) => {
    await eventually(() => expect(program.output).toContain('will retry'));
    proxy.silence();
  },
  'while a retry waits': (_, program) => eventually(() => expect(program.output).toContain('will retry')),
};

test.for(Object.entries(moments))(
  'stopped twice %s, a process has no timer or socket left, and exits',
  async ([, reach], { proxy }) => {
    using program = new Program(fixture('stopping'), { url: proxy.url });
    await reach(proxy, program);

    expect(await program.stop(), program.output).toBe(0);
    expect(program.output).toContain('left: []');
  },
);
