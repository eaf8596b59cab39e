// Asking the server, and reading its answer line by line.

/** The server writes at least every 10 s while it works. After this much silence, old data must not pass for new. */
const SILENCE = 60_000;
const TOKEN = 'leveret-token';

export interface Watch {
  /** Hangs up, which ends the server's work. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: never) => void;
  readonly onItem?: (item: unknown) => void;
}

/** The query that authorizes a request. The command's token leaves the address, so that no link carries it. */
function ownQuery(): URLSearchParams {
  const query = new URLSearchParams(location.search);
  if (!('hasToken' in document.body.dataset)) return query;
  if (query.has('token')) {
    localStorage.setItem(TOKEN, query.get('token')!);
    history.replaceState(null, '', location.pathname + location.hash);
  }
  return new URLSearchParams({ token: localStorage.getItem(TOKEN) ?? '' });
}

const noAnswer = () => Object.assign(new Error('The console server does not respond.'), { name: 'NoAnswer' });

export async function call<T>(params: Record<string, string>, watch: Watch, body?: object): Promise<T> {
  const query = new URLSearchParams([...ownQuery(), ...Object.entries(params)]);
  const silence = new AbortController();
  const hangUp = () => silence.abort();
  let timer = setTimeout(hangUp, SILENCE);
  watch.signal?.addEventListener('abort', hangUp);
  let last: { error?: string } | undefined;
  let response: Response;
  try {
    response = await fetch(`?${query.toString()}`, {
      headers: { 'x-leveret-console': '1', 'content-type': 'text/plain' },
      signal: silence.signal,
      ...(body && { method: 'POST', body: JSON.stringify(body) }),
    });
    for await (const line of response.headers.has('x-leveret-console') ? linesOf(response) : []) {
      clearTimeout(timer);
      timer = setTimeout(hangUp, SILENCE);
      if (!line) continue;
      const value = JSON.parse(line) as { progress?: never; item?: unknown; error?: string };
      if (value.progress) watch.onProgress?.(value.progress);
      else if (value.item) watch.onItem?.(value.item);
      else last = value;
    }
  } catch {
    throw noAnswer();
  } finally {
    clearTimeout(timer);
    watch.signal?.removeEventListener('abort', hangUp);
  }
  if (last?.error === 'Forbidden.' && 'hasToken' in document.body.dataset)
    throw new Error('This browser has no valid token. Open the address that "leveret console" has printed.');
  if (last?.error !== undefined) throw new Error(last.error);
  if (last) return last as T;
  // The answer broke off, or a proxy has answered in the server's place.
  if (response.headers.has('x-leveret-console') || response.status >= 500) throw noAnswer();
  throw new Error(`The server answered ${response.status}. You may have to log in again.`);
}

async function* linesOf(response: Response): AsyncGenerator<string> {
  const reader = response.body!.pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  for (let chunk; !(chunk = await reader.read()).done;) {
    const [first, ...others] = chunk.value.split('\n');
    const lines = [rest + first!, ...others];
    rest = lines.pop()!;
    yield* lines;
  }
  yield rest;
}
