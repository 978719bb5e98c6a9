export { coverageOf, type Coverage } from './coverage/coverage.ts';
export { revisionBreaks } from './coverage/revisions.ts';
export { sourcesBehind } from './coverage/sources.ts';
export { countEach, countFirstMatches } from './coverage/touched.ts';
export { areaAtEndSql, fieldSql, groupingKey, IS_SHIPMENT, partyKey } from './fields/dimensions.ts';
export { likeGoodsKey, likeGoodsName } from './fields/like-goods.ts';
export { mayOverlap } from './fields/pruning.ts';
export { allowsPeriod, splitsPeriod, withoutTime } from './fields/time-filter.ts';
export { Engine } from './gate/engine.ts';
export { EVERYTHING, type Entitlement } from './gate/entitlement.ts';
export { Reader } from './gate/reader.ts';
export { pivotTable } from './pivot/pivot-table.ts';
export { runPivot } from './pivot/run-pivot.ts';
export { countByFileAndPeriod, countUnconverted, sumsByRate } from './records/holding-counts.ts';
export {
  countListable,
  countLoneRecords,
  listableAmong,
  readListable,
  sampleIds,
  type Listable,
} from './records/listable.ts';
export { listOutliers, markRecords } from './records/outliers.ts';
export { countRecords, readRecords, readRecordSource, recordOrderSql, recordPriceSql } from './records/records.ts';
export { notesOn } from './selection/notes.ts';
export { describeHoldings, describeSelection } from './selection/selection.ts';
export { countStated } from './selection/stated.ts';
export { openReader } from './sources/held-merges.ts';
export { conditionOf, declaredRecords, heldRecords } from './sources/held-records.ts';
export { countrySql, ratesSql, ratesTable } from './sources/lookup-tables.ts';
export { pricedRecords, pricedSums } from './sources/priced.ts';
export { namesTable, visibleKey } from './sources/spellings.ts';
export { FIGURES } from './sources/summed-rows.ts';
export { suggestKeywords } from './suggestions/keyword-suggestions.ts';
export { suggest } from './suggestions/suggest.ts';
export { latestWindow } from './totals/compare.ts';
export { listProducts, productsTable } from './totals/products.ts';
export { runQuery } from './totals/run-query.ts';
export { IN_ORDER_OF_TIME } from './totals/series.ts';
export { addedCell, addedField, LOWER_GOODS, type AddedField } from './fields/added.ts';
export { declaredKey } from './sources/merged-records.ts';
export { countingOnce, readerOfOnly } from './counting/counting.ts';
export { answeredPeriods } from './coverage/fetched.ts';
export { withDates } from './coverage/latest.ts';
export { inTextOrder } from './totals/text-order.ts';
export { inPartyOrder, sumOfCells, sumsByParty, valueOfCells, withShownKeys } from './totals/warm-parties.ts';
export { asDuckDouble, keysOf, ORIGIN_COLUMNS, warmRecords } from './warm/index.ts';
