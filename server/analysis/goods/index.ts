import type { goodsCalls } from '../../../contract/analysis/goods/index.ts';
import type { Feature } from '../../http/index.ts';
import { revisionBreaks, runQuery, suggestKeywords } from '../../../engine/query/index.ts';
import type { Workspace } from '../../workspace.ts';
import { readerForFigures } from '../views/index.ts';
import { deleteOwnProduct, listOwnProducts, saveOwnProduct } from './own-products.ts';

const FIRST_KEYWORDS = 12;
const CODES_LISTED = 300;

export function goodsFeature(workspace: Workspace): Feature<typeof goodsCalls> {
  const { db } = workspace;
  return {
    handlers: {
      async keywordStat({ keywords: own, ...scope }, context) {
        const reader = await readerForFigures(workspace, context, scope.filter, [], 'shipments');
        const suggested = await suggestKeywords(reader, scope.filter);
        const keywords =
          own.length > 0 ? [...new Set(own)] : suggested.slice(0, FIRST_KEYWORDS).map(({ word }) => word);
        const result = await runQuery(reader, {
          ...scope,
          by: ['description'],
          keywords,
          compare: scope.compare ?? 'previousYear',
        });
        return { ...result, keywords, suggested };
      },
      async hsCodes({ level, ...scope }, context) {
        const reader = await readerForFigures(workspace, context, scope.filter);
        const result = await runQuery(reader, {
          ...scope,
          by: [level],
          measures: ['label', ...scope.measures],
          compare: scope.compare ?? 'previousYear',
          top: CODES_LISTED,
        });
        const codes = result.rows.flatMap(({ keys }) => keys[0] ?? []);
        const found = level === 'hs2' ? [] : await revisionBreaks(reader, scope.filter, level, codes);
        return { ...result, breaks: [...found].flatMap(([code, breaks]) => breaks.map((one) => ({ code, ...one }))) };
      },
      ownProducts: (_input, { caller }) => listOwnProducts(db, caller.userId),
      saveOwnProduct: (product, { caller }) => saveOwnProduct(workspace, caller.userId, product),
      async deleteOwnProduct({ id }, { caller }) {
        await deleteOwnProduct(workspace, caller.userId, id);
        return null;
      },
    },
  };
}
