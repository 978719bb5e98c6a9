import { isDeepStrictEqual } from 'node:util';
import type { Updateable } from 'kysely';
import { AppError } from '../../../contract/catalogue.ts';
import { both, permissionOf } from '../../../contract/platform/kit/index.ts';
import { newsResource, type NewsStatus, type Writing } from '../../../contract/content/news/index.ts';
import { fill, TEXTS } from '../../../contract/texts/index.ts';
import { numbersIn, type Db, type Tables } from '../../db/index.ts';
import type { Workspace } from '../../workspace.ts';
import { notify, staffWith } from '../../platform/messages/index.ts';
import { guardPictures, linkPictures } from './pictures.ts';
import { either, type ArticleRow } from './reading.ts';
import { columnsOf, linkProducts, refuseIncomplete, writingOf } from './writing.ts';

// An article's own columns hold what readers get once it is published. From then on, a change waits beside them.
// Every step here is given a workspace whose `db` is a transaction.

type Columns = Updateable<Tables['articles']>;

const NO_CHANGE_WAITS = { next_writing: null, next_status: null };

export const statusOf = (row: ArticleRow): NewsStatus => row.next_status ?? row.status;
const standing = (row: ArticleRow, status: 'draft' | 'pendingQc'): Columns =>
  row.status === 'published' ? { next_status: status } : { status };
const reviewers = (db: Db): Promise<number[]> => staffWith(db, permissionOf(newsResource, 'publish'));

/** Only if the article still has the text and the state in which it was read. */
export function rewrite(db: Db, row: ArticleRow, columns: Columns): Promise<ArticleRow> {
  const { id, revision, status, next_status } = row;
  return db
    .updateTable('articles')
    .set(columns)
    .where((article) => article.and({ id, revision, status, next_status }))
    .returningAll()
    .executeTakeFirstOrThrow(() => new AppError('changedMeanwhile'));
}

async function link(db: Db, id: number, writing: Writing): Promise<void> {
  await linkProducts(db, id, writing.productIds);
  await linkPictures(db, id, writing);
}

/** Those who did not write it. If every reviewer did, those who did not write last. */
async function whoMayPass(db: Db, row: ArticleRow): Promise<number[]> {
  const [all, writers] = [await reviewers(db), numbersIn(row.writers)];
  const choices = [all.filter((id) => !writers.includes(id)), all.filter((id) => id !== writers.at(-1))];
  return choices.find((ids) => ids.length > 0) ?? all;
}

async function askForReview(workspace: Workspace, row: ArticleRow, writing: Writing, askedBy: number): Promise<void> {
  for (const userId of (await whoMayPass(workspace.db, row)).filter((id) => id !== askedBy))
    await notify(workspace, userId, {
      title: TEXTS.news.notices.awaitsReview,
      content: either(writing.titleEn, writing.titleZh),
      link: `/admin/news/write/${row.id}`,
    });
}

export async function create({ db, clock }: Workspace, writing: Writing, userId: number): Promise<ArticleRow> {
  const row = await db
    .insertInto('articles')
    .values({ ...columnsOf(writing, clock.now()), status: 'draft', writers: JSON.stringify([userId]) })
    .returningAll()
    .executeTakeFirstOrThrow();
  await guardPictures(db, writing);
  await link(db, row.id, writing);
  return row;
}

export async function save(
  workspace: Workspace,
  row: ArticleRow,
  writing: Writing,
  userId: number,
): Promise<ArticleRow> {
  const { db, clock } = workspace;
  if (isDeepStrictEqual(writing, await writingOf(db, row))) return row;
  if (statusOf(row) !== 'draft') refuseIncomplete(writing);
  await guardPictures(db, writing);
  const writers = JSON.stringify([...numbersIn(row.writers).filter((id) => id !== userId), userId]);
  const noted = { writers, revision: row.revision + 1, update_time: clock.now() };
  if (row.status !== 'published') {
    await link(db, row.id, writing);
    return rewrite(db, row, { ...columnsOf(writing, clock.now()), ...noted });
  }
  const waiting = { next_writing: JSON.stringify(writing), next_status: row.next_status ?? 'pendingQc' };
  const saved = await rewrite(db, row, { ...waiting, ...noted });
  if (row.next_status === null) await askForReview(workspace, saved, writing, userId);
  return saved;
}

export async function submit(workspace: Workspace, row: ArticleRow, userId: number): Promise<void> {
  const writing = await writingOf(workspace.db, row);
  refuseIncomplete(writing);
  await rewrite(workspace.db, row, { ...standing(row, 'pendingQc'), remarks: null });
  await askForReview(workspace, row, writing, userId);
}

/** Moves the version that staff work on into the article's own columns. */
async function adopt({ db, clock }: Workspace, row: ArticleRow, writing: Writing, columns: Columns): Promise<void> {
  await rewrite(db, row, { ...columnsOf(writing, clock.now()), ...NO_CHANGE_WAITS, remarks: null, ...columns });
  await link(db, row.id, writing);
}

export async function publish(workspace: Workspace, row: ArticleRow, userId: number): Promise<void> {
  const { db, clock } = workspace;
  if (!(await whoMayPass(db, row)).includes(userId)) throw new AppError('ownArticle');
  const writing = await writingOf(db, row);
  refuseIncomplete(writing);
  const release_time = writing.releaseTime ?? Math.min(row.release_time ?? Infinity, clock.now());
  await adopt(workspace, row, writing, { status: 'published', release_time, writers: '[]' });
}

export async function reject(workspace: Workspace, row: ArticleRow, userId: number, remarks: string): Promise<void> {
  const { titleEn, titleZh } = await writingOf(workspace.db, row);
  const { en, zh } = either(titleEn, titleZh);
  await rewrite(workspace.db, row, { ...standing(row, 'draft'), remarks });
  for (const writer of numbersIn(row.writers).filter((id) => id !== userId))
    await notify(workspace, writer, {
      title: fill(TEXTS.news.notices.sentBack, { title: both(en, zh) }),
      content: both(remarks, remarks),
      link: `/admin/news/write/${row.id}`,
    });
}

export async function withdraw(workspace: Workspace, row: ArticleRow): Promise<void> {
  await adopt(workspace, row, await writingOf(workspace.db, row), { status: 'draft' });
}

export async function discard({ db }: Workspace, row: ArticleRow): Promise<void> {
  await rewrite(db, row, { ...NO_CHANGE_WAITS, remarks: null, writers: '[]', revision: row.revision + 1 });
}

/** The label is part of the writing, so an editor that was open before must not save the old one back. */
export async function relabel({ db }: Workspace, row: ArticleRow, labelId: number | null): Promise<void> {
  const next_writing = row.next_writing && JSON.stringify({ ...(await writingOf(db, row)), labelId });
  await rewrite(db, row, { label_id: labelId, next_writing, revision: row.revision + 1 });
}
