// Checks that each relative link in the Markdown files leads to a file, and each anchor to a heading.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { brokenLinks } from './link-rules.mjs';
import { fail, read } from './repository.mjs';

const listed = execFileSync('git', ['ls-files', '--cached', '--others', '--exclude-standard', '*.md'], {
  encoding: 'utf8',
});
const pages = new Map(
  listed
    .split('\n')
    .filter(existsSync)
    .map((page) => [page, read(page)]),
);
const broken = brokenLinks(pages, existsSync);
if (broken.length > 0) fail(broken.join('\n'));
else console.log(`The links of ${pages.size} pages resolve.`);
