import type { Link } from '../../../connection/link';
import type { Lock } from '../../../coordination/lock';
import { QueueSource, type QueueSourceOptions } from '../queue/queue-source';
import type { SourceSetup } from '../source';
import type { Layout } from './layout';

/** A partition, or the queue that feeds the partitions. It consumes only while the broker has the partitions of its plan. */
export class LayoutSource extends QueueSource {
  readonly #layout: Layout;

  constructor(setup: SourceSetup, layout: Layout, options: QueueSourceOptions) {
    super(setup, options);
    this.#layout = layout;
  }

  protected override async consume(link: Link, lock: Lock | undefined): Promise<void> {
    await this.#layout.ensure(link);
    await super.consume(link, lock);
  }

  protected override async restore(link: Link): Promise<void> {
    await (this.plan.partition === undefined ? super.restore(link) : this.#layout.restore(link));
  }

  protected override logStandby(): void {}
}
