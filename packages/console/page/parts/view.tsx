import type { ComponentChildren } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Reading } from '../api.js';
import { visible } from '../format.js';
import { Notice } from './notice.js';
import { Time, useNow } from './time.js';

/** Live data that is older has missed several updates. */
const STALE = 10_000;

interface Props<T> {
  readonly title: string;
  readonly back?: { readonly href: string; readonly text: string };
  readonly reading: Reading<T>;
  /** Whether it reads again by itself. */
  readonly isLive?: boolean;
  /** Shown also while there is no data. */
  readonly tools?: ComponentChildren;
  readonly children: (data: T) => ComponentChildren;
}

/** A view's title, how old its data is, and what went wrong with reading it. */
export function View<T>({ title, back, reading, isLive, tools, children }: Props<T>) {
  const { data, at, error, isLoading, reload } = reading;
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    document.title = `${title} · Leveret`;
    // The link that led here is gone, so the keyboard goes on from the top of the view.
    if (document.activeElement === document.body) heading.current?.focus({ preventScroll: true });
  }, [title]);
  return (
    <>
      {back && (
        <a class="back" href={back.href}>
          ← {back.text}
        </a>
      )}
      <div class="heading">
        <h1 ref={heading} tabIndex={-1}>
          {title}
        </h1>
        <Freshness at={at} isLive={isLive} hasFailed={!!error} />
        {!isLive && (
          <button onClick={reload} disabled={isLoading}>
            {isLoading ? 'Reading…' : 'Read again'}
          </button>
        )}
      </div>
      {tools}
      {error && (
        <Notice tone="bad">
          {visible(error)}
          {data !== undefined && ' The data below may be out of date.'}
        </Notice>
      )}
      {data === undefined ? (
        !error && <p class="empty">Reading…</p>
      ) : (
        <div class={error ? 'old' : undefined}>{children(data)}</div>
      )}
    </>
  );
}

function Freshness({ at, isLive, hasFailed }: { at: number | undefined; isLive?: boolean; hasFailed: boolean }) {
  const now = useNow();
  if (at === undefined) return <span class="freshness" />;
  if (isLive && !hasFailed && now - at < STALE) return <span class="freshness live">Live</span>;
  return (
    <span class={`freshness ${isLive ? 'stale' : ''}`}>
      Read <Time at={at} />
    </span>
  );
}
