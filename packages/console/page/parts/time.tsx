import { useEffect, useState } from 'preact/hooks';
import { duration, visible } from '../format.js';

export function useNow(): number {
  const [, setNow] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  return Date.now();
}

/** The clock time, and how far from now that is. A foreign sender's text that is no date is shown as it is. */
export function Time({ at }: { at: string | number | null }) {
  const now = useNow();
  if (at === null) return <>–</>;
  const date = new Date(at);
  if (Number.isNaN(date.getTime())) return <>{visible(String(at))}</>;
  const isToday = date.toDateString() === new Date(now).toDateString();
  const span = duration(now - date.getTime());
  return (
    <time dateTime={date.toISOString()}>
      {isToday ? date.toLocaleTimeString() : date.toLocaleString()} (
      {date.getTime() > now ? `in ${span}` : `${span} ago`})
    </time>
  );
}
