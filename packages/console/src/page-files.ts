import { HttpError } from './request.js';

export interface Answer {
  readonly type: string;
  readonly body: string;
}

const TYPES: Readonly<Record<string, string>> = { js: 'text/javascript', css: 'text/css', svg: 'image/svg+xml' };

/** The page's files are in a JSON file that scripts/build-console.mjs makes, so that a bundler takes them along. */
export function assetOf(name: string): Answer {
  if (!Object.hasOwn(TYPES, name)) throw new HttpError(404, 'There is no such file.');
  return { type: TYPES[name]!, body: (require('./page.json') as Record<string, string>)[name]! };
}

/** Its addresses keep the request's query, which may be what authorizes it. The page itself keeps the command's token. */
export function pageFor(query: URLSearchParams, hasToken: boolean): Answer {
  // That encoding leaves no character but & that means anything to HTML.
  const addressOf = (asset: string) =>
    `?${new URLSearchParams([...(hasToken ? [] : query), ['asset', asset]]).toString().replaceAll('&', '&amp;')}`;
  const body = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Leveret</title>
<link rel="icon" href="${addressOf('svg')}">
<link rel="stylesheet" href="${addressOf('css')}">
<script defer src="${addressOf('js')}"></script>
<body${hasToken ? ' data-has-token' : ''}><noscript>The console needs JavaScript.</noscript></body>
</html>
`;
  return { type: 'text/html', body };
}
