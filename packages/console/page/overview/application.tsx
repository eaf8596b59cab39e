import { count, number, size, visible } from '../format.js';
import { Badge, Notice } from '../parts/notice.js';

import type { Overview } from './use-overview.js';

const COUNTS = ['running', 'held', 'handled', 'retried', 'parked'] as const;

/** The health and the counts of the process that serves the console. */
export function Application({ application: { health, stats } }: { application: NonNullable<Overview['application']> }) {
  const { inFlight, bufferedBytes } = stats.sending;
  return (
    <section aria-label="This process">
      {health.warnings?.map((warning) => (
        <Notice key={warning} tone="warn">
          {visible(warning)}
        </Notice>
      ))}
      <details class="panel">
        <summary>
          This process <Badge tone={health.status === 'up' ? 'good' : 'bad'}>{health.status}</Badge>
          <span class="faint">
            {count(health.listeners.length, 'listener')}, {count(inFlight, 'unconfirmed send')} ({size(bufferedBytes)})
          </span>
        </summary>
        <table class="cards">
          <thead>
            <tr>
              <th>Listener</th>
              {COUNTS.map((name) => (
                <th key={name} class="figure">
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {health.listeners.map(({ id, status, role, partitions, reason }, index) => (
              <tr key={index}>
                <th scope="row">
                  {visible(id)}
                  <Badge tone={status === 'up' ? 'good' : status === 'down' ? 'bad' : 'warn'}>{status}</Badge>
                  {role && <span class="faint"> {role}</span>}
                  {partitions && (
                    <small>
                      {partitions.length > 0 ? `Partitions ${partitions.join(', ')}` : 'No partitions'} in this process
                    </small>
                  )}
                  {status === 'down' && <small>{visible(reason ?? '')}</small>}
                </th>
                {COUNTS.map((name) => (
                  <td key={name} class="figure" data-label={name}>
                    {number(stats.listeners[index]?.[name])}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </details>
    </section>
  );
}
