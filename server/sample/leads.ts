import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { DemoStatus } from '../../contract/content/leads/index.ts';
import { DAY, HOUR } from '../../engine/runtime/clock.ts';
import { generateShipments } from '../../engine/sample/index.ts';
import { normalizeName } from '../../engine/store/index.ts';
import { userIdOf } from '../accounts/auth/index.ts';
import { fromJson, type Db } from '../db/index.ts';
import { createCover } from './covers.ts';
import { createBoard, createMonthlyReview } from './leads-boards.ts';
import { ACTIVITIES, DATA_REQUESTS, DEMOS, GUESTS, HELP_TOPICS } from './leads-texts.ts';

/** Goods and reporters of which the sample's buyer holds the exports. */
const CONTACTED_MARKETS = ['090111 BR', '380893 CN', '850760 CN'];
const SCANNED_SHIPMENTS = 20_000;
const CONTACTS_A_SIDE = 3;
const FIRST_COVER = 31;

const guest = (index: number) => {
  const [full_name, company_name, locale] = GUESTS[index % GUESTS.length] ?? GUESTS[0];
  return { full_name, company_name, locale, email: `guest${index + 1}@sample.example` };
};

/** An hour of the day in UTC, some days from now. */
const at = (now: number, days: number, hour: number): number => now - (now % DAY) + days * DAY + hour * HOUR;

async function createDemos(db: Db, now: number, buyerId: number): Promise<void> {
  const buyer = { ...guest(0), user_id: buyerId, full_name: 'buyer (fictional)', email: 'buyer@sample.example' };
  const meetingOf = (status: DemoStatus) => (status === 'confirmed' ? 'https://meet.sample.example/demo' : null);
  const rows = DEMOS.map(({ days, hour, isBuyers, ...demo }, index) => ({
    ...(isBuyers ? buyer : guest(index)),
    ...demo,
    reference: randomUUID(),
    appointment_at: at(now, days, hour),
    meeting_url: meetingOf(demo.status),
    created_at: Math.min(now - DAY, at(now, days - 5, hour)),
  }));
  await db.insertInto('demos').values(rows).execute();
}

async function createActivities(db: Db, now: number): Promise<void> {
  for (const [index, { days, hour, hours, entries, ...activity }] of ACTIVITIES.entries()) {
    const start_time = at(now, days, hour);
    const times = { start_time, end_time: start_time + hours * HOUR, deadline: start_time - 2 * DAY };
    const { id } = await db
      .insertInto('activities')
      .values({ ...activity, ...times, published: 1, picture_id: await createCover(db, FIRST_COVER + index) })
      .returning('id')
      .executeTakeFirstOrThrow();
    const created_at = Math.min(now, times.deadline) - DAY;
    await db
      .insertInto('activity_entries')
      .values(Array.from({ length: entries }, (_, number) => ({ ...guest(number), activity_id: id, created_at })))
      .execute();
  }
}

/** The busiest buyers and sellers of those markets, found by generating the first shipments again. */
async function busiestCompanies(db: Db): Promise<string[]> {
  const { value } = await db
    .selectFrom('settings')
    .select('value')
    .where('name', '=', 'sample')
    .executeTakeFirstOrThrow();
  const { rows, seed } = fromJson(z.object({ rows: z.number(), seed: z.number() }), value);
  const shipments = [...generateShipments(rows, seed).take(SCANNED_SHIPMENTS)];
  return CONTACTED_MARKETS.flatMap((market) => {
    const own = shipments.filter(({ hs, reporter }) => `${String(hs)} ${String(reporter)}` === market);
    return (['importer', 'exporter'] as const).flatMap((side) =>
      [...Map.groupBy(own, (shipment) => shipment[side])]
        .sort(([, a], [, b]) => b.length - a.length)
        .flatMap(([name]) => (typeof name === 'string' ? [name] : []))
        .slice(0, CONTACTS_A_SIDE),
    );
  });
}

async function createContactsAndFavourites(db: Db, created_at: number, user_id: number): Promise<void> {
  const companies = await busiestCompanies(db);
  for (const [index, company] of companies.entries()) {
    const contact = { contact_name: guest(index).full_name, email: `contact${index + 1}@sample.example` };
    await db
      .insertInto('company_contacts')
      .values({
        company,
        company_key: normalizeName(company),
        ...contact,
        phone: `+120255501${20 + index}`,
        created_at,
      })
      .execute();
  }
  const products = await db.selectFrom('products').selectAll().where('hot', '=', 1).orderBy('id').limit(3).execute();
  const favourites = [
    ...products.map(({ id, name_en }) => ({ kind: 'product' as const, target: String(id), name: name_en })),
    ...companies.slice(0, 2).map((name) => ({ kind: 'company' as const, target: normalizeName(name), name })),
  ];
  await db
    .insertInto('favourites')
    .values(favourites.map((favourite) => ({ ...favourite, user_id, created_at })))
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  const articles = db.selectFrom('articles').select('id').where('status', '=', 'published').orderBy('id').limit(3);
  await db
    .insertInto('article_marks')
    .values(
      (await articles.execute()).map(({ id }) => ({ article_id: id, user_id, mark: 'favourite' as const, created_at })),
    )
    .execute();
}

/** The sample's demos, activities, requests, help, contacts, favourites and boards. Its people and content are there already. */
export async function createLeads(db: Db, now: number): Promise<void> {
  const buyerId = await userIdOf(db, 'buyer');
  await createDemos(db, now, buyerId);
  await createActivities(db, now);
  await createContactsAndFavourites(db, now, buyerId);
  for (const userId of [buyerId, await userIdOf(db, 'admin')]) await createBoard(db, now, userId);
  await createMonthlyReview(db, now, await userIdOf(db, 'owner'));
  await db
    .insertInto('help_topics')
    .values(HELP_TOPICS.map((topic, index) => ({ ...topic, position: index + 1 })))
    .execute();
  await db
    .insertInto('data_requests')
    .values(DATA_REQUESTS.map((asked, index) => ({ ...guest(index), ...asked, created_at: now - (index + 1) * DAY })))
    .execute();
  await db
    .insertInto('customer_notes')
    .values({
      user_id: buyerId,
      stage: 'negotiating',
      owner_id: await userIdOf(db, 'sales'),
      follow_up_at: at(now, 4, 9),
      notes: "Holds Brazil's coffee, and asks what Vietnam would add to the price. (Fictional.)",
    })
    .execute();
  const paths = ['/home', '/eShop', '/eShop/detail', '/news', '/my-database/trader', '/schedule'];
  await db
    .insertInto('page_visits')
    .values(
      paths.map((path, index) => ({
        path,
        user_id: index < 2 ? null : buyerId,
        locale: guest(index).locale,
        created_at: now - (paths.length - index) * HOUR,
      })),
    )
    .execute();
}
