import { z } from 'zod';
import { AppError } from '../../../contract/catalogue.ts';
import { errorOf } from '../../../contract/client.ts';
import { fetchSelectionSchema, scheduleSchema, type sourceCalls } from '../../../contract/data/sources/index.ts';
import { SECOND } from '../../../engine/runtime/clock.ts';
import { repeat } from '../../../engine/runtime/repeat.ts';
import { OWNER, userIdOf } from '../../accounts/auth/index.ts';
import type { HttpConfig } from '../../config.ts';
import type { Feature } from '../../http/index.ts';
import type { Providers } from '../../providers/index.ts';
import type { Workspace } from '../../workspace.ts';
import { fetchSelection, refreshSelections } from './fetching.ts';
import { stateLicence } from './ledger.ts';
import { deleteOldAnswers } from './line.ts';
import { keySettingOf, listSources, suggestSources } from './offers.ts';
import { claimDue, forgetSelection, listSelections, selectionOf, setSchedule } from './selections.ts';
import { planFetch } from './sizing.ts';
import { tellOfRefresh, titleOf } from './telling.ts';

export { checkSource } from './checking.ts';
export { fetchSelection, refreshSelections } from './fetching.ts';
export { stateLicence } from './ledger.ts';
export { deleteOldAnswers, type Run } from './line.ts';
export { keySettingOf, listSources } from './offers.ts';
export { forgetSelection, listSelections, setSchedule } from './selections.ts';
export { planFetch } from './sizing.ts';

const SCHEDULE_MS = 5 * SECOND;

const fetchJobSchema = z.object({ selection: fetchSelectionSchema, schedule: scheduleSchema.optional() });
const refreshJobSchema = z.object({ ids: z.array(z.number()), isScheduled: z.boolean().optional() });

export function sourcesFeature(
  workspace: Workspace,
  { mode }: HttpConfig,
  { sources }: Providers,
): Feature<typeof sourceCalls> {
  const { jobs, clock, events, db } = workspace;
  // On the desktop, whoever started it has closed the app. Fetching again goes on where it stopped.
  const restartable = mode === 'platform';
  const done = (): null => null;

  async function startRefresh(userId: number, input: z.infer<typeof refreshJobSchema>, id?: string) {
    const { ids } = input;
    const { selection } = await selectionOf(workspace, ids[0] ?? 0);
    const title = titleOf(selection) + (ids.length > 1 ? ` +${ids.length - 1}` : '');
    return jobs.enqueue({ id, kind: 'refresh', title, userId, input });
  }

  async function startDue(): Promise<void> {
    const ids = await claimDue(workspace);
    if (ids.length > 0) await startRefresh(await userIdOf(db, OWNER), { ids, isScheduled: true });
  }

  return {
    handlers: {
      sources: () => listSources(workspace, sources),
      suggestSources: (wish) => suggestSources(sources, wish, clock.now()),
      planFetch: (selection) => planFetch(sources, selection, clock.now()),
      startFetch: async ({ jobId, schedule, ...given }, { caller }) => {
        const { selection } = await planFetch(sources, given, clock.now());
        return jobs.enqueue({
          id: jobId,
          kind: 'fetch',
          title: titleOf(selection),
          userId: caller.userId,
          input: { selection, schedule },
        });
      },
      fetchedSelections: () => listSelections(workspace),
      refreshFetched: ({ ids, jobId }, { caller }) => startRefresh(caller.userId, { ids }, jobId),
      scheduleFetched: ({ id, schedule }) => setSchedule(workspace, id, schedule).then(done),
      forgetFetched: ({ id }) => forgetSelection(workspace, id).then(done),
      setSourceKey: async ({ source, secret }) => {
        if (!sources.canSetKeys) throw new AppError('sourceKeyInSettings', { setting: keySettingOf(source) });
        await sources.setKey(source, secret);
        return events.publish('sources').then(done);
      },
      stateLicence: ({ source, statement }) => stateLicence(workspace, source, statement).then(done),
    },
    jobs: {
      fetch: {
        restartable,
        async run(input, { userId, signal, report }) {
          const { selection, schedule } = fetchJobSchema.parse(input);
          const outcome = await fetchSelection({ workspace, sources, userId, signal, report }, selection, schedule);
          const failure = outcome.gaps.find(({ kind }) => kind === 'failed');
          if (failure && outcome.latest === null) throw errorOf(failure.reason);
          return outcome;
        },
      },
      refresh: {
        restartable,
        async run(input, { userId, signal, report }) {
          const { ids, isScheduled } = refreshJobSchema.parse(input);
          const before = await listSelections(workspace);
          const outcomes = await refreshSelections({ workspace, sources, userId, signal, report }, ids);
          if (isScheduled) await tellOfRefresh(workspace, before, outcomes);
          return { outcomes };
        },
      },
    },
    background: () => repeat(SCHEDULE_MS, startDue, (error) => workspace.log(error, 'starting scheduled refreshes')),
    tidy: () => deleteOldAnswers(workspace),
  };
}
