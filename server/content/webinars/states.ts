import { sql, type Selectable } from 'kysely';
import { AppError } from '../../../contract/catalogue.ts';
import type { WebinarState } from '../../../contract/content/webinars/index.ts';
import { MINUTE } from '../../../engine/runtime/clock.ts';
import type { Db, Tables } from '../../db/index.ts';
import type { Priced } from '../../shop/products/index.ts';

export type Webinar = Selectable<Tables['webinars']> & { video_id: string | null };

export const webinarsIn = (db: Db) =>
  db
    .selectFrom('webinars')
    .selectAll('webinars')
    .select((row) =>
      row
        .selectFrom('webinar_files')
        .select('webinar_files.id')
        .whereRef('webinar_id', '=', 'webinars.id')
        .where('kind', '=', 'video')
        .limit(1)
        .as('video_id'),
    );

export const endOf = ({ meeting_time, minutes }: Webinar): number => meeting_time + minutes * MINUTE;

/** The clock alone moves a webinar from one state to the next. */
export function stateOf(webinar: Webinar, now: number): WebinarState {
  if (now < webinar.meeting_time) return 'upcoming';
  return now < endOf(webinar) ? 'live' : 'replay';
}

export const END = sql<number>`(meeting_time + minutes * ${sql.lit(MINUTE)})`;

export const stateSql = (now: number) =>
  sql<WebinarState>`(case when meeting_time > ${sql.lit(now)} then 'upcoming' when ${END} > ${sql.lit(now)} then 'live' else 'replay' end)`;

export function pricesNow(webinar: Webinar, now: number): Priced {
  const { price, unlock_price, member_price } = webinar;
  return { price: stateOf(webinar, now) === 'replay' ? (unlock_price ?? price) : price, member_price };
}

/** Nobody pays for a past webinar that has nothing to play. */
export function saleFault(webinar: Webinar, now: number): AppError | undefined {
  if (webinar.status !== 'onSale') return new AppError('productOffShelf');
  return stateOf(webinar, now) === 'replay' && webinar.video_id === null ? new AppError('replayNotReady') : undefined;
}
