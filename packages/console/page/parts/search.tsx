import { useEffect, useRef } from 'preact/hooks';

interface Props {
  readonly label: string;
  readonly value: string | undefined;
  readonly maxLength?: number;
  readonly onSearch: (text: string) => void;
}

/** It searches on Enter, and not at each key, since a search may read the queue again. */
export function Search({ label, value = '', maxLength = 80, onSearch }: Props) {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => void (input.current!.value = value), [value]);
  return (
    <form
      role="search"
      onSubmit={(event) => {
        event.preventDefault();
        onSearch(input.current!.value.trim());
      }}
    >
      <input ref={input} type="search" aria-label={label} placeholder={label} maxLength={maxLength} />
      <button>Search</button>
    </form>
  );
}
