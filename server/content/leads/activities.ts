import { sql, type Selectable } from 'kysely';
import { AppError } from '../../../contract/catalogue.ts';
import { both, pictureUrl } from '../../../contract/platform/kit/index.ts';
import { momentIn, type Activity, type activityCalls } from '../../../contract/content/leads/index.ts';
import { fill, TEXTS } from '../../../contract/texts/index.ts';
import { CALENDAR_TYPE, calendarFile } from '../../calendar.ts';
import { inTransaction, type Db, type Tables } from '../../db/index.ts';
import { attachment, type Feature } from '../../http/index.ts';
import type { Workspace } from '../../workspace.ts';
import { accountReachedAt, mailbox } from '../../accounts/auth/index.ts';
import { addressOf, type Providers } from '../../providers/index.ts';
import { refuseUnknownZone, senderColumns, spendForm, tellSender } from './senders.ts';

const PAST_SHOWN = 6;

type Counted = Selectable<Tables['activities']> & { taken: number; own: number };

const entries = sql`select count(*) from activity_entries where activity_id = activities.id`;
export const taken = sql<number>`(${entries})`;

export const counted = (db: Db, userId = 0) =>
  db
    .selectFrom('activities')
    .selectAll()
    .select([taken.as('taken'), sql<number>`(${entries} and user_id = ${userId})`.as('own')]);

const findPublished = (db: Db, aid: number, userId?: number): Promise<Counted> =>
  counted(db, userId)
    .where((row) => row.and({ id: aid, published: 1 }))
    .executeTakeFirstOrThrow(() => new AppError('notFound'));

function stateOf(row: Counted, now: number): Activity['state'] {
  if (row.end_time <= now) return 'over';
  if (row.deadline <= now) return 'closed';
  return row.taken < (row.capacity ?? Infinity) ? 'open' : 'full';
}

function activityOf(row: Counted, now: number): Activity {
  return {
    aid: row.id,
    title: both(row.title_en, row.title_zh),
    place: both(row.place_en, row.place_zh),
    description: both(row.description_en, row.description_zh),
    picture: pictureUrl(row.picture_id),
    startTime: row.start_time,
    endTime: row.end_time,
    deadline: row.deadline,
    placesLeft: row.capacity === null ? null : Math.max(0, row.capacity - row.taken),
    state: stateOf(row, now),
    registered: row.own > 0,
  };
}

export function activityGuestHandlers(
  workspace: Workspace,
  providers: Providers,
): Feature<typeof activityCalls>['handlers'] {
  const { db, clock, events } = workspace;
  return {
    async activities(_input, { visitor }) {
      const now = clock.now();
      const published = counted(db, visitor?.userId).where('published', '=', 1);
      const coming = await published.where('end_time', '>', now).orderBy('start_time').execute();
      const past = await published.where('end_time', '<=', now).orderBy('end_time', 'desc').limit(PAST_SHOWN).execute();
      return [...coming, ...past].map((row) => activityOf(row, now));
    },
    activityDetails: async ({ aid }, { visitor }) =>
      activityOf(await findPublished(db, aid, visitor?.userId), clock.now()),
    async activityCalendar({ aid, locale = 'en' }, { reply }) {
      const { title, place, description, startTime, endTime } = activityOf(await findPublished(db, aid), clock.now());
      const url = addressOf(providers, locale, `/activity-registration/${aid}`);
      void reply.type(CALENDAR_TYPE).header('content-disposition', attachment(`${title[locale]}.ics`));
      return calendarFile({
        uid: `activity-${aid}@${new URL(url).hostname}`,
        title: title[locale],
        description: `${place[locale]}\n\n${description[locale]}`,
        start: startTime,
        end: endTime,
        url,
      });
    },
    async enterActivity({ aid, designation, timeZone, ...contact }, context) {
      refuseUnknownZone(timeZone);
      await spendForm(workspace, context, contact.email);
      await inTransaction(db, async (transaction) => {
        // The write makes parallel registrations take turns, so that each counts the one before it.
        await sql`update activities set capacity = capacity where id = ${aid}`.execute(transaction);
        // Anyone can type an address. Whoever has proved it takes over the place that was entered under it.
        const holder = await accountReachedAt(transaction, mailbox(contact));
        if (holder && holder.id === context.visitor?.userId)
          await transaction
            .deleteFrom('activity_entries')
            .where((row) => row.and({ activity_id: aid, email: contact.email }))
            .where((row) => row.or([row('user_id', 'is', null), row('user_id', '!=', holder.id)]))
            .execute();
        const { state, registered, title, place, startTime } = activityOf(
          await findPublished(transaction, aid, context.visitor?.userId),
          clock.now(),
        );
        if (registered) throw new AppError('activityEntered');
        if (state !== 'open') throw new AppError(state === 'full' ? 'activityFull' : 'activityClosed');
        const entry = await transaction
          .insertInto('activity_entries')
          .values({ ...senderColumns(workspace, contact, context), activity_id: aid, designation, time_zone: timeZone })
          .onConflict((conflict) => conflict.doNothing())
          .returningAll()
          .executeTakeFirstOrThrow(() => new AppError('activityEntered', { field: 'email' }));
        const time = momentIn(startTime, timeZone);
        await tellSender({ ...workspace, db: transaction }, providers, entry, {
          title: fill(TEXTS.leads.notices.registered, { title }),
          content: both(`${time}\n${place.en}`, `${time}\n${place.zh}`),
          link: `/activity-registration/${aid}`,
        });
      });
      for (const topic of ['content', 'office'] as const) await events.publish(topic);
      return null;
    },
    async leaveActivity({ aid }, { caller }) {
      if ((await findPublished(db, aid)).start_time <= clock.now()) throw new AppError('activityBegun');
      await db
        .deleteFrom('activity_entries')
        .where((row) => row.and({ activity_id: aid, user_id: caller.userId }))
        .execute();
      for (const topic of ['content', 'office'] as const) await events.publish(topic);
      return null;
    },
  };
}
