import { messageText } from '../contract/catalogue.ts';
import type { FetchOutcome, Gap } from '../contract/data/sources/index.ts';
import { isMonth } from '../contract/trade/periods.ts';
import { OWNER, userIdOf } from '../server/accounts/auth/index.ts';
import { compactIfCrowded } from '../server/data/imports/index.ts';
import { deleteOldAnswers, keySettingOf, type Run } from '../server/data/sources/index.ts';
import { SERVICES, Sources } from '../server/providers/sources/index.ts';
import { readSources } from '../server/settings/sources.ts';
import { isSample } from '../server/workspace.ts';
import { simulators } from '../simulators/on-demand.ts';
import { EXIT, runInWorkspace, settingsOf, type CommonOptions, type Outcome } from './command.ts';
import { formatNumber, formatRecords, showProgress, warn } from './terminal.ts';

const NAMED_REPORTERS = 12;

export const sourcesOf = (options: CommonOptions): Sources =>
  new Sources({ sources: readSources(settingsOf(options)) });

/** The sample asks only its simulators, whatever the settings say. */
export function runWithSources(options: CommonOptions, work: (run: Run) => Promise<Outcome>): Promise<void> {
  const configured = sourcesOf(options);
  return runInWorkspace(options, async (workspace, signal) => {
    const simulated = (await isSample(workspace.db)) ? await simulators.startSources() : undefined;
    const sources = simulated ? new Sources({ sources: simulated.config }, { isFictional: true }) : configured;
    try {
      await deleteOldAnswers(workspace);
      return await work({
        workspace,
        sources,
        signal,
        userId: await userIdOf(workspace.db, OWNER),
        report: showProgress,
      });
    } finally {
      showProgress(1);
      await simulated?.close();
    }
  });
}

function gapText({ kind, periods, reporters, reason }: Gap, source: string): string {
  const more = reporters.length - NAMED_REPORTERS;
  const who = reporters.slice(0, NAMED_REPORTERS).join(', ') + (more > 0 ? ` and ${more} more` : '');
  const when = periods.map((period) =>
    isMonth(period) || kind !== 'failed' ? period : `${period} (${period}-01 to ${period}-12)`,
  );
  const hint = /Key/.test(reason.code) ? ` Set ${keySettingOf(source)}.` : '';
  return `${kind === 'failed' ? 'Failed' : 'Gap'}: ${when.join(', ')}${who && ` for ${who}`}. ${messageText(reason)}${hint}`;
}

export function outcomeText({ source, importId, dataset, counts, rates, requests, gaps }: FetchOutcome): string {
  const stored = [
    ...(importId === null
      ? []
      : [
          `Import ${importId}: ${formatRecords(counts.imported)} in "${dataset ?? ''}", ${formatNumber(counts.replaced)} replaced.`,
        ]),
    ...(rates > 0 ? [`Exchange rates: ${formatNumber(rates)}.`] : []),
  ];
  const nothing = gaps.some(({ kind }) => kind === 'failed') ? 'Nothing was stored.' : 'Nothing new.';
  return `${stored.join(' ') || nothing} Requests to ${SERVICES[source].name}: ${requests}.`;
}

/** Names every gap. If one has failed, the command ends with status 1, and this gives the `error` for its JSON. */
export async function concluded(
  run: Run,
  outcomes: FetchOutcome[],
): Promise<{ error?: { code: string; message: string } }> {
  showProgress(1);
  for (const { gaps, notes, source } of outcomes) {
    for (const gap of gaps) warn(gapText(gap, source));
    for (const note of notes)
      warn(messageText(note) + (note.code === 'fetchLacksRates' ? ' Run "portolan fetch ecb --from YYYY-MM".' : ''));
  }
  if (run.signal && outcomes.some(({ importId }) => importId !== null))
    await compactIfCrowded(run.workspace, run.signal);
  const failed = outcomes.flatMap(({ gaps, source }) =>
    gaps.flatMap((gap) => (gap.kind === 'failed' ? { gap, source } : [])),
  );
  if (!failed[0]) return {};
  process.exitCode = EXIT.failed;
  return {
    error: {
      code: failed[0].gap.reason.code,
      message: failed.map(({ gap, source }) => gapText(gap, source)).join(' '),
    },
  };
}
