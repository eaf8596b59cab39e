import { useCallback, useEffect, useState } from 'preact/hooks';
import type { READS } from '../dist/reads.js';
import type { WriteResult } from '../dist/writes.js';

type AsJson<T> = T extends Date ? string : T extends object ? { [Key in keyof T]: AsJson<T[Key]> } : T;
export type Data<Name extends keyof typeof READS> = AsJson<Awaited<ReturnType<(typeof READS)[Name]>>>;
export type { WriteResult };

/** A read that takes longer has failed, so that old data is not taken for new. */
const READ_TIMEOUT = 60_000;

/** The page's own query stays, since it may be what authorizes a request. */
async function call<T>(params: Record<string, string>, init: RequestInit): Promise<T> {
  const query = new URLSearchParams([...new URLSearchParams(location.search), ...Object.entries(params)]);
  const headers = { 'x-leveret-console': '1', 'content-type': 'text/plain' };
  const noAnswer = () => Object.assign(new Error('The console server does not respond.'), { name: 'NoAnswer' });
  const response = await fetch(`?${query.toString()}`, { ...init, headers }).catch(() => Promise.reject(noAnswer()));
  const body = (await response.json().catch(() => undefined)) as { error?: string } | undefined;
  if (response.ok && body) return body as T;
  // A proxy has answered in its place.
  if (response.status >= 500 && !response.headers.has('x-leveret-console')) throw noAnswer();
  throw new Error(body?.error ?? `The server answered ${response.status}. You may have to log in again.`);
}

export function write(
  action: 'replay' | 'delete' | 'retry' | 'discard' | 'resume',
  request: object,
): Promise<WriteResult> {
  const id = crypto.getRandomValues(new Uint32Array(4)).join('-');
  return call({ write: action }, { method: 'POST', body: JSON.stringify({ id, ...request }) });
}

export interface Reading<T> {
  /** The last that was read, even if a later attempt has failed. */
  readonly data?: T;
  readonly at?: number;
  readonly error?: string;
  readonly isLoading: boolean;
  readonly reload: () => void;
}

/** With `every`, it reads again after that many milliseconds, while the page can be seen. */
export function useRead<Name extends keyof typeof READS>(
  name: Name,
  params: Record<string, string> = {},
  every?: number,
): Reading<Data<Name>> {
  const key = JSON.stringify([name, params]);
  const [round, setRound] = useState(0);
  const [state, setState] = useState<{ key: string; round: number; data?: Data<Name>; at?: number; error?: string }>();
  useEffect(() => {
    let isCurrent = true;
    let timer: ReturnType<typeof setTimeout>;
    const read = async (isFirst = false) => {
      if (isFirst || !document.hidden) {
        const signal = AbortSignal.timeout(READ_TIMEOUT);
        const outcome = await call<Data<Name>>({ read: name, ...params }, { signal }).then(
          (data) => ({ data, at: Date.now(), error: undefined }),
          (error: Error) => ({ error: error.message }),
        );
        if (isCurrent) setState((last) => ({ ...(last?.key === key && last), key, round, ...outcome }));
      }
      if (every && isCurrent) timer = setTimeout(() => void read(), every);
    };
    void read(true);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [key, round]);
  const own = state?.key === key ? state : undefined;
  return { ...own, isLoading: own?.round !== round, reload: useCallback(() => setRound((last) => last + 1), []) };
}
