import { freePort } from './free-port.js';

export interface NodeSettings {
  readonly name: string;
  readonly port: number;
  readonly managementPort?: number;
  readonly plugins: readonly string[];
  readonly config: Readonly<Record<string, string | number | boolean>>;
}

// Left alone, each of these plugins listens on a well-known port of every interface. Some bring another with them.
const PLUGIN_LISTENERS = [
  { plugin: /^rabbitmq_(web_)?mqtt/, address: 'mqtt.listeners.tcp.default' },
  { plugin: /^rabbitmq_(web_)?stomp/, address: 'stomp.listeners.tcp.default' },
  { plugin: /^rabbitmq_stream/, address: 'stream.listeners.tcp.default' },
  { plugin: /^rabbitmq_web_mqtt/, section: 'web_mqtt.tcp' },
  { plugin: /^rabbitmq_web_stomp/, section: 'web_stomp.tcp' },
  { plugin: /prometheus$/, section: 'prometheus.tcp' },
];

/** The text of a node's `rabbitmq.conf`. */
export async function configFile({ port, managementPort, plugins, config }: NodeSettings): Promise<string> {
  const lines: Record<string, string | number | boolean> = { 'listeners.tcp.default': `127.0.0.1:${port}` };
  const serve = (section: string, at: number) =>
    Object.assign(lines, { [`${section}.ip`]: '127.0.0.1', [`${section}.port`]: at });

  if (managementPort) serve('management.tcp', managementPort);
  for (const { plugin, address, section } of PLUGIN_LISTENERS) {
    if (!plugins.some((name) => plugin.test(name))) continue;
    if (address) lines[address] = `127.0.0.1:${await freePort()}`;
    if (section) serve(section, await freePort());
  }
  return Object.entries({ ...lines, ...config })
    .map(([key, value]) => {
      const line = `${key} = ${value}`;
      if (/[\r\n]/.test(line))
        throw new Error(`config ${JSON.stringify(key)} contains a line break. Use a separate key for each line.`);
      return `${line}\n`;
    })
    .join('');
}

/** The lines that make a new node join the cluster of `seed`. */
export function joining(seed: string, self: string): NodeSettings['config'] {
  return {
    'cluster_formation.peer_discovery_backend': 'classic_config',
    'cluster_formation.classic_config.nodes.1': seed,
    'cluster_formation.classic_config.nodes.2': self,
  };
}

/** The text of a node's `enabled_plugins`. */
export function pluginsFile({ plugins, managementPort }: NodeSettings, available: readonly string[]): string {
  // RabbitMQ itself only logs a plugin that it does not have.
  const missing = plugins.find((plugin) => !available.includes(plugin));
  if (missing !== undefined) {
    const choices = available.filter((name) => name.startsWith('rabbitmq_')).join(', ');
    throw new Error(`This RabbitMQ has no plugin ${JSON.stringify(missing)}. Choose from: ${choices}.`);
  }
  return `[${[...plugins, ...(managementPort ? ['rabbitmq_management'] : [])].join(',')}].\n`;
}
