import { useEffect } from 'react';
import type { Locale } from '../../../contract/core/messages.ts';
import type { WebinarCard } from '../../../contract/content/webinars/index.ts';

/** The longest that a timer can wait. */
const MAX_DELAY = 2 ** 31 - 1;
const RETRY_MS = 5000;

/** Its day and hours in the viewer's own zone, which is named. */
export function meetingSpan({ meetingTime, endTime }: WebinarCard, locale: Locale): string {
  const format = (options: Intl.DateTimeFormatOptions) =>
    new Intl.DateTimeFormat(locale === 'en' ? 'en-GB' : locale, options);
  const hours = format({ hour: '2-digit', minute: '2-digit', hourCycle: 'h23' });
  const zone = format({ timeZoneName: 'shortOffset' })
    .formatToParts(meetingTime)
    .find(({ type }) => type === 'timeZoneName');
  const day = format({ year: 'numeric', month: 'short', day: 'numeric', weekday: 'short' }).format(meetingTime);
  return `${day} · ${hours.format(meetingTime)}–${hours.format(endTime)} ${zone?.value ?? ''}`;
}

/** Asks again when one of them starts or ends. The server's clock decides, so it asks until the state has changed. */
export function useStateChanges(webinars: WebinarCard[] | undefined, refetch: () => void): void {
  const changes = (webinars ?? []).flatMap(
    ({ state, meetingTime, endTime }) => ({ upcoming: [meetingTime], live: [endTime], replay: [] })[state],
  );
  const next = Math.min(...changes);
  useEffect(() => {
    if (next - Date.now() > MAX_DELAY) return undefined;
    let timer = setTimeout(function ask() {
      refetch();
      timer = setTimeout(ask, RETRY_MS);
    }, next - Date.now());
    return () => clearTimeout(timer);
  }, [next, refetch]);
}
