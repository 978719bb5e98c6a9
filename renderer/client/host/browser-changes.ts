import { serverEventSchema, TOPICS, type Topic } from '../../../contract/core/events.ts';
import { toHttpRequest } from '../../../contract/core/request.ts';
import { systemCalls } from '../../../contract/platform/system/index.ts';
import type { Unsubscribe } from './host.ts';

const REOPEN_MS = 5000;

/**
 * Follows the server's event stream while the tab is visible. A browser allows a site six connections in all, so
 * streams held by background tabs would stall every call.
 */
export function followChanges(listener: (topic: Topic) => void): Unsubscribe {
  let source: EventSource | undefined;
  let reopening: ReturnType<typeof setTimeout> | undefined;

  const close = (): void => {
    clearTimeout(reopening);
    source?.close();
  };
  const open = (): void => {
    close();
    if (document.hidden) return;
    source = new EventSource(toHttpRequest(systemCalls.events, {}).url);
    source.addEventListener('message', ({ data }: MessageEvent<string>) => {
      const event = serverEventSchema.safeParse(JSON.parse(data));
      if (event.success) listener(event.data.topic);
    });
    source.addEventListener('error', () => {
      // The browser itself retries a dropped stream, but not a refused one.
      if (source?.readyState === EventSource.CLOSED) reopening = setTimeout(catchUp, REOPEN_MS);
    });
  };
  const catchUp = (): void => {
    open();
    if (!document.hidden) for (const topic of TOPICS) listener(topic);
  };

  open();
  document.addEventListener('visibilitychange', catchUp);
  return () => {
    close();
    document.removeEventListener('visibilitychange', catchUp);
  };
}
