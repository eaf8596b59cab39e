// All that is needed to show a view is in the address, after the #, so it can be shared.
import { useEffect, useState } from 'preact/hooks';

export type Params = Readonly<Record<string, string | undefined>>;

export interface Route {
  readonly view: string;
  readonly params: Params;
}

export function linkTo(view: string, params: Params = {}): string {
  const query = new URLSearchParams(
    Object.entries(params).filter((entry): entry is [string, string] => !!entry[1]),
  ).toString();
  return `#/${view}${query && `?${query}`}`;
}

export function go(view: string, params?: Params): void {
  location.hash = linkTo(view, params);
}

export function useRoute(): Route {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const follow = () => setHash(location.hash);
    addEventListener('hashchange', follow);
    follow();
    return () => removeEventListener('hashchange', follow);
  }, []);
  const [, view, query] = /^#?\/?([^?]*)\??(.*)$/s.exec(hash)!;
  return { view: view || 'overview', params: Object.fromEntries(new URLSearchParams(query)) };
}
