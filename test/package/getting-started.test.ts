// Follows the tutorial and the README from their own code blocks, each in an empty folder with the packed package.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { expect, inject } from 'vitest';
import { confirm, follow, press, shows, test } from '../console/browser.js';
import { blocksOf, type Block } from '../support/code-blocks.js';
import { NPM_ENV } from './install.js';
import { temporaryFolder } from './project.js';
import { Terminals } from './terminals.js';

const root = temporaryFolder();

/** `inBrowser` does what the page describes in words, at each `<!-- browser: … -->`. */
async function followBlocks(
  name: string,
  blocks: Block[],
  inBrowser: Record<string, (output: string) => Promise<void>> = {},
) {
  mkdirSync(join(root, name));
  const terminals = new Terminals(join(root, name), NPM_ENV);
  let port = '';
  for (const { language, text } of blocks) {
    const file = /^\/\/ (\S+\.(?:ts|json))\n/.exec(text)?.[1];
    if (file) writeFileSync(join(terminals.cwd, file), text);
    else if (language === 'sh')
      await terminals.type(text.replace('git+file:///path/to/leveret', inject('tarball')).replace('PORT', port));
    else if (language === 'text') await terminals.shows(text);
    else if (language === 'browser') await inBrowser[text]!(terminals.output);
    else expect.unreachable(`A block is neither a file, a command nor output:\n${text}`);
    port ||= /^RABBITMQ_URL=.*:(\d+)$/m.exec(terminals.output)?.[1] ?? '';
  }
  return terminals.output;
}

test('the tutorial works as it is written', { timeout: 600_000 }, async ({ visit }) => {
  let page: Page;

  const output = await followBlocks('tutorial', blocksOf('docs/getting-started.md'), {
    async 'find the message'(printed) {
      page = await visit(/^http:\S+/m.exec(printed)![0]);
      await follow(page, /^Parked/);
      await follow(page, /billing/);
      await follow(page, /^[\da-f-]{36}$/);
      await shows(page, /Cannot charge in GBP.*"currency": "GBP".*Stack.*payments\.ts/);
    },
    async 'replay the message'() {
      await press(page, 'Replay');
      await confirm(page, 'Replay 1 message');
      await shows(page, 'Replayed 1 message.');
      await page.close();
    },
  });

  expect(output).toContain('pass 3');
});

test("the README's sample runs after the README's install", { timeout: 600_000 }, async () => {
  const blocks = blocksOf('README.md');
  const sample = blocks.find(({ language }) => language === 'ts')!;
  const install = blocks.slice(blocks.findIndex(({ text }) => text.includes('npm init')));

  expect(await followBlocks('readme', [sample, ...install])).toContain('Charging for 2');
});
