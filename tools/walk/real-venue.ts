import { TcpProxy } from '../../test/support/tcp-proxy.js';
import { within } from './deadline.js';
import { BrokerWitness } from './broker-witness.js';
import { POLICIES, type Scenario } from './scenario.js';
import type { Library } from './service.js';
import type { BrokerHost } from './shared-broker.js';
import { Stage } from './stage.js';
import type { Venue } from './venue.js';
import { noteFailure, play, type Verdict, verdictOf } from './walk.js';

const PATIENCE = 25_000;
const CLOSING_LIMIT = 60_000;

/** Plays one scenario in a virtual host of its own. All instances of the service are in this process, behind one proxy. */
export function walkOnBroker(scenario: Scenario, library: Library, host: BrokerHost): Promise<Verdict> {
  return host.during(async (shared) => {
    const witness = new BrokerWitness(host.broker);
    const proxy = await TcpProxy.to(witness.url);
    const venue: Venue = {
      witness,
      patience: PATIENCE,
      get isWaiting() {
        return shared.isWaiting;
      },
      get openConnections() {
        return proxy.links.size;
      },
      spawn: (name) => ({
        name,
        url: proxy.url,
        hasCrashed: false,
        run: (work) => work().then(() => {}),
        cutConsuming: () => proxy.link('consuming').cut(),
      }),
      cut: () => proxy.cut(),
      silence: () => proxy.links.forEach((link) => link.vanish()),
      killBroker: (justBefore) => shared.kill(justBefore),
    };
    const stage = new Stage(library, scenario, venue);
    const fail = (error: Error) => noteFailure(stage, error);
    await witness.create(scenario.policy && POLICIES[scenario.policy]).then(() => play(stage), fail);
    await within('the stop after the walk', CLOSING_LIMIT, stage.stopAll(0)).catch(fail);
    await within("the proxy's close", CLOSING_LIMIT, proxy.close()).catch(fail);
    await witness.delete().catch(fail);
    return verdictOf(stage);
  });
}
