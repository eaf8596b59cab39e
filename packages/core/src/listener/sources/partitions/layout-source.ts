import type { Link } from '../../../connection/link';
import type { Lock } from '../../../coordination/lock';
import { QueueSource, type QueueSourceOptions } from '../queue/queue-source';
import type { SourceSetup } from '../source';
import type { Layout } from './layout';
import { until } from '../../../support/waiting';
import { PartitionNames } from '../../plans/partition-names';

/** A partition, or the queue that feeds the partitions. It consumes only while the broker has the partitions of its plan. */
export class LayoutSource extends QueueSource {
  readonly #layout: Layout;

  constructor(setup: SourceSetup, layout: Layout, options: QueueSourceOptions) {
    super(setup, options);
    this.#layout = layout;
  }

  protected override async consume(link: Link, lock: Lock | undefined): Promise<void> {
    await this.#layout.ensure(link);
    if (this.plan.partition === undefined && !(await this.#canMove())) return;
    await super.consume(link, lock);
  }

  protected override async restore(link: Link): Promise<void> {
    await (this.plan.partition === undefined ? super.restore(link) : this.#layout.restore(link));
  }

  protected override logStandby(): void {}

  /**
   * Messages that are taken and cannot be moved go back at the next stop, and that counts toward their delivery limit. The
   * broker tells of an alarm only when something is published, so this sends a message that no partition gets.
   */
  async #canMove(): Promise<boolean> {
    const {
      context: { copies, publishing },
      run: { stopping: signal },
    } = this.setup;
    const exchange = PartitionNames.entry(this.plan.name, this.plan.partitions!);
    await copies.publish({ exchange, routingKey: '', body: Buffer.alloc(0), properties: {} }, Infinity, signal);
    return until(() => !publishing.problem, [publishing.changes], { signal });
  }
}
