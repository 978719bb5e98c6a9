import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { fetchSelectionSchema } from '../../../../contract/data/sources/index.ts';
import { describeSelection, EVERYTHING, Reader, runQuery } from '../../../../engine/query/index.ts';
import { startSourceSimulators } from '../../../../simulators/sources/index.ts';
import { Sources } from '../../../providers/sources/index.ts';
import { testWorkspace } from '../../../testing/workspace.ts';
import { fetchSelection, refreshSelections } from '../index.ts';

export const RECORDINGS = join(import.meta.dirname, '../../../../../shared/sources');
export const hasRecordings = existsSync(RECORDINGS);
export const KEY = 'key-c4n4ry';

export const COFFEE = {
  source: 'comtrade',
  reporters: ['DE'],
  hs: ['0901'],
  flows: ['import'],
  from: '2023-01',
  to: '2023-03',
};

export async function simulatedSources(options = {}) {
  const simulators = await startSourceSimulators({ key: KEY, ...options });
  onTestFinished(() => simulators.close());
  return simulators;
}

/** A workspace whose sources are simulators. With `comtradeKey`, Comtrade is asked with that key. */
export async function fetcher({ comtradeKey, ...options } = {}) {
  const simulators = await simulatedSources(options);
  const workspace = await testWorkspace(options.clock ? { clock: options.clock } : {});
  const { config } = simulators;
  const sources = new Sources({ sources: { ...config, comtrade: { ...config.comtrade, key: comtradeKey } } });
  const run = { workspace, sources, userId: 1 };
  const reader = async () => new Reader(workspace.engine, await workspace.store.snapshot(), EVERYTHING);
  const query = async (by, include = {}) => runQuery(await reader(), { by, filter: { include } });
  return {
    simulators,
    workspace,
    sources,
    fetch: (selection, signal) =>
      fetchSelection({ ...run, signal }, fetchSelectionSchema.parse({ ...COFFEE, ...selection })),
    refresh: () => refreshSelections(run),
    total: async (include) => (await query([], include)).total,
    by: async (field, include) =>
      Object.fromEntries((await query([field], include)).rows.map(({ keys, figures }) => [keys[0], figures.valueUsd])),
    describe: async (include = {}) => describeSelection(await reader(), { include }),
    /** What the simulator has, in dollars. */
    truth: (periods, { reporter = 'DE', flow = 'import', hs = '0901' } = {}) =>
      periods
        .flatMap((period) => simulators.trade.flows(reporter, flow, period, hs))
        .reduce((sum, { usd }) => sum + usd, 0),
    /** The periods for which Comtrade's figures were asked since the last call. */
    asked: () =>
      simulators.requests
        .splice(0)
        .flatMap(({ path, query: sent }) => (/preview|get\//.test(path) ? sent.get('period') : [])),
  };
}
