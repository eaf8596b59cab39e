import type { WireMessage } from '../../../message/wire';
import type { HeldMessage } from '../../state/held-message';
import type { StateName } from '../../state/states';
import { BaseWindow } from '../base-window';
import type { SourceSetup } from '../source';
import { landmarkOf, type Position } from './position';
import { offsetOf } from './probe';

const MAX_SUSPECTS = 1000;

export interface StreamWindowHooks {
  /** The last reader did not stop in an orderly way. */
  readonly followsCrash: boolean;
  /** There may be room for more messages. */
  released(): void;
  retire(): Promise<void>;
}

/**
 * The messages of a stream that this process holds, and the position that follows from them. The broker takes nothing
 * back from a stream's consumer, so they stay valid when a channel closes, for as long as this process is the reader.
 */
export class StreamWindow extends BaseWindow {
  readonly isRequeueFree = true;
  readonly #hooks: StreamWindowHooks;
  readonly #prefetch: number;
  readonly #suspects = new Set<HeldMessage>();
  #start: Position;
  #latest: WireMessage | undefined;
  #next: number;
  #lastTag = 0;
  /** Messages up to this tag are from a stream that has been deleted since. */
  #obsoleteTag = 0;

  constructor({ plan, run, settings }: SourceSetup, start: Position, hooks: StreamWindowHooks) {
    super(plan, run);
    this.#hooks = hooks;
    this.#prefetch = settings.prefetch;
    this.#start = start;
    this.#next = start.offset + 1;
  }

  /** How much of the prefetch is in use. A suspect cannot go to the back of a stream, so it makes room by not counting. */
  get load(): number {
    return Math.max(0, this.deliveries - this.#suspects.size);
  }

  get isFull(): boolean {
    return this.load >= this.#prefetch;
  }

  /** The offset to go on at. */
  get next(): number {
    return this.#next;
  }

  /** It never passes an unfinished message. */
  get position(): Position {
    const landmark = this.#latest ? landmarkOf(this.#latest) : this.#start.landmark;
    for (const { wire, offset } of this.messages)
      if (wire.fields.deliveryTag > this.#obsoleteTag) return { offset: offset! - 1, landmark };
    return { offset: this.#next - 1, landmark };
  }

  add(wire: WireMessage): void {
    const offset = offsetOf(wire);
    if (this.loss) return;
    if (offset < this.#next) return this.released();
    this.#next = offset + 1;
    this.#latest = wire;
    // Each channel counts its own tags from 1.
    const deliveryTag = ++this.#lastTag;
    this.receive(wire.fields.deliveryTag === deliveryTag ? wire : { ...wire, fields: { ...wire.fields, deliveryTag } });
  }

  /** For a stream that was created again. The messages in hand exist nowhere else, so they are still handled. */
  restartAt(start: Position): void {
    this.#obsoleteTag = this.#lastTag;
    this.#start = start;
    this.#latest = undefined;
    this.#next = start.offset + 1;
  }

  /** This process no longer reads. The position stays where it is. */
  end(error: Error): void {
    if (this.loss) return;
    this.closedAt = this.run.clock.now();
    this.restartAt(this.position);
    this.lose({ error });
  }

  override moved(message: HeldMessage, from: StateName): void {
    if (message.isFinished) this.#suspects.delete(message);
    else if (message.history.suspect && !this.plan.keepsOrder && this.#suspects.size < MAX_SUSPECTS) {
      this.#suspects.add(message);
      this.released();
    }
    super.moved(message, from);
  }

  mayFollowCrash(): boolean {
    return this.#hooks.followsCrash;
  }

  whenWritten(callback: (isWritten: boolean) => void): void {
    const isWritten = !this.loss;
    // Later, so that no subscriber runs inside a handler's own call of ack().
    this.run.clock.soon(() => callback(isWritten));
  }

  retire(): Promise<void> {
    return this.#hooks.retire();
  }

  // A message is finished by leaving the window. The broker is not told, and takes nothing back.
  ack(): void {}
  nack(): void {}
  async sync(): Promise<void> {}
  async catchUp(): Promise<void> {}
  async requeueInOrder(): Promise<void> {}

  async countReady(): Promise<number> {
    return 0;
  }

  protected released(): void {
    this.#hooks.released();
  }
}
