import { ics } from './on-demand.ts';

export interface Meeting {
  /** The same for every version of one meeting, so that a calendar updates its entry. */
  uid: string;
  title: string;
  description: string;
  /** Milliseconds since the epoch. */
  start: number;
  end: number;
  url?: string;
}

export const CALENDAR_TYPE = 'text/calendar; charset=utf-8';

/** The library escapes a line feed, but lets a lone carriage return start a new property. */
const withPlainBreaks = (text: string): string => text.replace(/\r\n?/g, '\n').replace(/[^\P{Cc}\n]/gu, ' ');

/** An iCalendar file. Its times are in UTC, so each calendar shows them in its own zone. */
export function calendarFile({ url, title, description, ...meeting }: Meeting): string {
  const { error, value } = ics().createEvent({
    ...meeting,
    title: withPlainBreaks(title),
    description: withPlainBreaks(description),
    // The library takes only addresses with a domain name, and a platform may have none.
    location: url,
    productId: 'Portolan',
    startInputType: 'utc',
    endInputType: 'utc',
  });
  if (!value) throw error ?? new Error('The calendar file is empty');
  return value;
}
