import type { WireBinding } from '../connection/driver';
import type { Link } from '../connection/link';
import { HeaderNames } from '../message/header-names';
import type { Outgoing } from '../publishing/outgoing';
import { publishError } from '../publishing/publish-error';
import type { Clock } from '../support/clock';
import { formatDuration, SECOND } from '../support/duration';
import { quote } from '../support/text';
import { ignore } from '../support/waiting';
import { type BindingDeclaration, DELAYED_EXCHANGE_TYPE } from '../topology/declarations';
import { declare, saysMissing } from '../topology/declare';
import { exists, missingExchanges } from '../topology/lookups';
import type { Topology } from '../topology/topology';
import { isDeathHeader } from './arrival';
import {
  DelayNames,
  type Destination,
  destinationBinding,
  type Lane,
  levelDeclarations,
  OLD_SINK_BINDING,
  routeThrough,
} from './delay-levels';
import type { KeyProbe } from './key-probe';
import { RetryNames } from './retry-queues';
import { jumpsTheQueue } from './waiting-queues';

type Headers = Record<string, unknown>;

const MAX_PLUGIN_DELAY = 2 ** 32 - 1;
/** After this a destination is bound again, since it may have been deleted and made anew. */
const TRUST = 5 * SECOND;

/** Readdresses a message so that it waits in the broker first, and declares what that takes. */
export class DelayRouter {
  readonly #topology: Topology;
  readonly #probe: KeyProbe;
  readonly #clock: Clock;
  readonly #opensHandover: (exchange: string) => Promise<boolean>;
  readonly #levels: Record<Lane, Promise<void>[]> = { normal: [], high: [] };
  readonly #bound = new Map<string, Promise<boolean>>();
  #boundSince = 0;

  /** `opensHandover` resolves with whether the messages for an exchange can be handed over when they are due. */
  constructor(
    topology: Topology,
    probe: KeyProbe,
    clock: Clock,
    opensHandover: (exchange: string) => Promise<boolean>,
  ) {
    this.#opensHandover = opensHandover;
    this.#topology = topology;
    this.#probe = probe;
    this.#clock = clock;
  }

  /** The application must be connected. By default it goes where it is addressed to. */
  async route(outgoing: Outgoing, delay: number, destination = addressOf(outgoing)): Promise<Outgoing> {
    const { exchange, properties } = outgoing;
    if (properties.expiration !== undefined) {
      const reason = 'an expiration would cut its delay short. Give only one of the two';
      throw publishError(outgoing, 'not-sent', reason, new TypeError(reason));
    }
    const own = Object.entries(properties.headers ?? {}).filter(([name]) => !name.startsWith(HeaderNames.delayPrefix));
    const readdress = (to: string, headers: Headers, mandatory: boolean): Outgoing => ({
      ...outgoing,
      exchange: to,
      properties: { ...properties, mandatory, headers },
    });
    if (this.#topology.registry.exchanges.get(exchange)?.type === DELAYED_EXCHANGE_TYPE) {
      // The plugin returns every mandatory message that it holds back.
      if (delay <= MAX_PLUGIN_DELAY)
        return readdress(exchange, { ...Object.fromEntries(own), [HeaderNames.pluginDelay]: delay }, false);
      const reason = `the delay plugin cannot wait ${formatDuration(delay)}, only 49 days`;
      throw publishError(outgoing, 'not-sent', reason, new RangeError(reason));
    }
    const lane = jumpsTheQueue(properties.priority) ? 'high' : 'normal';
    // A copy of the message would lack these two, so only the broker may move it.
    const isIntact = properties.userId !== undefined || properties.headers?.BCC !== undefined;
    const wantsHandover = destination.target === 'exchange' && !!properties.mandatory && !isIntact;
    const due = this.#clock.date() + delay;
    await this.#declareLevels(routeThrough(delay, lane, destination).levels, lane);
    if (await this.bind(destination)) {
      const problem = await this.#whyKeyIsLost(destination);
      if (problem) throw publishError(outgoing, 'refused', problem);
      const isHandedOver = wantsHandover && (await this.#opensHandover(destination.name));
      const { levels, exchange: entry, headers } = routeThrough(delay, lane, destination, isHandedOver);
      await this.#declareLevels(levels, lane);
      headers[HeaderNames.due] = due;
      if (isIntact) headers[HeaderNames.intact] = true;
      return readdress(entry, { ...withDeathsAside(own), ...headers }, true);
    }
    const reason = `there is no ${destination.target} ${quote(destination.name)}, and a delayed message needs it from the start`;
    throw publishError(outgoing, 'refused', reason);
  }

  /** Only matters where the key routes. In a queue, a Leveret listener finds the first key in `x-death`. */
  async #whyKeyIsLost({ target, name }: Destination): Promise<string | undefined> {
    const { registry, link, mode } = this.#topology;
    if (target === 'queue' || mode === 'check' || ['fanout', 'headers'].includes(registry.typeOf(name)!))
      return undefined;
    await this.#declareLevels(1, 'normal');
    if (link) await this.#probe.check(link);
    return this.#probe.problem;
  }

