import { config, launch, leveret, management, report } from './command.js';

export const exchanges = [{ name: 'shop', type: 'topic' }];
export const bindings = [{ exchange: 'shop', key: 'order.#' }];

/** The commands, for a set-up with the queue `billing` as given. */
export function deployOf(vhost, queue: object, rest: object = {}) {
  const flags = [
    ...config({ url: vhost.url, exchanges, queues: [{ name: 'billing', bindings, ...queue }], ...rest }),
    ...management,
  ];
  return {
    flags,
    plan: (...more: string[]) => report(['plan', ...flags, ...more]),
    apply: (...more: string[]) => leveret(['apply', '--yes', ...flags, ...more]),
    launch: () => launch(['apply', '--yes', ...flags]),
  };
}

/** Resolves once the command has said that it begins this stage. */
export const reaches = ({ child, output, ended }, stage: string) =>
  new Promise((resolve, reject) => {
    child.stderr.on('data', () => output.stderr.includes(stage) && resolve(undefined));
    void ended.then(() => reject(new Error(`It ended before "${stage}":\n${output.stderr}`)));
  });

export async function declareOld(peer, table = {}, count = 3) {
  await peer.channel.assertExchange('shop', 'topic');
  await peer.channel.assertQueue('billing', { arguments: table });
  await peer.channel.bindQueue('billing', 'shop', 'order.#');
  for (let n = 0; n < count; n++)
    peer.channel.publish('shop', 'order.placed', Buffer.from(`${n}`), { contentType: 'application/json' });
  await peer.channel.waitForConfirms();
}

/** All that is declared in the virtual host, less what goes with a connection. */
export async function topologyOf(vhost) {
  const path = encodeURIComponent(vhost.name);
  const queues = (await vhost.queues()).filter(({ exclusive }) => !exclusive);
  const names = new Set(queues.map(({ name }) => name));
  const all = await vhost.api('GET', `bindings/${path}`);
  return {
    queues: queues.map(({ name, type, arguments: table }) => ({ name, type, table })),
    exchanges: (await vhost.api('GET', `exchanges/${path}?disable_stats=true`)).map(({ name }) => name).sort(),
    bindings: all
      .filter((each) => each.source !== '' && (each.destination_type === 'exchange' || names.has(each.destination)))
      .map((each) => `${each.source} ${each.routing_key} ${JSON.stringify({ ...each.arguments })} ${each.destination}`)
      .sort(),
  };
}
