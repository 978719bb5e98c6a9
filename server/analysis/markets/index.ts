import { codesIn, goodsOf, type marketCalls } from '../../../contract/analysis/markets/index.ts';
import { AppError } from '../../../contract/catalogue.ts';
import { findMarkets } from '../../../engine/markets/index.ts';
import type { Feature } from '../../http/index.ts';
import type { Providers } from '../../providers/index.ts';
import type { Workspace } from '../../workspace.ts';
import { readerForFigures } from '../views/index.ts';
import { storedTariffs, TARIFF_JOB, tariffJob } from './tariffs.ts';

const MAX_CODES = 50;

/** The part that asks no outside service. */
export const marketReading = (workspace: Workspace): Feature<Pick<typeof marketCalls, 'markets'>> => ({
  handlers: {
    async markets(question, context) {
      const { filter, side, home = '' } = question;
      const found = await findMarkets(
        await readerForFigures(workspace, context, goodsOf(filter), [], 'both'),
        question,
      );
      const tariffs = await storedTariffs(workspace.db, codesIn(filter));
      if (side === 'buy') return { ...found, homeTariff: tariffs.get(home) ?? null };
      return { ...found, rows: found.rows.map((row) => ({ ...row, tariff: tariffs.get(row.country) ?? null })) };
    },
  },
});

export function marketsFeature(
  workspace: Workspace,
  _config: unknown,
  { sources }: Providers,
): Feature<typeof marketCalls> {
  return {
    handlers: {
      ...marketReading(workspace).handlers,
      async fetchTariffs({ filter, countries }, { caller: { userId } }) {
        const codes = codesIn(filter);
        if (codes.length === 0 || codes.length > MAX_CODES)
          throw new AppError('tariffsNeedCodes', { limit: MAX_CODES });
        return workspace.jobs.enqueue({
          kind: TARIFF_JOB,
          title: `WITS ${codes.join(', ')}`,
          userId,
          input: { codes, countries },
        });
      },
    },
    jobs: { [TARIFF_JOB]: tariffJob(workspace, sources.of('wits')) },
  };
}
