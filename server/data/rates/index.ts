import type { MonthlyRate, rateCalls, RateDecision, StoredRates } from '../../../contract/data/rates/index.ts';
import type { CallContext, Feature } from '../../http/index.ts';
import { holdsRates, readRatesFile } from '../../../engine/import/index.ts';
import type { Workspace } from '../../workspace.ts';
import { Uploads } from '../imports/index.ts';
import { readerFor } from '../entitlements/index.ts';
import { deleteRates, saveRates, undoRates } from './changes.ts';
import { planRates, refuseImplausible } from './review.ts';
import { rateTable } from './table.ts';

export { saveRates, undoRates, writeRates } from './changes.ts';
export { planRates, refuseImplausible } from './review.ts';
export { rateTable } from './table.ts';

export function ratesFeature(workspace: Workspace): Feature<typeof rateCalls> {
  const uploads = new Uploads(workspace);

  async function store(
    context: CallContext,
    file: string | null,
    given: MonthlyRate[],
    { dryRun, implausible }: RateDecision,
  ): Promise<StoredRates> {
    const { rates, review } = await planRates(await readerFor(workspace, context), given, implausible);
    if (!dryRun) refuseImplausible(review, implausible);
    return {
      ...review,
      loadId: dryRun ? null : await saveRates(workspace, file, rates),
      rates: rates.length,
      currencies: [...new Set(rates.map(({ currency }) => currency))].sort(),
    };
  }

  return {
    handlers: {
      rates: async ({ currency }, context) => rateTable(workspace.db, await readerFor(workspace, context), currency),
      saveRates: ({ rates, ...decision }, context) => store(context, null, rates, decision),
      deleteRates: async ({ currency, month }) => {
        await deleteRates(workspace, currency, month);
        return null;
      },
      undoRates: async ({ id }) => {
        await undoRates(workspace, id);
        return null;
      },
      recogniseRates: async ({ upload }, { caller, signal }) => ({
        holdsRates: await holdsRates({ tempDir: workspace.tempDir, signal }, await uploads.file(caller.userId, upload)),
      }),
      loadRates: async ({ upload, ...options }, context) => {
        const { caller, signal } = context;
        const file = await uploads.file(caller.userId, upload);
        const { rates, warnings } = await readRatesFile({ tempDir: workspace.tempDir, signal }, file, options);
        return { ...(await store(context, file.name, rates, options)), warnings };
      },
    },
  };
}
