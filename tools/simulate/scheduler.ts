import { Dice } from './dice.js';

const realImmediate = setImmediate;
/** Node runs all promise jobs between two immediates, also within one turn of its loop. */
const STEPS_PER_TURN = 256;
/** The most that one step takes, in milliseconds. */
const STEP_COST = 0.04;

/** A simulated process, as the scheduler knows it. */
export interface Owner {
  readonly hasCrashed: boolean;
  /** Called before each of its steps. It may crash the process. */
  step(): void;
}

export interface Task {
  readonly at: number;
  readonly order: number;
  readonly owner: Owner | undefined;
  /** Nothing once it is cancelled. */
  run: (() => void) | undefined;
}

/**
 * Virtual time. It runs one task, lets Node run every promise job that follows from it, and then jumps to the next task.
 * Processes meet only through tasks, so all that runs until the next task belongs to the process that owns this one.
 */
export class Scheduler {
  now = 0;
  steps = 0;
  /** Of the times of all steps. */
  checksum = 0;
  /** The process whose code is running. Nothing for the broker, the network and the walk itself. */
  owner: Owner | undefined;
  /** How many immediates in a row have led to this step, each set by the one before. */
  spins = 0;
  onBusyWait = (): void => {};
  readonly dice: Dice;
  /** A binary heap, with the earliest task first. */
  readonly #heap: Task[] = [];
  #order = 0;

  constructor(seed: number) {
    this.dice = new Dice(seed);
  }

  /** Tasks with the same time run in the order in which they were added. */
  at(at: number, owner: Owner | undefined, run: () => void): Task {
    const task = { at, order: this.#order++, owner, run };
    const heap = this.#heap;
    let index = heap.length;
    for (let parent; index > 0 && isBefore(task, heap[(parent = (index - 1) >> 1)]!); index = parent)
      heap[index] = heap[parent]!;
    heap[index] = task;
    return task;
  }

  /** Runs tasks until `isOver`, or until there are none. */
  runUntil(isOver: () => boolean, onError: (error: unknown) => void): Promise<void> {
    return new Promise((resolve) => {
      let hasEnded = false;
      const step = () => {
        try {
          hasEnded ||= isOver() || !this.#step();
        } catch (error) {
          onError(error);
        }
      };
      const turn = () => {
        if (hasEnded) return resolve();
        for (let count = 0; count < STEPS_PER_TURN; count++) realImmediate(step);
        realImmediate(turn);
      };
      turn();
    });
  }

  #step(): boolean {
    for (let task; (task = this.#shift());) {
      if (!task.run) continue;
      task.owner?.step();
      if (task.owner?.hasCrashed) continue;
      this.now = Math.max(this.now, task.at) + this.dice.fraction() * STEP_COST;
      this.checksum = (Math.imul(this.checksum, 31) + Math.floor(this.now * 1000)) | 0;
      this.steps++;
      this.owner = task.owner;
      this.spins = 0;
      task.run();
      return true;
    }
    return false;
  }

  #shift(): Task | undefined {
    const heap = this.#heap;
    const [first, last] = [heap[0], heap.pop()];
    if (first === last) return first;
    let index = 0;
    for (let child; (child = 2 * index + 1) < heap.length; index = child) {
      if (child + 1 < heap.length && isBefore(heap[child + 1]!, heap[child]!)) child++;
      if (!isBefore(heap[child]!, last!)) break;
      heap[index] = heap[child]!;
    }
    heap[index] = last!;
    return first;
  }
}

function isBefore(a: Task, b: Task): boolean {
  return a.at < b.at || (a.at === b.at && a.order < b.order);
}
