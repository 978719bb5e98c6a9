import { sql } from 'kysely';
import { AppError, message } from '../../../contract/catalogue.ts';
import { permits, type ParsedInputOf } from '../../../contract/core/call.ts';
import { toHttpRequest } from '../../../contract/core/request.ts';
import { both, permissionOf } from '../../../contract/platform/kit/index.ts';
import type { Currency } from '../../../contract/core/money.ts';
import { webinarCalls, webinarResource, type WebinarCard } from '../../../contract/content/webinars/index.ts';
import { CALENDAR_TYPE, calendarFile } from '../../calendar.ts';
import { countOf, nameOf, readPage } from '../../db/index.ts';
import { attachment, type Caller, type Feature } from '../../http/index.ts';
import { addressOf, type Providers } from '../../providers/index.ts';
import type { Workspace } from '../../workspace.ts';
import { listingFor, withWords } from '../../shop/products/index.ts';
import { heldPasses } from '../../shop/purchases/index.ts';
import { END, endOf, pricesNow, saleFault, stateOf, stateSql, webinarsIn, type Webinar } from './states.ts';

type FileCalls = 'webinarFile' | 'uploadWebinarFile' | 'removeWebinarFile';
type Webinars = ReturnType<typeof webinarsIn>;

export const isStaff = (caller: Caller | undefined): boolean =>
  permits(caller?.permissions ?? [], permissionOf(webinarResource, 'query'));

export function webinarStorefront(
  workspace: Workspace,
  providers: Providers,
): Feature<Omit<typeof webinarCalls, FileCalls>>['handlers'] {
  const { db, clock } = workspace;
  const onSale = () => webinarsIn(db).where('status', '=', 'onSale');
  const heldBy = (caller: Caller | undefined) => heldPasses(db, 'webinar', caller?.userId, clock.now());

  async function visible(id: number, caller: Caller | undefined): Promise<Webinar> {
    const webinar = await webinarsIn(db).where('id', '=', id).executeTakeFirst();
    if (!webinar || (webinar.status === 'draft' && !isStaff(caller))) throw new AppError('notFound');
    return webinar;
  }

  async function cardMaker(caller: Caller | undefined, currency: Currency): Promise<(webinar: Webinar) => WebinarCard> {
    const [listed, held] = [await listingFor(workspace, caller?.userId, currency), await heldBy(caller)];
    const industries = new Map(
      (await db.selectFrom('industries').selectAll().execute()).map((row) => [row.id, nameOf(row)]),
    );
    const now = clock.now();
    return (webinar) => ({
      ...listed({ ...webinar, ...pricesNow(webinar, now) }),
      webinarId: webinar.id,
      title: nameOf(webinar),
      description: both(webinar.description_en, webinar.description_zh),
      speaker: both(webinar.speaker_en ?? webinar.speaker_zh ?? '', webinar.speaker_zh ?? webinar.speaker_en ?? ''),
      industry: industries.get(webinar.industry_id ?? 0) ?? null,
      meetingTime: webinar.meeting_time,
      endTime: endOf(webinar),
      state: stateOf(webinar, now),
      held: held.has(webinar.id),
    });
  }

  async function list(among: Webinars, input: ParsedInputOf<typeof webinarCalls.webinars>, caller: Caller | undefined) {
    const { keyword, state, industryId, currencyCode, ...page } = input;
    const now = clock.now();
    const found = withWords(among, keyword)
      .$if(state !== undefined, (query) => query.where(stateSql(now), '=', state ?? 'live'))
      .$if(industryId !== undefined, (query) => query.where('industry_id', '=', industryId ?? 0))
      .orderBy('position', (item) => item.asc().nullsLast())
      .orderBy(sql`case when ${END} > ${sql.lit(now)} then meeting_time end`, (item) => item.asc().nullsLast())
      .orderBy('meeting_time', 'desc')
      .orderBy('id');
    const { total, rows } = await readPage(db, found, page);
    return { total, rows: rows.map(await cardMaker(caller, currencyCode)) };
  }

  return {
    webinars: (input, { visitor }) => list(onSale(), input, visitor),
    myWebinars: async (input, { caller }) =>
      list(webinarsIn(db).where('id', 'in', [0, ...(await heldBy(caller)).keys()]), input, caller),
    async webinarDashboard() {
      const count = (state: WebinarCard['state']) => countOf(db, onSale().where(stateSql(clock.now()), '=', state));
      const industries = await db
        .selectFrom('industries')
        .selectAll()
        .where('id', 'in', onSale().clearSelect().select('industry_id'))
        .orderBy('position')
        .execute();
      return {
        counts: { upcoming: await count('upcoming'), live: await count('live'), replay: await count('replay') },
        industries: industries.map((row) => ({ id: row.id, name: nameOf(row) })),
      };
    },
    async webinarDetails({ webinarId, currencyCode }, { visitor }) {
      const webinar = await visible(webinarId, visitor);
      const card = (await cardMaker(visitor, currencyCode))(webinar);
      const unlocked = card.held || isStaff(visitor);
      const stored = await db
        .selectFrom('webinar_files')
        .selectAll()
        .where('webinar_id', '=', webinarId)
        .orderBy('name')
        .execute();
      const files = stored.map((file) => ({
        ...file,
        url: toHttpRequest(webinarCalls.webinarFile, { id: file.id }).url,
      }));
      const fault = saleFault(webinar, clock.now());
      return {
        ...card,
        unlocked,
        joinUrl: unlocked && card.state !== 'replay' ? webinar.join_url : null,
        video: files.find(({ kind }) => kind === 'video') ?? null,
        attachments: files.filter(({ kind }) => kind === 'attachment'),
        fault: fault ? message(fault.code) : null,
      };
    },
    webinarUnlockPrice: async ({ webinarId, currencyCode }, { visitor }) =>
      (await cardMaker(visitor, currencyCode))(await visible(webinarId, visitor)),
    async webinarCalendar({ webinarId, locale }, { visitor, reply }) {
      const webinar = await visible(webinarId, visitor);
      const title = nameOf(webinar)[locale];
      void reply.type(CALENDAR_TYPE).header('content-disposition', attachment(`${title}.ics`));
      return calendarFile({
        uid: `webinar-${webinarId}@${new URL(providers.publicUrl()).hostname}`,
        title,
        description: webinar[`description_${locale}`],
        start: webinar.meeting_time,
        end: endOf(webinar),
        // People forward these files, so they name the page, and never the meeting's own address.
        url: addressOf(providers, locale, `/webinar/webinar-detail/${webinarId}`),
      });
    },
  };
}
