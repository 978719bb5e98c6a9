import { IMPORT_PERMISSION } from '../../../contract/data/imports/index.ts';
import type { FetchedSelection, FetchOutcome, FetchSelection, Gap } from '../../../contract/data/sources/index.ts';
import { fill, TEXTS } from '../../../contract/texts/index.ts';
import { GET_DATA_PATH } from '../../../presentation/filter/views.ts';
import { alertUser, inBothLanguages, notifyStaff, staffWith } from '../../platform/messages/index.ts';
import { SERVICES } from '../../providers/sources/index.ts';
import type { Workspace } from '../../workspace.ts';

export const titleOf = ({ source, reporters, hs }: FetchSelection): string =>
  [SERVICES[source].name, ...reporters.slice(0, 3), ...hs.slice(0, 3)].join(' ');

/** A spent quota is waited out, and needs nobody. */
const failureAmong = (gaps: Gap[]): Gap | undefined =>
  gaps.find(({ kind, reason }) => kind === 'failed' && reason.code !== 'sourceQuotaSpent');

/** Tells those who may fetch what a refresh did while nobody was looking. A failure that goes on is told once. */
export async function tellOfRefresh(
  workspace: Workspace,
  before: FetchedSelection[],
  outcomes: FetchOutcome[],
): Promise<void> {
  const texts = TEXTS.sources.scheduled;
  for (const { selectionId, records, counts, rates, latest, gaps } of outcomes) {
    const own = before.find(({ id }) => id === selectionId);
    if (!own) continue;
    const [name, link] = [titleOf(own.selection), GET_DATA_PATH];
    if (records + counts.replaced + rates > 0) {
      const figures = { records, replaced: counts.replaced, rates, latest: latest ?? '' };
      const content = fill(records + counts.replaced > 0 ? texts.records : texts.rates, figures);
      await notifyStaff(workspace, IMPORT_PERMISSION, { title: fill(texts.changed, { name }), content, link });
    }
    const failure = failureAmong(gaps);
    if (!failure || failure.reason.code === failureAmong(own.gaps)?.reason.code) continue;
    const notice = { title: fill(texts.failed, { name }), content: inBothLanguages(failure.reason), link };
    for (const userId of await staffWith(workspace.db, IMPORT_PERMISSION)) await alertUser(workspace, userId, notice);
  }
}
