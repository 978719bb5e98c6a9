import { OWNER, userIdOf } from '../server/accounts/auth/index.ts';
import { runExport } from '../server/analysis/exports/index.ts';
import { forecastWithBackTest, monthlyPrices } from '../engine/forecast/index.ts';
import { runIndicator } from '../engine/indicators/index.ts';
import { describeSelection, EVERYTHING, listOutliers, Reader, runQuery } from '../engine/query/index.ts';
import type { Workspace } from '../server/workspace.ts';
import { showProgress } from './terminal.ts';
import type { TradeData } from './trade-data.ts';

/** All the records of a workspace's folder, as its owner. */
export async function folderData(workspace: Workspace, signal: AbortSignal): Promise<TradeData> {
  const reader = new Reader(workspace.viewEngine, await workspace.store.snapshot(), EVERYTHING, signal);
  return {
    query: (query) => runQuery(reader, query),
    notes: async (filter) => (await describeSelection(reader, filter, { showFiles: true })).notes,
    indicator: (name, question) => runIndicator(reader, name, question),
    outliers: (request) => listOutliers(reader, request),
    forecast: async (filter, horizon) => forecastWithBackTest(await monthlyPrices(reader, { filter }), horizon),
    async saveExport(request, path) {
      const userId = await userIdOf(workspace.db, OWNER);
      return (await runExport(workspace, { userId, request, signal, path, onProgress: showProgress })).records;
    },
  };
}
