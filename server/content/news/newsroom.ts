import { sql } from 'kysely';
import { AppError } from '../../../contract/catalogue.ts';
import type { Labels } from '../../../contract/platform/kit/index.ts';
import {
  newsLabelResource,
  newsResource,
  newsTopicResource,
  type newsroomCalls,
  type Writing,
} from '../../../contract/content/news/index.ts';
import { fill, TEXTS } from '../../../contract/texts/index.ts';
import { inTransaction, type Db } from '../../db/index.ts';
import { described, type AnyFeature, type Feature, type Handler } from '../../http/index.ts';
import type { Workspace } from '../../workspace.ts';
import { serveResource, tableLookup, tableSource, type Change } from '../../platform/kit/index.ts';
import { either, type ArticleRow } from './reading.ts';
import { create, discard, publish, reject, relabel, save, statusOf, submit, withdraw } from './workflow.ts';
import { productIdsOf, readArticle, writingOf } from './writing.ts';

const LOOKUPS = {
  topicId: tableLookup('news_topics'),
  industryId: tableLookup('industries'),
  labelId: tableLookup('news_labels'),
  productIds: tableLookup('products'),
};

/** The names of what a writing refers to, and the first field that refers to something which is not there. */
async function referencesOf(db: Db, writing: Writing): Promise<{ labels: Labels; unknown?: string }> {
  const labels: Labels = {};
  let unknown: string | undefined;
  for (const [field, lookup] of Object.entries(LOOKUPS)) {
    const values = [...new Set([writing[field as keyof typeof LOOKUPS] ?? []].flat())];
    const found = await lookup(db, { values });
    labels[field] = Object.fromEntries(found.map(({ value, label }) => [value, label]));
    if (found.length < values.length) unknown ??= field;
  }
  return { labels, unknown };
}

async function refuseUnknown(db: Db, writing: Writing): Promise<void> {
  const { unknown } = await referencesOf(db, writing);
  if (unknown) throw new AppError('choiceUnknown', { field: unknown });
}

function editorHandlers(workspace: Workspace): Feature<typeof newsroomCalls>['handlers'] {
  const saveNews: Handler<typeof newsroomCalls.saveNews> = ({ newsId, revision, ...writing }, { caller: { userId } }) =>
    inTransaction(workspace.db, async (db) => {
      await refuseUnknown(db, writing);
      const before = newsId === undefined ? undefined : await readArticle(db, newsId);
      if (before && before.revision !== revision) throw new AppError('articleChanged');
      const within = { ...workspace, db };
      const saved = await (before ? save(within, before, writing, userId) : create(within, writing, userId));
      for (const topic of ['office', 'content'] as const) await workspace.events.publish(topic, { db });
      return { newsId: saved.id, revision: saved.revision };
    });
  const text = (value: unknown): string => (typeof value === 'string' ? value : '');

  return {
    async readWriting({ newsId }) {
      const row = await readArticle(workspace.db, newsId);
      const writing = await writingOf(workspace.db, row);
      const { labels } = await referencesOf(workspace.db, writing);
      const { revision, remarks } = row;
      return {
        ...writing,
        newsId,
        revision,
        remarks,
        labels,
        status: statusOf(row),
        online: row.status === 'published',
      };
    },
    saveNews: described(saveNews, ({ titleEn, titleZh, revision }) => ({
      target: either(text(titleEn), text(titleZh)),
      details:
        typeof revision === 'number' ? fill(TEXTS.news.deeds.overRevision, { revision }) : TEXTS.news.deeds.newDraft,
    })),
  };
}

export function newsroomHandlers(workspace: Workspace): AnyFeature['handlers'] {
  const { rows, edit, remove } = tableSource(newsResource, 'articles', { except: ['status', 'online'] });
  const unique = { unique: ['nameEn', 'nameZh'] };

  /** A step on the article as the kit checked it: that text, in that state. */
  const step =
    <Values>(work: (within: Workspace, row: ArticleRow, userId: number, values: Values) => Promise<void>) =>
    (id: number, values: Values, { shown, context }: Change): Promise<void> =>
      inTransaction(workspace.db, async (db) => {
        const row = await readArticle(db, id);
        if (row.revision !== shown?.revision || statusOf(row) !== shown.status) throw new AppError('changedMeanwhile');
        await work({ ...workspace, db }, row, context.caller.userId, values);
      });

  return {
    ...editorHandlers(workspace),
    ...serveResource(workspace, newsTopicResource, tableSource(newsTopicResource, 'news_topics', unique)),
    ...serveResource(workspace, newsLabelResource, tableSource(newsLabelResource, 'news_labels', unique)),
    ...serveResource(workspace, newsResource, {
      rows: (db) =>
        rows(db).select([
          sql`coalesce(next_status, status)`.as('status'),
          sql`case when status = 'published' then 1 else 0 end`.as('online'),
        ]),
      remove,
      lookups: LOOKUPS,
      async complete(db, listed) {
        for (const row of listed) row.productIds = await productIdsOf(db, Number(row.newsId));
      },
      actions: {
        submit: step(submit),
        publish: step(publish),
        reject: step((within, row, userId, { remarks }) => reject(within, row, userId, remarks)),
        withdraw: step(withdraw),
        discard: step(discard),
        label: step((within, row, _userId, { labelId = row.label_id }) => relabel(within, row, labelId)),
        sort: edit,
      },
    }),
  };
}
