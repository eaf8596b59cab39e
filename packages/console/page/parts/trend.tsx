import { number } from '../format.js';

const [WIDTH, HEIGHT, MARGIN] = [96, 22, 2];

/** A small chart, from zero up. */
export function Trend({ values, label }: { values: readonly number[]; label: string }) {
  const points = values.length === 1 ? [values[0]!, values[0]!] : values;
  const most = Math.max(1, ...points);
  const line = points.map((value, index) => {
    const x = (WIDTH * index) / (points.length - 1);
    return `${x.toFixed(1)},${(HEIGHT - MARGIN - ((HEIGHT - 2 * MARGIN) * value) / most).toFixed(1)}`;
  });
  return (
    <svg
      class="trend"
      width={WIDTH}
      height={HEIGHT}
      role="img"
      aria-label={`${label}: from ${number(values[0])} to ${number(values.at(-1))}`}
    >
      <polygon points={`0,${HEIGHT} ${line.join(' ')} ${WIDTH},${HEIGHT}`} />
      <polyline points={line.join(' ')} />
    </svg>
  );
}
