import type { ComponentChildren } from 'preact';
import { useRef } from 'preact/hooks';
import { duration, number } from '../format.js';

interface Props {
  readonly value: number;
  readonly max: number;
  /** Such as "Read". */
  readonly verb: string;
  readonly children?: ComponentChildren;
}

/** How far long work has come, how fast it goes, and when it will end. */
export function Meter({ value, max, verb, children }: Props) {
  const first = useRef<{ value: number; at: number } | undefined>(undefined);
  if (value > 0 && (!first.current || value < first.current.value)) first.current = { value, at: performance.now() };
  const rate = first.current ? ((value - first.current.value) * 1000) / (performance.now() - first.current.at) : 0;
  return (
    <div class="meter">
      <progress aria-label={verb} value={value} max={max} />
      <small>
        {verb} {number(value)} of {number(max)}
        {rate > 0 &&
          `, ${number(Number(rate.toPrecision(2)))} a second, about ${duration(((max - value) / rate) * 1000)} left`}
        . {children}
      </small>
    </div>
  );
}
