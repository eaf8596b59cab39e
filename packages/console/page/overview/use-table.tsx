import { useState } from 'preact/hooks';

/** Fewer rows are seen at a glance. */
const MANY = 10;

/** The rows that pass the user's filter, in the user's order, and the controls for both. */
export function useTable<
  Figure extends string,
  Entry extends { row: { name: string } & Partial<Record<Figure, number | null>> },
>(all: readonly Entry[], figures: readonly Figure[], plural: string) {
  const [filter, setFilter] = useState('');
  const [order, setOrder] = useState<Figure | ''>('');
  const rows = all.filter(({ row }) => row.name.toLowerCase().includes(filter.trim().toLowerCase()));
  if (order) rows.sort((a, b) => (b.row[order] ?? 0) - (a.row[order] ?? 0));
  const controls = (all.length >= MANY || filter) && (
    <div class="tools">
      <input
        type="search"
        aria-label={`Filter ${plural}`}
        placeholder={`Filter ${plural}`}
        value={filter}
        onInput={(event) => setFilter(event.currentTarget.value)}
      />
      <select
        aria-label={`Order of ${plural}`}
        value={order}
        onChange={(event) => setOrder(event.currentTarget.value as Figure)}
      >
        <option value="">Trouble first</option>
        {figures.map((name) => (
          <option key={name} value={name}>
            Most {name} first
          </option>
        ))}
      </select>
    </div>
  );
  return { rows, controls };
}
