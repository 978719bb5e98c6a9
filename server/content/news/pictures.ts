import { permits } from '../../../contract/core/call.ts';
import { permissionOf } from '../../../contract/platform/kit/index.ts';
import { newsResource, picturesIn, type Writing } from '../../../contract/content/news/index.ts';
import { inBatches, type Db } from '../../db/index.ts';
import type { Caller } from '../../http/index.ts';
import type { Workspace } from '../../workspace.ts';
import { audienceOf, released } from './reading.ts';

const idsIn = ({ contentEn, contentZh }: Writing): string[][] =>
  inBatches([...new Set([contentEn, contentZh].flatMap(picturesIn))]);

/** For good, so that a picture does not become public when it leaves the text, or the article is deleted. */
export async function guardPictures(db: Db, writing: Writing): Promise<void> {
  for (const ids of idsIn(writing))
    await db.updateTable('pictures').set({ in_article: 1 }).where('id', 'in', ids).execute();
}

export async function linkPictures(db: Db, article_id: number, writing: Writing): Promise<void> {
  await db.deleteFrom('article_pictures').where('article_id', '=', article_id).execute();
  for (const ids of idsIn(writing))
    await db
      .insertInto('article_pictures')
      .values(ids.map((picture_id) => ({ article_id, picture_id })))
      .execute();
}

/** A picture in a text is for those who may read that text. A cover is shown with the title, to anyone. */
export async function mayViewArticlePicture(
  workspace: Workspace,
  caller: Caller | undefined,
  id: string,
): Promise<boolean> {
  const mayWorkOn = (verb: string): boolean => permits(caller?.permissions ?? [], permissionOf(newsResource, verb));
  if (mayWorkOn('query') || mayWorkOn('edit')) return true;
  const { levels } = await audienceOf(workspace, caller);
  const users = released(workspace)
    .select(['level', 'picture_id'])
    .where('id', 'in', workspace.db.selectFrom('article_pictures').select('article_id').where('picture_id', '=', id));
  return (await users.execute()).some(({ level, picture_id }) => levels.includes(level) || picture_id === id);
}
