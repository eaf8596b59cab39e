import { createDecipheriv } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { RabbitApplicationOptions } from 'leveret';
import type { Scenario } from './scenario.js';

const KEY = Buffer.alloc(32, 7);

/** One walk's store of bodies. It also opens a body by itself, as docs/storage.md describes that. */
export class WalkBodies {
  /** No body can be fetched meanwhile. */
  isDown = false;
  readonly #scenario: Scenario;
  readonly #stored = new Map<string, Buffer>();

  constructor(scenario: Scenario) {
    this.#scenario = scenario;
  }

  get options(): RabbitApplicationOptions {
    const { encrypted, stored, seed } = this.#scenario;
    // The times differ, so that a later body can be ready before an earlier one.
    const pause = (body: Buffer | undefined) => sleep((seed + (body?.length ?? 0) + this.#stored.size) % 7);
    const store = {
      put: async (name: string, body: Buffer) =>
        void this.#stored.set(name, await pause(body).then(() => Buffer.from(body))),
      get: async (name: string) => {
        await pause(this.#stored.get(name));
        if (this.isDown) throw new Error('the store is down');
        return [this.#stored.get(name)!];
      },
    };
    return {
      ...(encrypted && {
        encryption: { current: 'k', keys: { k: KEY } },
        template: { encrypted },
        listener: { encrypted },
      }),
      ...(stored && { largeBodies: { store, above: 0 } }),
    };
  }

  /** For a body as the broker has it. It throws if that is in plain where it should not be. */
  open(wire: Buffer): Buffer {
    const body = this.#scenario.stored ? this.#stored.get(wire.toString().split(' ')[1]!)! : wire;
    if (!this.#scenario.encrypted) return body;
    const decipher = createDecipheriv('aes-256-gcm', KEY, body.subarray(2, 14));
    const facts = ['k', '', 'application/json', 'UTF-8'].flatMap((text) => [
      Buffer.from([0, 0, 0, text.length]),
      Buffer.from(text),
    ]);
    decipher.setAAD(Buffer.concat(facts)).setAuthTag(body.subarray(-16));
    return Buffer.concat([decipher.update(body.subarray(14, -16)), decipher.final()]);
  }
}
