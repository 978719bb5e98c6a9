import { MINUTE } from '../runtime/clock.ts';
import type { Log } from '../runtime/log.ts';
import type { Examined } from './examine.ts';

const KEPT_MS = 10 * MINUTE;

/**
 * Holds the rows of the latest preview, so that answering its overlap question or importing it need not check them again.
 * Any other import drops them before it begins, so they take no memory that imports would not take anyway.
 */
export class KeptPreview {
  readonly #log: Log;
  #kept: { key: string; examined: Examined; timer: NodeJS.Timeout } | undefined;
  #closing: Promise<unknown> = Promise.resolve();

  constructor(log: Log) {
    this.#log = log;
  }

  /** The caller then owns what it gets. */
  async take(key: string | undefined): Promise<Examined | undefined> {
    if (this.#kept && this.#kept.key === key) return this.#release();
    await this.drop();
    return undefined;
  }

  keep(key: string, examined: Examined): void {
    void this.drop();
    this.#kept = { key, examined, timer: setTimeout(() => void this.drop(), KEPT_MS).unref() };
  }

  async drop(): Promise<void> {
    const closing = this.#release()?.scratch.close();
    this.#closing = Promise.all([
      this.#closing,
      closing?.catch((error: unknown) => this.#log(error, 'ending a preview')),
    ]);
    await this.#closing;
  }

  /** For a file that is deleted. */
  async dropIfOf(fileKey: string): Promise<void> {
    if (this.#kept?.examined.files.some(({ key }) => key === fileKey)) await this.drop();
  }

  #release(): Examined | undefined {
    const kept = this.#kept;
    this.#kept = undefined;
    clearTimeout(kept?.timer);
    return kept?.examined;
  }
}
