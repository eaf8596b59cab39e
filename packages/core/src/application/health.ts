import type { ListenerHealth } from '../listener/container/listener-container';

/** The state of one of the application's two connections. */
export interface ConnectionHealth {
  /** `up` while the connection is open and usable. */
  readonly status: 'up' | 'down';
  /** The address of the node that it is connected to. */
  readonly address?: string;
  /** Why the connection is `down`. */
  readonly reason?: string;
}

/** The result of a plugin's `health()`. */
export interface PluginHealth {
  /** The plugin's name. */
  readonly name: string;
  /** The status that the plugin reported. It is also `down` if the plugin's `health()` threw. */
  readonly status: 'up' | 'down';
  /** Why the plugin is `down`. */
  readonly reason?: string;
}

/** The result of `health()`. */
export interface Health {
  /** `up` only while messages can be sent and every listener that should be consuming is consuming. */
  readonly status: 'up' | 'down';
  /** The first problem found, when the status is `down`. */
  readonly reason?: string;
  /** Sends use one connection, and listeners the other. */
  readonly connections: { readonly publishing: ConnectionHealth; readonly consuming: ConnectionHealth };
  /** One entry for each listener, stopped ones included. */
  readonly listeners: readonly ListenerHealth[];
  /** Present if at least one plugin reports its health. */
  readonly plugins?: readonly PluginHealth[];
  /**
   * Problems from the last ten minutes that need an operator's attention, if there are any. They do not affect
   * `status`, because a restart would not help.
   */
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
