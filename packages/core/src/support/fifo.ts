/** A queue whose `shift` stays cheap however long it gets, which an array's does not. */
export class Fifo<T> {
  #back: T[] = [];
  /** In reverse order. */
  #front: T[] = [];

  get size(): number {
    return this.#back.length + this.#front.length;
  }

  push(item: T): void {
    this.#back.push(item);
  }

  unshift(item: T): void {
    this.#front.push(item);
  }

  peek(): T | undefined {
    return this.#front.length > 0 ? this.#front[this.#front.length - 1] : this.#back[0];
  }

  shift(): T | undefined {
    if (this.#front.length === 0) [this.#front, this.#back] = [this.#back.reverse(), this.#front];
    return this.#front.pop();
  }

  takeAll(): T[] {
    return [...this.#front.splice(0).reverse(), ...this.#back.splice(0)];
  }
}
