import { AppError } from '../contract/catalogue.ts';
import { countedIn } from '../contract/trade/sides.ts';
import { forecastWithBackTest, monthlyPrices } from '../engine/forecast/index.ts';
import { runIndicator } from '../engine/indicators/index.ts';
import { describeSelection, listOutliers, runQuery, type Reader } from '../engine/query/index.ts';
import { OWNER, readCaller, userIdOf } from '../server/accounts/auth/index.ts';
import { boardsOf } from '../server/analysis/boards/index.ts';
import { runExport } from '../server/analysis/exports/index.ts';
import { datedRequest, readerFor, forRequest } from '../server/data/entitlements/index.ts';
import { fieldScopeOf, listFields } from '../server/data/fields/index.ts';
import type { Caller } from '../server/http/index.ts';
import type { Workspace } from '../server/workspace.ts';
import { showProgress } from './terminal.ts';
import type { TradeData } from './trade-data.ts';

/** Whoever can open the folder may do anything in it. */
export async function ownerOf({ db }: Workspace): Promise<Caller> {
  const caller = await readCaller(db, await userIdOf(db, OWNER));
  if (!caller) throw new AppError('forbidden');
  return { ...caller, permissions: ['*:*:*'] };
}

/** All the records of a workspace's folder, as its owner. */
export async function folderData(workspace: Workspace, signal: AbortSignal): Promise<TradeData> {
  const caller = await ownerOf(workspace);
  const plain = await readerFor(workspace, { caller, signal });
  const readerOf = (request: object): Promise<Reader> => forRequest(workspace, caller, plain, request);
  const figuresOf = (request: object): Promise<Reader> =>
    forRequest(workspace, caller, plain, request, countedIn(request));
  return {
    fields: async () => listFields(await fieldScopeOf(workspace, caller, plain)),
    dated: async (filter) => (await datedRequest(workspace, caller, { filter })).filter,
    query: async (query) => runQuery(await figuresOf(query), query),
    notes: async (filter, by) =>
      (await describeSelection(await readerOf({ filter, by }), filter, { showFiles: true })).notes,
    indicator: async (name, question) => runIndicator(await figuresOf(question), name, question),
    outliers: async (request) => listOutliers(await readerOf(request), request),
    forecast: async (filter, horizon) =>
      forecastWithBackTest(await monthlyPrices(await figuresOf({ filter }), { filter }), horizon),
    boards: () => boardsOf(workspace.db, caller),
    saveExport: async (request, path) =>
      (await runExport(workspace, { userId: caller.userId, request, signal, path, onProgress: showProgress })).records,
  };
}
