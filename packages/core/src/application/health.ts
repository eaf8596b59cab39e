import type { ListenerHealth } from '../listener/consuming/listener-container';

/** The state of one of the application's two connections. */
export interface ConnectionHealth {
  /** `up` while it is open and can be used. */
  readonly status: 'up' | 'down';
  /** The node in use. */
  readonly address?: string;
  /** Why it is `down`. */
  readonly reason?: string;
}

/** What a plugin's `health()` said. */
export interface PluginHealth {
  /** The plugin's. */
  readonly name: string;
  /** `down` also if its `health()` threw. */
  readonly status: 'up' | 'down';
  /** Why it is down. */
  readonly reason?: string;
}

/** What `health()` gives. */
export interface Health {
  /** `up` only while sends can get through and every listener that should be consuming is. */
  readonly status: 'up' | 'down';
  /** The first thing that is wrong. */
  readonly reason?: string;
  /** Sends use one connection, and listeners the other. */
  readonly connections: { readonly publishing: ConnectionHealth; readonly consuming: ConnectionHealth };
  /** One entry for each listener, stopped ones included. */
  readonly listeners: readonly ListenerHealth[];
  /** There if some plugin reports its health. */
  readonly plugins?: readonly PluginHealth[];
  /** There if something of the last ten minutes needs a person, and leaves `status` alone, since a restart would not help. */
  readonly warnings?: readonly string[];
}

interface Source {
  readonly link: { readonly address: string } | undefined;
  readonly problem: string | undefined;
}

export function healthOf(
  sources: { publishing: Source; consuming: Source },
  listeners: readonly ListenerHealth[],
  plugins: readonly PluginHealth[],
  stateProblem: string | undefined,
): Health {
  const connections = {
    publishing: connectionHealth(sources.publishing),
    consuming: connectionHealth(sources.consuming),
  };
  const reason =
    [connections.publishing, connections.consuming, ...listeners].find((part) => part.status === 'down')?.reason ??
    stateProblem ??
    plugins.find(({ status }) => status === 'down')?.reason;
  return { ...verdict(reason), connections, listeners, ...(plugins.length > 0 && { plugins }) };
}

function connectionHealth({ link, problem }: Source): ConnectionHealth {
  return { ...verdict(problem), ...(link && { address: link.address }) };
}

function verdict(reason: string | undefined) {
  return reason === undefined ? ({ status: 'up' } as const) : ({ status: 'down', reason } as const);
}
