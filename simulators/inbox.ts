import type { Delivered } from '../contract/sample/index.ts';

const KEPT = 200;

/** What the mail and SMS simulators received, oldest first. It lives in memory. */
export class Inbox {
  #delivered: Delivered[] = [];
  #count = 0;

  add(message: Omit<Delivered, 'id' | 'receivedAt'>): void {
    this.#delivered = [...this.#delivered, { ...message, id: ++this.#count, receivedAt: Date.now() }].slice(-KEPT);
  }

  readonly list = (): Delivered[] => this.#delivered;
}