  get #owned() {
    return { owner: 'a delayed message', mode: this.#topology.mode };
  }

  #declareLevels(count: number, lane: Lane): Promise<void> {
    const known = this.#levels[lane];
    if (known.length >= count) return known[count - 1]!;
    const from = known.length;
    const declared = this.#topology
      .add(levelDeclarations(count, lane, this.#owned))
      .then(() => this.#unbind(OLD_SINK_BINDING));
    declared.catch(() => known.splice(from));
    while (known.length < count) known.push(declared);
    return declared;
  }

  async #unbind(binding: WireBinding): Promise<void> {
    const { link, mode } = this.#topology;
    if (mode !== 'check') await link?.borrow((channel) => channel.unbind(binding)).catch(ignore);
  }

  forgetBindings(): void {
    this.#bound.clear();
    this.#boundSince = performance.now();
  }

  /** Makes sure that what is due reaches the destination. False if that does not exist. */
  bind(destination: Destination): Promise<boolean> {
    const { target, name, label } = destination;
    const key = `${target}:${name}:${label}`;
    if (performance.now() - this.#boundSince > TRUST) this.forgetBindings();
    const known = this.#bound.get(key);
    if (known) return known;
    const bound = this.#topology.withLink(async (link) => {
      if (name === '' || !(await exists(link, target, name))) return false;
      const binding = destinationBinding(destination, this.#owned);
      await this.#declareBinding(link, binding);
      // Format 1 went by way of the return exchange, which swallows a message whose queue is gone.
      if (label)
        await this.#unbind(destinationBinding({ target: 'exchange', name: RetryNames.exit(name) }, this.#owned));
      // One of ours is restored with its bindings. Someone else's may go for good, and is not ours to miss.
      const { registry } = this.#topology;
      if ((target === 'queue' ? registry.queues : registry.exchanges).has(name)) registry.add({ bindings: [binding] });
      return true;
    });
    this.#bound.set(key, bound);
    bound.then(
      (isBound) => isBound || this.#bound.delete(key),
      () => this.#bound.delete(key),
    );
    return bound;
  }

  /** A refusal would tell the caller that it may not use the levels, so a deleted way out is brought back here. */
  async #declareBinding(link: Link, binding: BindingDeclaration): Promise<void> {
    try {
      await declare(link, { bindings: [binding] });
    } catch (error) {
      if (binding.mode === 'check' || !saysMissing(error, 'exchange', DelayNames.destinations)) throw error;
      this.forgetBindings();
      const wayOut = levelDeclarations(0, 'normal', this.#owned);
      const deleted = await missingExchanges(
        link,
        wayOut.exchanges.map(({ name }) => name),
      );
      await declare(link, { ...wayOut, bindings: [...wayOut.bindings, binding] }, { deleted });
    }
  }
}

function addressOf({ exchange, routingKey }: Outgoing): Destination {
  return exchange === '' ? { target: 'queue', name: routingKey } : { target: 'exchange', name: exchange };
}

/** Left in place, x-death makes the broker drop the message as a cycle on its way to a queue where it once expired. */
function withDeathsAside(entries: [string, unknown][]): Headers {
  const deaths = entries.filter(([name]) => isDeathHeader(name));
  const rest = Object.fromEntries(entries.filter(([name]) => !isDeathHeader(name)));
  return deaths.length > 0 ? { ...rest, [HeaderNames.earlierDeaths]: Object.fromEntries(deaths) } : rest;
}
