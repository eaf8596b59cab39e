import { useState } from 'preact/hooks';
import { useRead } from '../api.js';
import { indented, visible } from '../format.js';

interface Props {
  readonly row: { readonly exchange: string; readonly routingKey: string; readonly preview: string | null };
  /** Its id, or its schedule's name. */
  readonly which: Record<string, string>;
}

/** A message's route and beginning. Opening it shows the whole payload. */
export function Preview({ row, which }: Props) {
  const [isOpen, setOpen] = useState(false);
  const { data, error } = useRead('payload', which, { isPaused: !isOpen });
  const body = data?.body;
  const whole = body ? indented(body.text) + (body.isCut ? '…' : '') : data && 'It is gone, or cannot be read.';
  return (
    <details class="payload" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <code>{visible(`${row.exchange || "''"} → ${row.routingKey}  ${row.preview ?? 'binary'}`)}</code>
      </summary>
      {isOpen && (
        <pre tabIndex={0} aria-label="Payload">
          {visible(error ?? whole ?? 'Reading…')}
        </pre>
      )}
    </details>
  );
}
