import type { Settler } from '../settling/settler';
import type { Source } from '../sources/source';
import type { RunState } from '../state/run-state';

/**
 * One producer batch can hold more work than fits into the consumer timeout, and would then begin anew for ever. So the
 * members that still wait after half of that time go to the back of the queue.
 */
export class SlowBatches {
  readonly #run: RunState;
  readonly #settler: Settler;
  readonly #sources: readonly Source[];
  #isWatching = false;

  constructor(run: RunState, settler: Settler, sources: readonly Source[]) {
    this.#run = run;
    this.#settler = settler;
    this.#sources = sources.filter(({ plan }) => !plan.keepsOrder && !plan.stream && plan.acknowledgeMode !== 'none');
  }

  /** To be called when a batch has arrived. */
  watch(): void {
    const [source] = this.#sources;
    if (!source || this.#isWatching) return;
    this.#isWatching = true;
    this.#run.clock.after(source.plan.consumerTimeout / 8, () => this.#check(), false);
  }

  #check(): void {
    this.#isWatching = false;
    if (this.#run.stopping.aborted) return;
    const held = this.#sources.flatMap(({ windows }) => windows).flatMap(({ messages }) => [...messages]);
    const members = held.filter(({ index }) => index !== undefined);
    if (members.length > 0) this.watch();
    for (const member of this.#settler.copier.canCopy ? members : []) {
      const isOld = member.clock.now() - member.receivedAt > member.plan.consumerTimeout / 2;
      const waits = member.state.is === 'waiting' || !!member.history.requeues;
      if (isOld && member.isIdle && waits) void this.#settler.copyToBack(member);
    }
  }
}
