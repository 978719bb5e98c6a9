import { permits } from '../../../contract/core/call.ts';
import type { viewCalls } from '../../../contract/analysis/views/index.ts';
import { MAX_GROUPS } from '../../../contract/trade/query.ts';
import { inBatches } from '../../db/index.ts';
import type { CallContext, Feature } from '../../http/index.ts';
import {
  describeHoldings,
  describeSelection,
  listOutliers,
  listProducts,
  markRecords,
  readRecordSource,
  runQuery,
  type Reader,
} from '../../../engine/query/index.ts';
import { BUILT_IN_PLACEHOLDERS } from '../../../engine/store/index.ts';
import type { Workspace } from '../../workspace.ts';
import { readerFor } from '../../data/entitlements/index.ts';
import { readerForFigures, TrialAllowance } from './trial-allowance.ts';

export { readerForFigures } from './trial-allowance.ts';

export function viewsFeature(workspace: Workspace): Feature<typeof viewCalls> {
  const reading =
    <Input, Output>(read: (reader: Reader, input: Input, trial: TrialAllowance) => Promise<Output>) =>
    async (input: Input, context: CallContext): Promise<Output> => {
      const reader = await readerFor(workspace, context);
      return read(reader, input, new TrialAllowance(workspace, context, reader));
    };

  return {
    handlers: {
      holdings: reading(describeHoldings),
      async query(query, context) {
        // With keywords, descriptions are grouped by those words.
        const by = query.by.filter((field) => field !== 'description' || !query.keywords);
        return runQuery(await readerForFigures(workspace, context, query.filter, by), query, MAX_GROUPS);
      },
      selection: async ({ filter }, context) =>
        describeSelection(await readerForFigures(workspace, context, filter, [], 'both'), filter, {
          showFiles: permits(context.caller.permissions, 'trade:source:read'),
        }),
      records: reading((_reader, page, trial) => trial.records(page)),
      outliers: reading(async (reader, request, trial) => {
        const list = await listOutliers(reader, request);
        return { ...list, rows: await trial.shown(list.rows) };
      }),
      recordMarks: reading(async (reader, request, trial) => trial.shown(await markRecords(reader, request))),
      recordSource: reading((reader, { id }) => readRecordSource(reader, id)),
      suggest: reading((_reader, request, trial) => trial.suggest(request)),
      products: async (request, context) =>
        listProducts(await readerForFigures(workspace, context, request.filter), request),
      placeholders: async () => ({
        builtIn: BUILT_IN_PLACEHOLDERS,
        added: (await workspace.store.snapshot()).placeholders,
      }),
      savePlaceholders: ({ added }) =>
        workspace.store.amend(async (db) => {
          await db.deleteFrom('trade_placeholders').execute();
          const rows = [...new Set(added)].map((name) => ({ name }));
          for (const batch of inBatches(rows)) await db.insertInto('trade_placeholders').values(batch).execute();
          return null;
        }),
    },
  };
}
