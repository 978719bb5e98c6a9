import { AppError } from '../../../contract/catalogue.ts';
import { permits } from '../../../contract/core/call.ts';
import { permissionOf } from '../../../contract/kit/index.ts';
import {
  newsLabelResource,
  newsResource,
  newsTopicResource,
  type newsroomCalls,
  type NewsStatus,
  type Writing,
} from '../../../contract/news/index.ts';
import { inTransaction, type Db } from '../../db/index.ts';
import type { AnyFeature, Feature } from '../../http/index.ts';
import type { Workspace } from '../../workspace.ts';
import { serveResource, tableLookup, tableSource, type Change } from '../kit/index.ts';
import { columnsOf, linkProducts, productIdsOf, readWriting, refuseIncomplete } from './writing.ts';

const LOOKUPS = {
  topicId: tableLookup('news_topics'),
  industryId: tableLookup('industries'),
  labelId: tableLookup('news_labels'),
  productIds: tableLookup('products'),
};

async function refuseUnknown(db: Db, writing: Writing): Promise<void> {
  for (const [field, lookup] of Object.entries(LOOKUPS)) {
    const values = [...new Set([writing[field as keyof typeof LOOKUPS] ?? []].flat())];
    if ((await lookup(db, { values })).length < values.length) throw new AppError('choiceUnknown', { field });
  }
}

/** The kit has checked the state. The update checks it again, and that the text is still the one that was read. */
async function move(
  { db, now }: Change,
  id: number,
  from: NewsStatus,
  to: NewsStatus,
  remarks: string | null = null,
): Promise<void> {
  const writing = await readWriting(db, id);
  if (to !== 'draft') refuseIncomplete(writing);
  const { numUpdatedRows } = await db
    .updateTable('articles')
    .set({ status: to, remarks, release_time: writing.releaseTime ?? (to === 'published' ? now : null) })
    .where((row) => row.and({ id, status: from, revision: writing.revision }))
    .executeTakeFirst();
  if (numUpdatedRows === 0n) throw new AppError('changedMeanwhile');
}

function editorHandlers({ db, clock, events }: Workspace): Feature<typeof newsroomCalls>['handlers'] {
  async function store(on: Db, writing: Writing & { newsId?: number; revision?: number }, mayPublish: boolean) {
    const columns = columnsOf(writing, clock.now());
    const saved = ['id as newsId', 'revision'] as const;
    if (writing.newsId === undefined)
      return on
        .insertInto('articles')
        .values({ ...columns, status: 'draft' })
        .returning(saved)
        .executeTakeFirstOrThrow();
    const { newsId: id, revision = -1 } = writing;
    const before = await readWriting(on, id);
    if (before.status !== 'draft') refuseIncomplete(writing);
    // Otherwise a writer could change what readers see without any check.
    const status = before.status === 'published' && !mayPublish ? 'pendingQc' : before.status;
    const release_time =
      writing.releaseTime ?? (status === 'published' ? Math.min(before.releaseTime ?? Infinity, clock.now()) : null);
    return on
      .updateTable('articles')
      .set({ ...columns, status, release_time, revision: revision + 1 })
      .where((row) => row.and({ id, revision, status: before.status }))
      .returning(saved)
      .executeTakeFirstOrThrow(() => new AppError('articleChanged'));
  }

  return {
    readWriting: ({ newsId }) => readWriting(db, newsId),
    saveNews: (writing, { caller }) =>
      inTransaction(db, async (transaction) => {
        await refuseUnknown(transaction, writing);
        const saved = await store(
          transaction,
          writing,
          permits(caller.permissions, permissionOf(newsResource, 'publish')),
        );
        await linkProducts(transaction, saved.newsId, writing.productIds);
        for (const topic of ['office', 'content'] as const) await events.publish(topic, { db: transaction });
        return saved;
      }),
  };
}

export function newsroomHandlers(workspace: Workspace): AnyFeature['handlers'] {
  const { rows, edit, remove } = tableSource(newsResource, 'articles');
  const unique = { unique: ['nameEn', 'nameZh'] };
  return {
    ...editorHandlers(workspace),
    ...serveResource(workspace, newsTopicResource, tableSource(newsTopicResource, 'news_topics', unique)),
    ...serveResource(workspace, newsLabelResource, tableSource(newsLabelResource, 'news_labels', unique)),
    ...serveResource(workspace, newsResource, {
      rows,
      remove,
      lookups: LOOKUPS,
      async complete(db, listed) {
        for (const row of listed) row.productIds = await productIdsOf(db, Number(row.newsId));
      },
      actions: {
        submit: (id, _values, change) => move(change, id, 'draft', 'pendingQc'),
        publish: (id, _values, change) => move(change, id, 'pendingQc', 'published'),
        reject: (id, { remarks }, change) => move(change, id, 'pendingQc', 'draft', remarks),
        withdraw: (id, _values, change) => move(change, id, 'published', 'draft'),
        label: edit,
        sort: edit,
      },
    }),
  };
}
