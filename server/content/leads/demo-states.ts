import { sql, type Selectable, type Updateable } from 'kysely';
import { AppError } from '../../../contract/catalogue.ts';
import { both } from '../../../contract/platform/kit/index.ts';
import { DEMO_MINUTES, demoPath, momentIn, OPEN_DEMO, type DemoStatus } from '../../../contract/content/leads/index.ts';
import { fill, TEXTS } from '../../../contract/texts/index.ts';
import { MINUTE, monthsLater } from '../../../engine/runtime/clock.ts';
import type { Tables } from '../../db/index.ts';
import type { Workspace } from '../../workspace.ts';
import type { Notification } from '../../platform/messages/index.ts';

export type DemoRow = Selectable<Tables['demos']>;

export const DEMO_MS = DEMO_MINUTES * MINUTE;

export const statusAt = (now: number) =>
  sql<DemoStatus>`case when demos.status = 'confirmed' and demos.appointment_at <= ${now - DEMO_MS} then 'ended' else demos.status end`;

export function refuseUnbookable(now: number, appointmentTime: number): void {
  if (appointmentTime <= now || appointmentTime > monthsLater(now, 12))
    throw new AppError('demoTimeOutOfRange', { field: 'appointmentTime' });
}

/** One conditional update, so that a demo that the other side has just canceled, or moved from `shownTime`, stays so. */
export function changeDemo(
  { db, clock }: Workspace,
  id: number,
  change: Updateable<Tables['demos']>,
  shownTime?: number,
): Promise<DemoRow> {
  return db
    .updateTable('demos')
    .set(change)
    .where('id', '=', id)
    .where(statusAt(clock.now()), 'in', OPEN_DEMO)
    .$if(shownTime !== undefined, (update) => update.where('appointment_at', '=', shownTime ?? 0))
    .returningAll()
    .executeTakeFirstOrThrow(() => new AppError(shownTime === undefined ? 'demoClosed' : 'changedMeanwhile'));
}

/** The demo's state, with its time as the customer's clock shows it. */
export function newsOf(demo: DemoRow): Notification {
  const { title, content } = TEXTS.leads.notices.demo[demo.status];
  const { en, zh } = fill(content, { time: momentIn(demo.appointment_at, demo.time_zone) });
  const lines = (first: string): string => [first, demo.meeting_url, demo.remarks].filter(Boolean).join('\n');
  return { title, content: both(lines(en), lines(zh)), link: demoPath(demo.reference) };
}
