import type { ListenerHealth } from '../listener/consuming/listener-container';

export interface ConnectionHealth {
  readonly status: 'up' | 'down';
  /** The node in use. */
  readonly address?: string;
  readonly reason?: string;
}

export interface Health {
  /** `up` only while sends can get through and every listener that should be consuming is. */
  readonly status: 'up' | 'down';
  /** The first thing that is wrong. */
  readonly reason?: string;
  readonly connections: { readonly publishing: ConnectionHealth; readonly consuming: ConnectionHealth };
  readonly listeners: readonly ListenerHealth[];
}

interface Source {
  readonly link: { readonly address: string } | undefined;
  readonly problem: string | undefined;
}

export function healthOf(
  sources: { publishing: Source; consuming: Source },
  listeners: readonly ListenerHealth[],
  stateProblem: string | undefined,
): Health {
  const connections = {
    publishing: connectionHealth(sources.publishing),
    consuming: connectionHealth(sources.consuming),
  };
  const reason =
    [connections.publishing, connections.consuming, ...listeners].find((part) => part.status === 'down')?.reason ??
    stateProblem;
  return { ...verdict(reason), connections, listeners };
}

function connectionHealth({ link, problem }: Source): ConnectionHealth {
  return { ...verdict(problem), ...(link && { address: link.address }) };
}

function verdict(reason: string | undefined) {
  return reason === undefined ? ({ status: 'up' } as const) : ({ status: 'down', reason } as const);
}
