import { permits } from '../../../contract/core/call.ts';
import type { statisticsCalls } from '../../../contract/statistics/index.ts';
import { MAX_GROUPS } from '../../../contract/trade/query.ts';
import { inBatches } from '../../db/index.ts';
import type { CallContext, Feature } from '../../http/index.ts';
import {
  describeHoldings,
  describeSelection,
  listOutliers,
  listProducts,
  markRecords,
  readRecords,
  readRecordSource,
  runQuery,
  suggest,
  type Reader,
} from '../../trade/query/index.ts';
import { BUILT_IN_PLACEHOLDERS } from '../../trade/store/index.ts';
import type { Workspace } from '../../workspace.ts';
import { readerFor } from './entitlements.ts';

export { entitlementOf, readerFor } from './entitlements.ts';

export function statisticsFeature(workspace: Workspace): Feature<typeof statisticsCalls> {
  const reading =
    <Input, Output>(read: (reader: Reader, input: Input) => Promise<Output>) =>
    async (input: Input, context: CallContext): Promise<Output> =>
      read(await readerFor(workspace, context), input);

  return {
    handlers: {
      holdings: reading(describeHoldings),
      query: reading((reader, query) => runQuery(reader, query, MAX_GROUPS)),
      selection: async ({ filter }, context) =>
        describeSelection(await readerFor(workspace, context), filter, {
          showFiles: permits(context.caller.permissions, 'trade:source:read'),
        }),
      records: reading(readRecords),
      outliers: reading(listOutliers),
      recordMarks: reading(markRecords),
      recordSource: reading((reader, { id }) => readRecordSource(reader, id)),
      suggest: reading(suggest),
      products: reading(listProducts),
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
