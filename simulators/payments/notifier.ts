import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '../../engine/runtime/clock.ts';

const RETRY_WAITS_MS = [1, 2, 5, 15].map((seconds) => seconds * SECOND);
const TIMEOUT_MS = 30 * SECOND;

export interface Notice {
  url: string;
  headers: Record<string, string>;
  body: string;
  /** The answer's text, where a status of success is not enough to stop the retries. */
  acknowledgement?: string;
}

/** Posts notifications, and repeats those that are not acknowledged. */
export class Notifier {
  readonly #closing = new AbortController();

  async post({ url, headers, body, acknowledgement }: Notice): Promise<{ status: number; acknowledged: boolean }> {
    const response = await fetch(url, {
      method: 'POST',
      headers: { ...headers, connection: 'close' },
      body,
      redirect: 'manual',
      signal: AbortSignal.any([this.#closing.signal, AbortSignal.timeout(TIMEOUT_MS)]),
    });
    const text = await response.text();
    return { status: response.status, acknowledged: response.ok && text === (acknowledgement ?? text) };
  }

  /** Resolves after the first try, or at once if that is delayed. Each try is written and signed afresh. */
  async deliver(write: () => Notice, delayMs: number): Promise<void> {
    if (delayMs > 0) void this.#keepTrying(write, [delayMs, ...RETRY_WAITS_MS]);
    else if (!(await this.#try(write))) void this.#keepTrying(write, RETRY_WAITS_MS);
  }

  close(): void {
    this.#closing.abort();
  }

  async #try(write: () => Notice): Promise<boolean> {
    return (await this.post(write()).catch(() => undefined))?.acknowledged ?? false;
  }

  async #keepTrying(write: () => Notice, waits: number[]): Promise<void> {
    for (const wait of waits) {
      // A signal of its own, since Node warns of a leak when many timers listen to one.
      const waited = await sleep(wait, true, { signal: AbortSignal.any([this.#closing.signal]) }).catch(() => false);
      if (!waited || (await this.#try(write))) return;
    }
  }
}
