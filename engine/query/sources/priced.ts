import type { Filter, Query } from '../../../contract/trade/query.ts';
import { sql, type Sql } from '../../sql/index.ts';
import { hasKeyword } from '../fields/conditions.ts';
import { KEYWORD_TEXT } from '../fields/keyword-pattern.ts';
import { perSql } from '../fields/outlier-rule.ts';
import { codePrefixes } from '../fields/pruning.ts';
import type { Reader } from '../gate/reader.ts';
import { heldRecords } from './held-records.ts';
import { isPlain } from './segments.ts';
import { asSummed, summedRows } from './summed-rows.ts';
import { isByWeight } from '../../../contract/trade/units.ts';

export interface Pricing extends Pick<Query, 'priceBasis' | 'currency' | 'keywords'> {
  filters: Filter[];
}

/** Each record once for every word that it has, with that word as its description. Those with none have no description. */
function byKeyword(reader: Reader, records: Sql, keywords: string[], filters: Filter[]): Sql {
  const found = keywords.map((word) => sql`CASE WHEN ${hasKeyword(word, sql`text`)} THEN ${sql.text(word)} END`);
  // Descriptions repeat, so each is searched once.
  const worded = (from: Sql): Sql => sql`SELECT worded.* REPLACE (word AS description) FROM ${from} AS worded
    LEFT JOIN (SELECT text, unnest(list_distinct([${found}]::VARCHAR[])) AS word
      FROM (SELECT DISTINCT ${KEYWORD_TEXT} AS text FROM ${from})) ON text = ${KEYWORD_TEXT}`;
  // The records of some codes are few, and cost less to keep than to find twice.
  const keeps = !isPlain(reader) && filters.some(codePrefixes);
  return sql`(${keeps ? sql`WITH kept AS MATERIALIZED ${records} ${worded(sql`kept`)}` : worded(records)})`;
}

/** The records with `money`, the value to add up, and `per`, the amount that a price divides it by. */
export function pricedRecords(reader: Reader, pricing: Pricing): Sql {
  const { filters, priceBasis, currency, keywords } = pricing;
  const records = heldRecords(reader, ...filters, ...(currency ? [{ include: { currency: [currency] } }] : []));
  return sql`(SELECT *, ${currency ? 'value' : 'usd'} AS money, ${perSql(priceBasis)} AS per
    FROM ${keywords ? byKeyword(reader, records, keywords, filters) : records})`;
}

/** Roll-ups are in US dollars and kilograms. */
export function hasUsualUnits({ priceBasis, currency, keywords }: Omit<Pricing, 'filters'>): boolean {
  return !currency && !keywords && isByWeight(priceBasis);
}

/** `pricedRecords` as rows to add up. */
export function summedRecords(reader: Reader, pricing: Pricing): Sql {
  return asSummed(pricedRecords(reader, pricing), sql`money`, sql`per`);
}

/** The same, from roll-ups where they can tell. */
export function pricedSums(reader: Reader, pricing: Pricing, reads: Sql[]): Sql {
  return hasUsualUnits(pricing) ? summedRows(reader, reads, ...pricing.filters) : summedRecords(reader, pricing);
}
