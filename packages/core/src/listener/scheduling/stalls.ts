import { formatDuration, SECOND, toMillis } from '../../support/duration';
import { messageOf } from '../../support/text';
import type { ListenerSettings } from '../options/listener-settings';
import type { Call, HeldMessage, Window } from '../state/held-message';
import type { Circuit } from './circuit';
import type { Intake } from './intake';
import type { KeyLanes } from './key-lanes';
import type { Scheduler } from './scheduler';

/** How long a handler may go on after its signal has aborted, before it counts as stuck. */
const GRACE = 2 * SECOND;
/** How long a suspect of crashes may hold up the others, before that shows. */
const NOTICEABLE = 5 * SECOND;
/** For a recoverer, and for an ack that other messages wait for, if the listener has no `timeout`. */
const PATIENCE = 10 * SECOND;

export interface StallFacts {
  readonly settings: ListenerSettings;
  readonly scheduler: Scheduler;
  readonly intake: Intake;
  readonly circuit: Circuit | undefined;
  readonly windows: readonly Window[];
  readonly now: number;
}

/** The suspects for which every message of a window waits, so that no success can come from it. */
export function suspectsBlocking({ messages, plan, isFull }: Window, lanes: KeyLanes): Set<HeldMessage> {
  const heads = new Set<HeldMessage>();
  if (plan.keepsTotalOrder) {
    const [first] = messages;
    return first?.history.suspect && (isFull || messages.size > 1) ? heads.add(first) : heads;
  }
  for (const message of isFull ? messages : []) {
    const head = lanes.headOf(message);
    if (!head.history.suspect) return new Set();
    heads.add(head);
  }
  return heads;
}

/** Why the listener's messages wait for something that is stuck. It is worked out when asked, so that messages pay nothing. */
export function whyStuck(facts: StallFacts): string | undefined {
  const { scheduler, windows, circuit, intake, now } = facts;
  const { lanes, slots } = scheduler;
  /** Each of these is stuck, or nothing is said. */
  const whyAll = (reasons: (string | undefined)[]) => (reasons.every(Boolean) ? reasons[0] : undefined);

  const ofSlots =
    slots.size >= facts.settings.concurrency && whyAll([...slots].map((call) => whyCallIsStuck(call, facts)));
  if (ofSlots) return `All its handlers are stuck: ${ofSlots}`;
  for (const head of lanes.blockers) {
    const reason = whyMessageIsStuck(head, facts, true);
    if (reason) return `Some keys wait for handlers that are stuck: ${reason}`;
  }
  for (const window of windows) {
    const reason = window.isFull && whyAll([...window.messages].map((each) => whyMessageIsStuck(each, facts, false)));
    if (reason) return `Its prefetch window is full of messages whose handlers are stuck: ${reason}`;
    if (window.plan.keepsOrder && !circuit?.isOpen && suspectsBlocking(window, lanes).size > 0) {
      return (
        'All its messages wait behind one that keeps failing, so no success can show whether this is an outage. ' +
        `Set circuitBreaker.check, or raise prefetch. The latest error: ${messageOf(circuit!.lastError)}`
      );
    }
  }
  const { first } = intake;
  if (first && now - first.receivedAt > first.plan.consumerTimeout)
    return `Its messages wait for ${first.attempt.label}, which is still being decoded.`;
  return now - scheduler.isolatedSince > NOTICEABLE
    ? 'Its messages wait while a repeatedly redelivered message is handled alone, since that message may be crashing the process.'
    : undefined;
}

function whyCallIsStuck(call: Call, facts: StallFacts): string | undefined {
  const { attempts, startedAt, hasReturned } = call;
  if (hasReturned) return attempts.map(({ held }) => whyMessageIsStuck(held, facts, true)).find(Boolean);
  // Under no-ack, a lost channel aborts nothing, and the messages that it brought are still worked off.
  const endedAt = ({ abortedAt, held: { window } }: Call['attempts'][number]) =>
    Math.min(abortedAt, window.closedAt > startedAt ? window.closedAt : Infinity);
  if (attempts.every((attempt) => facts.now - endedAt(attempt) > GRACE))
    return 'they have timed out or lost their channel, and have not returned. Make them check delivery.signal.';
  // RabbitMQ 4.3 has no consumer timeout for a classic queue, and no version has one that ends a stream's handler.
  const { consumerTimeout } = attempts[0]!.held.plan;
  return facts.settings.timeout === undefined && facts.now - startedAt > consumerTimeout
    ? `one has not returned within ${formatDuration(consumerTimeout)}. Set a timeout on the listener.`
    : undefined;
}

/** `blocksOthers` says that later messages cannot start until this one is settled. */
function whyMessageIsStuck(message: HeldMessage, facts: StallFacts, blocksOthers: boolean): string | undefined {
  const { state, call, plan, window } = message;
  const patience = toMillis(facts.settings.timeout ?? PATIENCE);
  if (call?.hasReturned === false) return whyCallIsStuck(call, facts);
  if (state.is === 'open' && facts.now - state.since > (blocksOthers ? patience : plan.consumerTimeout))
    return 'there is a message that its handler has not acked, and the next one starts only after ack().';
  const recovery =
    state.is === 'recovering' && [...window.run.calls].find(({ attempts }) => attempts[0]!.held === message);
  return recovery && facts.now - recovery.startedAt > patience
    ? `there is a recoverer that has not returned within ${formatDuration(patience)}.`
    : undefined;
}
