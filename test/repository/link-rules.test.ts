import { expect, test } from 'vitest';
import { brokenLinks } from '../../scripts/checks/link-rules.mjs';

function check(readme: string) {
  const pages = new Map([
    ['README.md', readme],
    ['docs/a.md', '# A\n\n## The `dlq` command, in 0.1\n\n```sh\n# comment\n```\n[back](../README.md)'],
  ]);
  return brokenLinks(pages, (path) => pages.has(path));
}

test('links to files and headings pass, and other sites and code are not checked', () => {
  const links = '[a](docs/a.md) [b](docs/a.md#the-dlq-command-in-01) [c](#top) [d](https://example.org/x) `e[0](f)`';
  expect(check(`# Top\n${links}`)).toEqual([]);
});

test.each([
  ['[`a`](docs/b.md)', 'docs/b.md does not exist'],
  ['![a](a.png)', 'a.png does not exist'],
  ['[a](docs/a.md#comment)', 'docs/a.md has no heading #comment'],
  ['[a](#a)', 'README.md has no heading #a'],
])('%s is reported', (link, problem) => {
  expect(check(link)).toEqual([`README.md: ${problem}.`]);
});
