export { latestWindow } from './compare.ts';
export { withCopyOf } from './copy.ts';
export { coverageOf, type Coverage } from './coverage.ts';
export { groupingKey, nameKindOf, partyKey, visibleKey } from './dimensions.ts';
export { Engine } from './engine.ts';
export { EVERYTHING, keyOfEntitlement, type Entitlement } from './entitlement.ts';
export { openReader } from './held-merges.ts';
export { countByFileAndPeriod, countUnconverted, sumsByRate } from './holding-counts.ts';
export { suggestKeywords } from './keyword-suggestions.ts';
export { likeGoodsKey, likeGoodsName } from './like-goods.ts';
export { fillRates } from './lookup-tables.ts';
export { notesOn } from './notes.ts';
export { listOutliers, markRecords } from './outliers.ts';
export { pivotTable } from './pivot/pivot-table.ts';
export { runPivot } from './pivot/run-pivot.ts';
export { pricedRecords, pricedSums } from './priced.ts';
export { listProducts, productsTable } from './products.ts';
export { mayOverlap } from './pruning.ts';
export { Reader } from './reader.ts';
export {
  countRecords,
  countrySql,
  readRecords,
  readRecordSource,
  recordColumnSql,
  recordOrderSql,
  recordPriceSql,
} from './records.ts';
export { revisionBreaks } from './revisions.ts';
export { needsOf, type Need } from './roll-up-choice.ts';
export { runQuery } from './run-query.ts';
export { describeHoldings, describeSelection } from './selection.ts';
export { IN_ORDER_OF_TIME } from './series.ts';
export { sourcesBehind } from './sources.ts';
export { countStated } from './stated.ts';
export { suggest } from './suggest.ts';
export { allowsPeriod, splitsPeriod, withoutTime } from './time-filter.ts';
export { countEach, countFirstMatches } from './touched.ts';
export { countListable, countLoneRecords, listableAmong, readListable, sampleIds, type Listable } from './listable.ts';
