import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import { expect } from 'vitest';
import { baseTest, eventually } from '../support/index.js';

const executablePath = process.env
  .PATH!.split(delimiter)
  .flatMap((folder) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)))
  .find((path) => existsSync(path));
if (!executablePath) {
  const fix = 'On Debian: apt-get install chromium';
  if (process.env.LEVERET_REQUIRE_BROWSER) throw new Error(`The console's tests need Chromium. ${fix}`);
  process.stderr.write(`SKIPPED: the console's tests in a browser, since Chromium is not installed. ${fix}\n`);
}

const args = ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'];

interface Fixtures {
  browser: Browser;
  /** The errors and warnings in the browser's log, and its requests to other hosts. Any that is left fails the test. */
  complaints: string[];
  visit: (url: string, options?: BrowserContextOptions) => Promise<Page>;
}

export const withBrowser = <Base extends typeof baseTest>(base: Base) =>
  base.extend<Fixtures>({
    browser: [
      // oxlint-disable-next-line no-empty-pattern -- vitest reads a fixture's needs from this pattern.
      async ({}, use) => {
        await using browser = executablePath ? await chromium.launch({ executablePath, args }) : undefined;
        await use(browser!);
      },
      { scope: 'file' },
    ],
    // oxlint-disable-next-line no-empty-pattern
    complaints: async ({}, use) => use([]),
    // It needs `create`, so that its pages close before the application stops.
    visit: async ({ browser, complaints, skip, create: _create }, use) => {
      skip(!browser);
      const pages: Page[] = [];
      await use(async (url, options) => {
        const page = await browser.newPage(options);
        pages.push(page);
        page.setDefaultTimeout(30_000);
        page.on('console', (line) => /error|warning/.test(line.type()) && complaints.push(line.text()));
        page.on('pageerror', (error) => complaints.push(String(error)));
        page.on(
          'request',
          (request) => request.url().startsWith(new URL(url).origin) || complaints.push(request.url()),
        );
        await page.goto(url);
        return page;
      });
      const left = [...complaints];
      await Promise.all(pages.map((page) => page.close()));
      expect(left).toEqual([]);
    },
  });

export const test = withBrowser(baseTest);

export const phone = { hasTouch: true, isMobile: true, viewport: { width: 390, height: 700 } };

export const press = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true }).click();
export const follow = (page: Page, name: string | RegExp) => page.getByRole('link', { name, exact: true }).click();
export const confirm = (page: Page, name: string) => page.getByRole('dialog').getByRole('button', { name }).click();

/** Waits until the view has this text, with any run of white space taken as one space. */
export function shows(page: Page, text: string | RegExp) {
  return eventually(async () => expect((await page.innerText('main')).replaceAll(/\s+/g, ' ')).toMatch(text), 30_000);
}

export const isTooWide = (page: Page) => page.evaluate('document.documentElement.scrollWidth > innerWidth');
