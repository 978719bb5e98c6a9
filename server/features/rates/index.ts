import type { rateCalls } from '../../../contract/rates/index.ts';
import type { Feature } from '../../http/index.ts';
import { holdsRates, readRatesFile } from '../../trade/import/index.ts';
import type { Workspace } from '../../workspace.ts';
import { Uploads } from '../imports/index.ts';
import { deleteRates, rateTable, saveRates } from './table.ts';

export { rateTable, saveRates, writeRates } from './table.ts';

export function ratesFeature(workspace: Workspace): Feature<typeof rateCalls> {
  const uploads = new Uploads(workspace);
  return {
    handlers: {
      rates: ({ currency }, { signal }) => rateTable(workspace, currency, signal),
      saveRates: async ({ rates }) => {
        await saveRates(workspace, rates);
        return null;
      },
      deleteRates: async ({ currency, month }) => {
        await deleteRates(workspace, currency, month);
        return null;
      },
      recogniseRates: async ({ upload }, { caller, signal }) => ({
        holdsRates: await holdsRates({ tempDir: workspace.tempDir, signal }, await uploads.file(caller.userId, upload)),
      }),
      loadRates: async ({ upload, ...options }, { caller, signal }) => {
        const file = await uploads.file(caller.userId, upload);
        const { rates, warnings } = await readRatesFile({ tempDir: workspace.tempDir, signal }, file, options);
        await saveRates(workspace, rates);
        return {
          rates: rates.length,
          currencies: [...new Set(rates.map(({ currency }) => currency))].sort(),
          warnings,
        };
      },
    },
  };
}
