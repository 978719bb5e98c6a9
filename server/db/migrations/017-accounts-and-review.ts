import { sql } from 'kysely';
import type { Connection } from '../dialects.ts';
import { createWordIndex, indexedWords } from '../word-index.ts';
import { belongsTo, required, startsAtZero } from './columns.ts';
import { inBoth } from './tables.ts';

async function wordedAudit({ db }: Connection): Promise<void> {
  for (const name of inBoth('action', 'target', 'details', 'result'))
    await db.schema.alterTable('audit_log').addColumn(name, 'text').execute();
  // The rows that older entries were for have changed since, so those keep the words that they had.
  await sql`update audit_log set action_en = operation, action_zh = operation, details_en = input, details_zh = input,
    result_en = case when outcome = 'ok' then 'Done' else 'Refused: ' || outcome end,
    result_zh = case when outcome = 'ok' then '已完成' else '已拒绝：' || outcome end`.execute(db);
}

/** Nothing tells which numbers were proved, so none counts as proved. */
async function provedPhones({ db }: Connection): Promise<void> {
  await db.schema.alterTable('users').addColumn('phone_verified', 'integer', startsAtZero).execute();
  await db.schema.dropIndex('users_by_phone').execute();
  await sql`create unique index users_by_proved_phone on users (phone) where phone_verified = 1`.execute(db);
}

async function reviewedArticles({ db }: Connection): Promise<void> {
  const { schema } = db;
  const articles = schema.alterTable('articles');
  const steps = [
    ...['next_writing', 'next_status', 'words_head', 'words_whole'].map((name) => articles.addColumn(name, 'text')),
    articles.addColumn('writers', 'text', (column) => column.notNull().defaultTo('[]')),
    // It has all that a search filters by, so that no article's texts are read for that.
    schema.dropIndex('articles_by_release'),
    schema
      .createIndex('articles_by_release')
      .on('articles')
      .columns(['status', 'release_time', 'id', 'level', 'topic_id', 'industry_id']),
    schema.alterTable('pictures').addColumn('in_article', 'integer', startsAtZero),
    schema
      .createTable('article_pictures')
      .addColumn('article_id', 'bigint', belongsTo('articles.id'))
      .addColumn('picture_id', 'text', required)
      .addPrimaryKeyConstraint('article_pictures_key', ['picture_id', 'article_id']),
    schema.createIndex('pictures_by_article').on('article_pictures').column('article_id'),
  ];
  for (const step of steps) await step.execute();

  for (const { id } of await db.selectFrom('articles').select('id').execute()) {
    const row = await db.selectFrom('articles').selectAll().where('id', '=', id).executeTakeFirstOrThrow();
    const head = [row.search_title, row.search_summary];
    const words = { words_head: indexedWords(...head), words_whole: indexedWords(...head, row.search_body) };
    await db.updateTable('articles').set(words).where('id', '=', id).execute();
    const pictures = (row.content_en + row.content_zh).match(/(?<="src":"\/api\/file\/picture\/)[\da-f-]{36}/g);
    for (const picture_id of new Set(pictures))
      await db.insertInto('article_pictures').values({ article_id: id, picture_id }).execute();
  }
  await sql`update pictures set in_article = 1 where id in (select picture_id from article_pictures)`.execute(db);
  await createWordIndex(db);
}

export async function accountsAndReview(connection: Connection): Promise<void> {
  const { schema } = connection.db;
  await wordedAudit(connection);
  await provedPhones(connection);
  await reviewedArticles(connection);
  await schema
    .alterTable('activity_entries')
    .addColumn('time_zone', 'text', (column) => column.notNull().defaultTo('UTC'))
    .execute();
  await schema
    .alterTable('shop_settings')
    .addColumn('trial_records', 'bigint', (column) => column.notNull().defaultTo(100))
    .execute();
}
