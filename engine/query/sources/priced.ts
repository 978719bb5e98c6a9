import type { Filter, Query } from '../../../contract/trade/query.ts';
import { hasKeyword } from '../fields/conditions.ts';
import { KEYWORD_TEXT } from '../fields/keyword-pattern.ts';
import { perSql } from '../fields/outlier-rule.ts';
import { codePrefixes } from '../fields/pruning.ts';
import type { Reader } from '../gate/reader.ts';
import type { Need } from './roll-up-choice.ts';
import { asSummed } from './summed-rows.ts';

export interface Pricing extends Pick<Query, 'priceBasis' | 'currency' | 'keywords'> {
  filters: Filter[];
}

/** Each record once for every word that it has, with that word as its description. Those with none have no description. */
function byKeyword(reader: Reader, records: string, keywords: string[], filters: Filter[]): string {
  const found = keywords.map(
    (word) => `CASE WHEN ${hasKeyword(word, reader.parameters, 'text')} THEN ${reader.parameters.text(word)} END`,
  );
  // Descriptions repeat, so each is searched once.
  const worded = (from: string): string => `SELECT worded.* REPLACE (word AS description) FROM ${from} AS worded
    LEFT JOIN (SELECT text, unnest(list_distinct([${found.join(', ')}]::VARCHAR[])) AS word
      FROM (SELECT DISTINCT ${KEYWORD_TEXT} AS text FROM ${from})) ON text = ${KEYWORD_TEXT}`;
  // The records of some codes are few, and cost less to keep than to find twice.
  const keeps = !reader.plain && filters.some(codePrefixes);
  return `(${keeps ? `WITH kept AS MATERIALIZED ${records} ${worded('kept')}` : worded(records)})`;
}

/** The records with `money`, the value to add up, and `per`, the amount that a price divides it by. */
export function pricedRecords(reader: Reader, pricing: Pricing): string {
  const { filters, priceBasis, currency, keywords } = pricing;
  const records = reader.records(...filters, ...(currency ? [{ include: { currency: [currency] } }] : []));
  return `(SELECT *, ${currency ? 'value' : 'usd'} AS money, ${perSql(priceBasis, reader.parameters)} AS per
    FROM ${keywords ? byKeyword(reader, records, keywords, filters) : records})`;
}

/** Roll-ups are in US dollars and kilograms. */
export function hasUsualUnits({ priceBasis, currency, keywords }: Omit<Pricing, 'filters'>): boolean {
  return !currency && !keywords && !priceBasis.startsWith('unit:');
}

/** `pricedRecords` as rows to add up. */
export function summedRecords(reader: Reader, pricing: Pricing): string {
  return asSummed(pricedRecords(reader, pricing), 'money', 'per');
}

/** The same, from roll-ups where they can tell. */
export function pricedSums(reader: Reader, pricing: Pricing, needs: Need[]): string {
  return hasUsualUnits(pricing) ? reader.summed(needs, ...pricing.filters) : summedRecords(reader, pricing);
}
