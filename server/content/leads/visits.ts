import { CONSENT_COOKIE, VISIT_DAYS, visitResource, type visitCalls } from '../../../contract/content/leads/index.ts';
import { DAY, HOUR } from '../../../engine/runtime/clock.ts';
import type { AnyFeature, Handler } from '../../http/index.ts';
import { tryToSpend, type Limit } from '../../limits.ts';
import type { Workspace } from '../../workspace.ts';
import { serveResource, tableSource, userLookup } from '../../platform/kit/index.ts';

const MAX_VISITS = 500_000;
const PER_CLIENT: Limit = { name: 'page-visits', count: 1000, windowMs: HOUR };

export function visitHandlers(workspace: Workspace): AnyFeature['handlers'] {
  const logPageAccess: Handler<typeof visitCalls.logPageAccess> = async ({ path, locale = 'en' }, context) => {
    const { request, visitor } = context;
    if (request.cookies[CONSENT_COOKIE] !== 'all' || (await tryToSpend(workspace, PER_CLIENT, request.ip)) > 0)
      return null;
    // A query may hold a search, a filter or a one-time code.
    const visit = { path: path.replace(/[?#].*/s, ''), locale, created_at: workspace.clock.now() };
    await workspace.db
      .insertInto('page_visits')
      .values({ ...visit, user_id: visitor?.userId })
      .execute();
    return null;
  };
  const { rows } = tableSource(visitResource, 'page_visits');
  const handlers = serveResource(workspace, visitResource, { rows, lookups: { userId: userLookup }, actions: {} });
  return { ...handlers, logPageAccess };
}

export async function forgetOldVisits({ db, clock }: Workspace): Promise<void> {
  await db
    .deleteFrom('page_visits')
    .where('created_at', '<', clock.now() - VISIT_DAYS * DAY)
    .execute();
  const newestSpare = db.selectFrom('page_visits').select('id').orderBy('id', 'desc').limit(1).offset(MAX_VISITS);
  await db.deleteFrom('page_visits').where('id', '<=', newestSpare).execute();
}
