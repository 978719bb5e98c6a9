import { both } from '../../../contract/platform/kit/index.ts';
import {
  faqResource,
  helpTopicResource,
  legalResource,
  type pageCalls,
} from '../../../contract/content/pages/index.ts';
import type { AnyFeature, Feature } from '../../http/index.ts';
import type { Workspace } from '../../workspace.ts';
import { serveResource, tableSource } from '../../platform/kit/index.ts';

export function pagesFeature(workspace: Workspace): AnyFeature {
  const { db } = workspace;
  const legal = tableSource(legalResource, 'legal_pages');
  const own: Feature<typeof pageCalls>['handlers'] = {
    async readLegalPage({ slug }) {
      const page = await db.selectFrom('legal_pages').selectAll().where('slug', '=', slug).executeTakeFirstOrThrow();
      return {
        title: both(page.title_en, page.title_zh),
        content: both(page.content_en, page.content_zh),
        updateTime: page.updated_at,
      };
    },
    async helpTopics() {
      const rows = await db
        .selectFrom('help_topics')
        .selectAll()
        .where('hidden', '=', 0)
        .orderBy('position', (item) => item.asc().nullsLast())
        .orderBy('id')
        .execute();
      return rows.map((row) => ({
        topicId: row.id,
        title: both(row.title_en, row.title_zh),
        content: both(row.content_en, row.content_zh),
      }));
    },
    async questions() {
      const rows = await db
        .selectFrom('questions')
        .selectAll()
        .where('hidden', '=', 0)
        .orderBy('position', (item) => item.asc().nullsLast())
        .orderBy('id')
        .execute();
      return rows.map((row) => ({
        faqId: row.id,
        question: both(row.question_en, row.question_zh),
        answer: both(row.answer_en, row.answer_zh),
      }));
    },
  };
  return {
    handlers: {
      ...own,
      ...serveResource(workspace, faqResource, tableSource(faqResource, 'questions')),
      ...serveResource(workspace, helpTopicResource, tableSource(helpTopicResource, 'help_topics')),
      ...serveResource(workspace, legalResource, {
        ...legal,
        edit: (id, values, change) =>
          legal.edit(id, { ...values, updatedAt: (values.contentEn ?? values.contentZh) && change.now }, change),
      }),
    },
  };
}
