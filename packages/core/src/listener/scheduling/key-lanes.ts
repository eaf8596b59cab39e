import { Fifo } from '../../support/fifo';
import type { HeldMessage } from '../state/held-message';

interface Lane {
  /** The message whose turn it is. */
  head: HeldMessage;
  readonly behind: Fifo<HeldMessage>;
}

/** Gives one message of each ordering key its turn at a time, in the order in which they came. */
export class KeyLanes {
  readonly #lanes = new Map<unknown, Lane>();

  /** The messages that hold up others of their key. */
  get blockers(): HeldMessage[] {
    return [...this.#lanes.values()].filter(({ behind }) => behind.size > 0).map(({ head }) => head);
  }

  /** The message whose turn it is in this one's lane. */
  headOf(message: HeldMessage): HeldMessage {
    return this.#lanes.get(message.key)?.head ?? message;
  }

  /** True if it is this message's turn. Otherwise it waits in its lane. */
  enter(message: HeldMessage): boolean {
    if (message.key === undefined) return true;
    const lane = this.#lanes.get(message.key);
    if (!lane) this.#lanes.set(message.key, { head: message, behind: new Fifo() });
    else if (lane.head !== message && !message.follows) lane.behind.push(message);
    else if (lane.head !== message) {
      const behind = lane.behind.takeAll();
      for (const each of behind.toSpliced(behind.indexOf(message.follows!) + 1, 0, message)) lane.behind.push(each);
    }
    return !lane || lane.head === message;
  }

  /** For a finished message whose handler has returned. Gives the message whose turn begins. */
  leave(message: HeldMessage): HeldMessage | undefined {
    const lane = this.#lanes.get(message.key);
    if (lane?.head !== message) return undefined;
    let next = lane.behind.shift();
    while (next?.isFinished) next = lane.behind.shift();
    if (next) lane.head = next;
    else this.#lanes.delete(message.key);
    return next;
  }
}
