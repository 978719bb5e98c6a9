import { randomUUID } from 'node:crypto';
import type { Updateable } from 'kysely';
import { AppError } from '../../../contract/catalogue.ts';
import type { Translated } from '../../../contract/core/messages.ts';
import { both, permissionOf } from '../../../contract/platform/kit/index.ts';
import {
  demoPath,
  demoResource,
  momentIn,
  OPEN_DEMO,
  type Demo,
  type demoCalls,
} from '../../../contract/content/leads/index.ts';
import { TEXTS } from '../../../contract/texts/index.ts';
import { CALENDAR_TYPE, calendarFile } from '../../calendar.ts';
import { inTransaction, readPage, type Tables } from '../../db/index.ts';
import { attachment, type AnyFeature, type Feature } from '../../http/index.ts';
import type { Workspace } from '../../workspace.ts';
import { serveResource, tableSource, type Change } from '../../platform/kit/index.ts';
import { notifyStaff } from '../../platform/messages/index.ts';
import { changeDemo, DEMO_MS, newsOf, refuseUnbookable, statusAt, type DemoRow } from './demo-states.ts';
import { addressOf, type Providers } from '../../providers/index.ts';
import { refuseUnknownZone, senderColumns, spendForm, tellSender } from './senders.ts';

const CALENDAR_TITLE = TEXTS.leads.calendarTitle;
const ASKED = TEXTS.leads.notices.demoAsked;
const WITHDRAWN = TEXTS.leads.notices.demoWithdrawn;

const demoOf = (row: DemoRow, status = row.status): Demo => ({
  reference: row.reference,
  appointmentTime: row.appointment_at,
  timeZone: row.time_zone,
  status,
  companyName: row.company_name,
  designation: row.designation,
  description: row.description,
  meetingUrl: row.meeting_url,
  remarks: row.remarks,
});

function customerHandlers(workspace: Workspace, providers: Providers): Feature<typeof demoCalls>['handlers'] {
  const { db, clock, events } = workspace;
  const demos = () => db.selectFrom('demos').selectAll().select(statusAt(clock.now()).as('current'));
  const find = (reference: string) =>
    demos()
      .where('reference', '=', reference)
      .executeTakeFirstOrThrow(() => new AppError('notFound'));

  const announced = (title: Translated, write: (within: Workspace) => Promise<DemoRow>): Promise<Demo> =>
    inTransaction(db, async (transaction) => {
      const within = { ...workspace, db: transaction };
      const demo = await write(within);
      const summary = `${demo.company_name} · ${momentIn(demo.appointment_at, demo.time_zone)}`;
      await tellSender(within, providers, demo, newsOf(demo));
      await notifyStaff(within, permissionOf(demoResource, 'edit'), {
        title,
        content: both(summary, summary),
        link: `/admin/demo?status=${demo.status}`,
      });
      await events.publish('office', { db: transaction });
      return demoOf(demo);
    });

  return {
    async bookDemo({ appointmentTime, timeZone, designation, description, ...contact }, context) {
      refuseUnknownZone(timeZone);
      refuseUnbookable(clock.now(), appointmentTime);
      await spendForm(workspace, context, contact.email);
      return announced(ASKED, (within) =>
        within.db
          .insertInto('demos')
          .values({
            ...senderColumns(workspace, contact, context),
            reference: randomUUID(),
            appointment_at: appointmentTime,
            time_zone: timeZone,
            designation,
            description,
            status: 'toBeConfirmed',
          })
          .returningAll()
          .executeTakeFirstOrThrow(),
      );
    },
    async moveDemo({ reference, appointmentTime, timeZone }, context) {
      const { id, email } = await find(reference);
      refuseUnknownZone(timeZone);
      refuseUnbookable(clock.now(), appointmentTime);
      await spendForm(workspace, context, email);
      const moved = { appointment_at: appointmentTime, time_zone: timeZone, meeting_url: null, remarks: null };
      return announced(ASKED, (within) => changeDemo(within, id, { ...moved, status: 'toBeConfirmed' }));
    },
    async cancelDemo({ reference }) {
      const { id } = await find(reference);
      const canceled = { status: 'canceled', meeting_url: null, remarks: null } as const;
      return announced(WITHDRAWN, (within) => changeDemo(within, id, canceled));
    },
    async bookedDemo({ reference }) {
      const row = await find(reference);
      return demoOf(row, row.current);
    },
    async myDemos(page, { caller }) {
      const own = demos().where('user_id', '=', caller.userId).orderBy('appointment_at', 'desc').orderBy('id');
      const { total, rows } = await readPage(db, own, page);
      return { total, rows: rows.map((row) => demoOf(row, row.current)) };
    },
    async demoCalendar({ reference }, { reply }) {
      const demo = await find(reference);
      if (demo.status !== 'confirmed') throw new AppError('demoNotConfirmed');
      void reply.type(CALENDAR_TYPE).header('content-disposition', attachment('demo.ics'));
      return calendarFile({
        uid: `demo-${demo.id}-${demo.created_at}@portolan`,
        title: CALENDAR_TITLE[demo.locale],
        description: demo.description,
        start: demo.appointment_at,
        end: demo.appointment_at + DEMO_MS,
        url: demo.meeting_url ?? addressOf(providers, demo.locale, demoPath(reference)),
      });
    },
  };
}

