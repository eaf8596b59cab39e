import { Fifo } from '../../support/fifo';
import type { QueuePlan } from '../plans/queue-plan';
import type { Attempt, HeldMessage } from '../state/held-message';

/**
 * The messages that wait only for a handler slot. Those that have run before, or were deferred, come first, oldest first. Then the
 * listener's queues take turns. A message that has moved on stays in the line until it comes up, and is dropped then.
 */
export class ReadyLine {
  /** The oldest last. */
  #repeats: Attempt[] = [];
  /** The queue whose turn it is comes first. */
  readonly #queues: { readonly plan: QueuePlan; readonly line: Fifo<Attempt> }[] = [];

  /** At least as many as are waiting. */
  get size(): number {
    return this.#queues.reduce((sum, { line }) => sum + line.size, this.#repeats.length);
  }

  add({ attempt, plan, call, follows, sequence }: HeldMessage): void {
    if (call ?? follows)
      return void this.#repeats.splice(
        this.#repeats.findLastIndex(({ held }) => held.sequence > sequence) + 1,
        0,
        attempt,
      );
    let queue = this.#queues.find((each) => each.plan === plan);
    if (!queue) this.#queues.push((queue = { plan, line: new Fifo() }));
    queue.line.push(attempt);
  }

  peek(): HeldMessage | undefined {
    const repeats = this.#repeats;
    while (repeats.length > 0 && !isWaiting(repeats.at(-1)!)) repeats.pop();
    if (repeats.length > 0) return repeats.at(-1)!.held;
    for (const queues = this.#queues; queues.length > 0; queues.shift()) {
      const { line } = queues[0]!;
      while (line.size > 0 && !isWaiting(line.peek()!)) line.shift();
      if (line.size > 0) return line.peek()!.held;
      // A single queue is kept, or each message would need a new line.
      if (queues.length === 1) break;
    }
    return undefined;
  }

  /** A message has left the line, and the next queue has its turn. */
  passTurn(): void {
    if (this.#queues.length > 1) this.#queues.push(this.#queues.shift()!);
  }

  /** All that are waiting, in order within each queue. */
  list(): HeldMessage[] {
    this.#repeats = this.#repeats.filter(isWaiting);
    const fresh = this.#queues.flatMap(({ line }) => {
      const waiting = line.takeAll().filter(isWaiting);
      for (const attempt of waiting) line.push(attempt);
      return waiting;
    });
    return [...this.#repeats.toReversed(), ...fresh].map(({ held }) => held);
  }
}

function isWaiting(attempt: Attempt): boolean {
  return attempt.held.state.is === 'waiting' && attempt.held.attempt === attempt;
}
