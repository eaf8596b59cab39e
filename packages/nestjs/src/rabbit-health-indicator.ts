import { checkArguments, is } from '#internal';
import { Inject, Injectable } from '@nestjs/common';
import { type Health, RabbitApplication } from 'leveret';

/** A health indicator for `@nestjs/terminus`: `health.check([() => indicator.isHealthy('rabbitmq')])`. */
@Injectable()
export class RabbitHealthIndicator {
  readonly #rabbit: RabbitApplication;

  constructor(@Inject(RabbitApplication) rabbit: RabbitApplication) {
    this.#rabbit = rabbit;
  }

  /** Returns the application's `health()` under `key` (default: `rabbitmq`). Terminus reads its `status`. */
  isHealthy<Key extends string = 'rabbitmq'>(key: Key = 'rabbitmq' as Key): Record<Key, Health> {
    checkArguments('isHealthy()', [is.name, key]);
    return { [key]: this.#rabbit.health() } as Record<Key, Health>;
  }
}