function officeHandlers(workspace: Workspace, providers: Providers): AnyFeature['handlers'] {
  const { rows } = tableSource(demoResource, 'demos', { except: ['appointmentTime', 'status'] });
  const decide = (id: number, { shown }: Change, change: Updateable<Tables['demos']>): Promise<void> =>
    inTransaction(workspace.db, async (db) => {
      const demo = await changeDemo(
        { ...workspace, db },
        id,
        { meeting_url: null, remarks: null, ...change },
        Number(shown?.appointmentTime),
      );
      await tellSender({ ...workspace, db }, providers, demo, newsOf(demo));
    });
  return serveResource(workspace, demoResource, {
    rows: (db) => rows(db).select(['appointment_at as appointmentTime', statusAt(workspace.clock.now()).as('status')]),
    complete(_db, listed) {
      for (const row of listed) row.theirTime = momentIn(Number(row.appointmentTime), row.timeZone as string);
    },
    async remove(id, { db, now }) {
      const demo = await db.deleteFrom('demos').where('id', '=', id).returningAll().executeTakeFirstOrThrow();
      const isOver = demo.status === 'confirmed' && demo.appointment_at + DEMO_MS <= now;
      if (isOver || !OPEN_DEMO.includes(demo.status)) return;
      const news = newsOf({ ...demo, status: 'canceled', meeting_url: null, remarks: null });
      await tellSender({ ...workspace, db }, providers, demo, { ...news, link: '/schedule' });
    },
    actions: {
      confirm(id, { appointmentTime, meetingUrl = null, remarks = null }, change) {
        // A demo that is under way can still get its link.
        refuseUnbookable(change.now - DEMO_MS, appointmentTime);
        return decide(id, change, {
          status: 'confirmed',
          appointment_at: appointmentTime,
          meeting_url: meetingUrl,
          remarks,
        });
      },
      postpone: (id, { remarks = null }, change) => decide(id, change, { status: 'undetermined', remarks }),
      cancel: (id, { remarks = null }, change) => decide(id, change, { status: 'canceled', remarks }),
      async end(id, _values, { shown }) {
        await changeDemo(workspace, id, { status: 'ended' }, Number(shown?.appointmentTime));
      },
    },
  });
}

export function demoHandlers(workspace: Workspace, providers: Providers): AnyFeature['handlers'] {
  return { ...customerHandlers(workspace, providers), ...officeHandlers(workspace, providers) };
}
