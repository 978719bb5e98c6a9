import { sql, type Selectable, type Updateable } from 'kysely';
import { AppError } from '../../../contract/catalogue.ts';
import type { Translated } from '../../../contract/core/messages.ts';
import { both } from '../../../contract/platform/kit/index.ts';
import { DEMO_MINUTES, demoPath, momentIn, OPEN_DEMO, type DemoStatus } from '../../../contract/content/leads/index.ts';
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

const WORDING: Record<DemoStatus, (time: string) => [title: Translated, content: Translated]> = {
  toBeConfirmed: (time) => [
    both('We have your request for a demo', '已收到您的演示预约'),
    both(`You asked for ${time}. We will confirm it soon.`, `您预约的时间为 ${time}，我们会尽快确认。`),
  ],
  confirmed: (time) => [
    both('Your demo is confirmed', '您的演示已确认'),
    both(`It starts at ${time}.`, `演示将于 ${time} 开始。`),
  ],
  undetermined: (time) => [
    both('Your demo needs another time', '您的演示需要另选时间'),
    both(`We cannot confirm ${time}. Please choose another time.`, `我们无法确认 ${time}，请另选时间。`),
  ],
  canceled: (time) => [
    both('Your demo is canceled', '您的演示已取消'),
    both(`It was planned for ${time}.`, `原定时间为 ${time}。`),
  ],
  ended: (time) => [both('Your demo has ended', '您的演示已结束'), both(`It was at ${time}.`, `演示时间为 ${time}。`)],
};

/** The demo's state, with its time as the customer's clock shows it. */
export function newsOf(demo: DemoRow): Notification {
  const [title, content] = WORDING[demo.status](momentIn(demo.appointment_at, demo.time_zone));
  const lines = (first: string): string => [first, demo.meeting_url, demo.remarks].filter(Boolean).join('\n');
  return { title, content: both(lines(content.en), lines(content.zh)), link: demoPath(demo.reference) };
}
