/** Decides when frames arrive. The simulation has one that draws delays and batch sizes from its seed. */
export interface Network {
  /** Calls `arrive` later, with the largest number of frames that may arrive together. */
  schedule(arrive: (count: number) => void): void;
}

/** One direction of a socket. A frame is a function that the other end runs, and frames arrive in order. */
export class Pipe {
  readonly #network: Network;
  readonly #frames: (() => void)[] = [];
  readonly #pauses = new Set<string>();
  #isScheduled = false;
  #isCut = false;

  constructor(network: Network) {
    this.#network = network;
  }

  get isPaused(): boolean {
    return this.#pauses.size > 0;
  }

  /** Whether frames are on their way. */
  get isBusy(): boolean {
    return this.#frames.length > 0 && !this.isPaused;
  }

  send(frame: () => void): void {
    if (this.#isCut) return;
    this.#frames.push(frame);
    this.#schedule();
  }

  pause(reason: string): void {
    this.#pauses.add(reason);
  }

  resume(reason: string): void {
    this.#pauses.delete(reason);
    this.#schedule();
  }

  /** Loses the frames that are on their way, and all later ones. Only `last` still arrives. */
  cut(last?: () => void): void {
    this.#frames.length = 0;
    this.#pauses.clear();
    if (last) this.send(last);
    this.#isCut = true;
  }

  #schedule(): void {
    if (this.#isScheduled || !this.isBusy) return;
    this.#isScheduled = true;
    this.#network.schedule((count) => {
      try {
        for (let left = Math.min(count, this.#frames.length); left > 0 && this.isBusy; left--) this.#frames.shift()!();
      } finally {
        this.#isScheduled = false;
        this.#schedule();
      }
    });
  }
}
