export { latestWindow } from './totals/compare.ts';
export { withCopyOf } from './sources/copy.ts';
export { coverageOf, type Coverage } from './coverage/coverage.ts';
export { groupingKey, nameKindOf, partyKey, visibleKey } from './fields/dimensions.ts';
export { Engine } from './gate/engine.ts';
export { EVERYTHING, keyOfEntitlement, type Entitlement } from './gate/entitlement.ts';
export { openReader } from './sources/held-merges.ts';
export { countByFileAndPeriod, countUnconverted, sumsByRate } from './records/holding-counts.ts';
export { suggestKeywords } from './suggestions/keyword-suggestions.ts';
export { likeGoodsKey, likeGoodsName } from './fields/like-goods.ts';
export { fillRates } from './sources/lookup-tables.ts';
export { notesOn } from './selection/notes.ts';
export { listOutliers, markRecords } from './records/outliers.ts';
export { pivotTable } from './pivot/pivot-table.ts';
export { runPivot } from './pivot/run-pivot.ts';
export { pricedRecords, pricedSums } from './sources/priced.ts';
export { listProducts, productsTable } from './totals/products.ts';
export { mayOverlap } from './fields/pruning.ts';
export { Reader } from './gate/reader.ts';
export {
  countRecords,
  countrySql,
  readRecords,
  readRecordSource,
  recordColumnSql,
  recordOrderSql,
  recordPriceSql,
} from './records/records.ts';
export { revisionBreaks } from './coverage/revisions.ts';
export { needsOf, type Need } from './sources/roll-up-choice.ts';
export { runQuery } from './totals/run-query.ts';
export { describeHoldings, describeSelection } from './selection/selection.ts';
export { IN_ORDER_OF_TIME } from './totals/series.ts';
export { sourcesBehind } from './coverage/sources.ts';
export { countStated } from './selection/stated.ts';
export { suggest } from './suggestions/suggest.ts';
export { allowsPeriod, splitsPeriod, withoutTime } from './fields/time-filter.ts';
export { countEach, countFirstMatches } from './coverage/touched.ts';
export {
  countListable,
  countLoneRecords,
  listableAmong,
  readListable,
  sampleIds,
  type Listable,
} from './records/listable.ts';
