import type { HeldProduct } from '../../../contract/analysis/views/index.ts';
import type { Dimension } from '../../../contract/trade/fields.ts';
import { amountOf, rankingAmount, soleQuantity } from '../../../contract/trade/figures.ts';
import type { Figures, Filter, Query, QueryResult } from '../../../contract/trade/query.ts';
import { aggregate } from './aggregate.ts';
import { type Group } from './groups.ts';
import { codePrefixes } from '../fields/pruning.ts';
import type { Reader } from '../gate/reader.ts';
import { runQuery } from './run-query.ts';
import { figuresOf } from './tally.ts';

type Grouping = 'hs4' | 'product';
type Scope = Pick<Query, 'filter' | 'currency'>;

const narrow = (filter: Filter, include: Filter['include']): Filter => ({
  ...filter,
  include: { ...filter.include, ...include },
});

/** Records with a code, by heading, or those without one, by product name. */
function sideOf(filter: Filter, grouping: Grouping): Filter {
  const uncoded = (values: (string | null)[] = []): (string | null)[] => [...values, null];
  if (grouping === 'hs4') return { ...filter, exclude: { ...filter.exclude, hs: uncoded(filter.exclude?.hs) } };
  return narrow(filter, { hsExact: [null] });
}

/** As a query ranks by amount: what is unknown comes last. */
const bySize = (a: Figures, b: Figures): number =>
  (b.valueUsd ?? -Infinity) - (a.valueUsd ?? -Infinity) ||
  (b.weightKg ?? -Infinity) - (a.weightKg ?? -Infinity) ||
  (soleQuantity(b)?.quantity ?? -Infinity) - (soleQuantity(a)?.quantity ?? -Infinity) ||
  b.records - a.records;

const largestFirst = <Row extends { figures: Figures }>(rows: Row[]): Row[] =>
  rows.toSorted((a, b) => bySize(a.figures, b.figures));

/** Adds the groups up by their stated keys at this place, in order of key. */
function figuresByKey(groups: Group[] = [], place: number): { key: string; figures: Figures }[] {
  const byKey = Map.groupBy(groups, ({ keys }) => keys[place]);
  return [...byKey]
    .flatMap(([key, own]) =>
      key
        ? {
            key,
            figures: figuresOf(
              own.flatMap(({ cells }) => cells),
              'kg',
            ),
          }
        : [],
    )
    .sort((a, b) => (a.key < b.key ? -1 : 1));
}

async function describe(reader: Reader, { filter, currency }: Scope, grouping: Grouping): Promise<HeldProduct[]> {
  // These groups are few, so they are put in order here, which spares the statements their ranking.
  const split = async (...dimensions: Dimension[]): Promise<Map<unknown, Group[]>> => {
    const by = [grouping, ...dimensions];
    const { groups } = await aggregate(reader, { filters: [filter], currency, priceBasis: 'kg', by });
    return Map.groupBy(groups, ({ keys }) => keys[0]);
  };
  const [{ rows }, months, markets] = await Promise.all([
    runQuery(reader, { filter, currency, by: [grouping], measures: ['label'], compare: 'previousYear' }),
    split('month'),
    split('reporter', 'flow'),
  ]);
  return rows.map(({ keys: [key = null], figures, change, label }) => {
    const keysAt = (place: number): string[] =>
      largestFirst(figuresByKey(markets.get(key), place)).map((part) => part.key);
    return {
      hs4: grouping === 'hs4' ? key : null,
      name: grouping === 'hs4' ? (label ?? null) : key,
      filter: { include: grouping === 'hs4' ? { hs4: [key] } : { product: [key], hs: [null] } },
      figures,
      change,
      reporters: keysAt(1),
      flows: keysAt(2),
      trend: figuresByKey(months.get(key), 1).map((month) => ({
        period: month.key,
        amount: amountOf(month.figures, rankingAmount(figures)),
      })),
    };
  });
}

/** The query's figures for every product, as rows of a heading or else a product name. */
export async function productsTable(reader: Reader, asked: Query): Promise<{ query: Query; result: QueryResult }> {
  const query = { ...asked, top: undefined, page: undefined };
  const rowsOf = async (grouping: Grouping) => {
    const { rows } = await runQuery(reader, { ...query, filter: sideOf(query.filter, grouping), by: [grouping] });
    return rows.map(({ keys: [key = null], label, ...row }) => ({
      ...row,
      keys: grouping === 'hs4' ? [key, label ?? null] : [null, key],
    }));
  };
  const [whole, ...sides] = await Promise.all([
    runQuery(reader, { ...query, by: [], measures: [] }),
    rowsOf('hs4'),
    codePrefixes(query.filter) ? [] : rowsOf('product'),
  ]);
  const rows = largestFirst(sides.flat());
  return {
    query: { ...query, by: ['hs4', 'product'], measures: query.measures.filter((measure) => measure !== 'label') },
    result: { ...whole, rows, groupCount: rows.length },
  };
}

/** Whether the filter's own codes leave room for no more headings than this. */
function hasFewHeadings(filter: Filter, most: number): boolean {
  const codes = codePrefixes(filter);
  return codes !== undefined && codes.length <= most && codes.every((code) => /^\d{4}/.test(code));
}

export async function listProducts(
  reader: Reader,
  { filter, currency, offset, limit }: Scope & { offset: number; limit: number },
): Promise<{ total: number; rows: HeldProduct[] }> {
  if (hasFewHeadings(filter, limit)) {
    const all = await describe(reader, { filter, currency }, 'hs4');
    return { total: all.length, rows: largestFirst(all).slice(offset, offset + limit) };
  }
  // A filter for codes leaves no record without one.
  const groupings: Grouping[] = codePrefixes(filter) ? ['hs4'] : ['hs4', 'product'];
  const sides = await Promise.all(
    groupings.map(async (grouping) => ({
      grouping,
      ...(await runQuery(reader, { filter: sideOf(filter, grouping), currency, by: [grouping], top: offset + limit })),
    })),
  );
  const page = largestFirst(
    sides.flatMap(({ grouping, rows }) => rows.map(({ keys: [key = null], figures }) => ({ grouping, key, figures }))),
  ).slice(offset, offset + limit);
  const described = await Promise.all(
    [...Map.groupBy(page, ({ grouping }) => grouping)].map(([grouping, products]) => {
      const chosen = narrow(sideOf(filter, grouping), { [grouping]: products.map(({ key }) => key) });
      return describe(reader, { filter: chosen, currency }, grouping);
    }),
  );
  return { total: sides.reduce((sum, { groupCount }) => sum + groupCount, 0), rows: largestFirst(described.flat()) };
}
