import { useEffect, useState } from 'preact/hooks';
import type { READS } from '../dist/reads.js';
import type { Progress, WriteResult } from '../dist/writes.js';
import { call, type Watch } from './call.js';

type AsJson<T> = T extends Date ? string : T extends object ? { [Key in keyof T]: AsJson<T[Key]> } : T;
export type Data<Name extends keyof typeof READS> = AsJson<Awaited<ReturnType<(typeof READS)[Name]>>>;
export type { Progress, WriteResult };

/** What a confirmed action runs with. */
export interface Run extends Watch {
  readonly force?: boolean;
  readonly rate?: number;
}

export function write(
  action: 'replay' | 'delete' | 'retry' | 'discard' | 'resume',
  request: object,
  watch: Watch = {},
): Promise<WriteResult> {
  return call({ write: action }, watch, { id: newId(), ...request });
}

export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join('-');
}

export interface Reading<T> {
  /** The last that was read, even if a later attempt has failed. While a long read goes on, it is what there is so far. */
  readonly data?: T;
  readonly at?: number;
  readonly error?: string;
  readonly isLoading: boolean;
  readonly reload: () => void;
  /** Ends a read, and keeps what it has so far. */
  readonly stop: () => void;
}

interface ReadOptions {
  /** Reads again after this many milliseconds, while the page can be seen. */
  readonly every?: number;
  /** Holds off. A read that is under way is ended, and begins again later. */
  readonly isPaused?: boolean;
}

export function useRead<Name extends keyof typeof READS>(
  name: Name,
  params: Record<string, string> = {},
  { every, isPaused = false }: ReadOptions = {},
): Reading<Data<Name>> {
  const key = JSON.stringify([name, params]);
  const [round, setRound] = useState(0);
  const [state, setState] = useState<{ key: string; ended?: number; data?: Data<Name>; at?: number; error?: string }>();
  const update = (news: Omit<NonNullable<typeof state>, 'key'>) =>
    setState((last) => ({ ...(last?.key === key && last), key, ...news }));
  const own = state?.key === key ? state : undefined;
  const isLoading = own?.ended !== round;
  const isWanted = !isPaused && (isLoading || !!every);
  useEffect(() => {
    if (!isWanted) return undefined;
    const ending = new AbortController();
    const { signal } = ending;
    let timer: ReturnType<typeof setTimeout>;
    const asNews = (data: Data<Name>) => ({ data, at: Date.now(), error: undefined });
    const read = async (isFirst = false) => {
      if (isFirst || !document.hidden) {
        const onProgress = (data: Data<Name>) => update(asNews(data));
        const outcome = await call<Data<Name>>({ read: name, ...params }, { signal, onProgress }).then(
          asNews,
          (error: Error) => ({ error: error.message }),
        );
        if (!signal.aborted) update({ ended: round, ...outcome });
      }
      if (every && !signal.aborted) timer = setTimeout(() => void read(), every);
    };
    void read(true);
    return () => {
      ending.abort();
      clearTimeout(timer);
    };
  }, [key, round, isWanted]);
  return { ...own, isLoading, reload: () => setRound((last) => last + 1), stop: () => update({ ended: round }) };
}
