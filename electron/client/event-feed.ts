import { setTimeout as sleep } from 'node:timers/promises';
import { createParser } from 'eventsource-parser';
import { serverEventSchema, TOPICS, type Topic } from '../../contract/core/events.ts';
import { toHttpRequest } from '../../contract/core/request.ts';
import { systemCalls } from '../../contract/platform/system/index.ts';
import { failWhenSilent } from './http.ts';
import type { ServerClient } from './server-client.ts';

/** Three missed heartbeats. */
const SILENCE_MS = 45_000;
const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 5000;
const SIGNED_OUT_PAUSE_MS = 15_000;

export interface FeedListener {
  changed(topic: Topic): void;
  /** The stream is open, so no later change will be missed. */
  listening(): void;
  /** The server still honours the token. */
  alive(): void;
}

/** Holds a workspace's one event stream open. Its attempts are also how an outage is seen to end. */
export class EventFeed {
  readonly #client: ServerClient;
  readonly #listener: FeedListener;
  #round = new AbortController();
  #isClosed = false;
  #hasMissedEvents = false;

  constructor(client: ServerClient, listener: FeedListener) {
    this.#client = client;
    this.#listener = listener;
    void this.#run();
  }

  /** Connects anew, at once. */
  restart(): void {
    this.#round.abort();
  }

  close(): void {
    this.#isClosed = true;
    this.#round.abort();
  }

  async #run(): Promise<void> {
    let pause = FIRST_PAUSE_MS;
    while (!this.#isClosed) {
      this.#round = new AbortController();
      const { signal } = this.#round;
      const ending = await this.#listen(signal).catch(() => 'failed');
      this.#hasMissedEvents = true;
      pause = ending === 'failed' ? Math.min(pause * 2, LONGEST_PAUSE_MS) : FIRST_PAUSE_MS;
      await sleep(ending === 'signedOut' ? SIGNED_OUT_PAUSE_MS : pause, null, { signal }).catch(() => undefined);
    }
  }

  async #listen(signal: AbortSignal): Promise<'ended' | 'signedOut' | 'failed'> {
    const path = toHttpRequest(systemCalls.events, {}).url;
    const response = await this.#client.open({ method: 'GET', path, signal });
    if (!response.headers['content-type']?.startsWith('text/event-stream')) {
      response.destroy();
      return response.statusCode === 401 ? 'signedOut' : 'failed';
    }
    if (this.#hasMissedEvents) for (const topic of TOPICS) this.#listener.changed(topic);
    this.#listener.listening();
    failWhenSilent(response, SILENCE_MS);
    const parser = createParser({
      onEvent: ({ data }) => {
        // A newer platform may have topics that this build does not know.
        const event = serverEventSchema.safeParse(JSON.parse(data)).data;
        if (event) this.#listener.changed(event.topic);
      },
    });
    for await (const text of response.setEncoding('utf8')) {
      this.#listener.alive();
      parser.feed(text as string);
    }
    return 'ended';
  }
}
