import { sameMarket, type Market } from '../../../contract/shop/orders/index.ts';
import { PREVIEW_LEVELS, type Preview } from '../../../contract/shop/products/index.ts';
import { AppError } from '../../../contract/catalogue.ts';
import { shareOf } from '../../../contract/trade/figures.ts';
import { periodOfDate } from '../../../contract/trade/periods.ts';
import type { Figures, QueryResult } from '../../../contract/trade/query.ts';
import { describeSelection, readRecords, runQuery } from '../../../engine/query/index.ts';
import type { Workspace } from '../../workspace.ts';
import { askStore, recordsOf, stockOf, type Product } from './stock.ts';

const SHOWN_ROWS = 5;
const TOP_TRADERS = 5;
/** With fewer records or traders, even a rough figure would describe single ones. */
const LEAST_CROWD = 5;
const SHARE_STEPS = 20;
const TOLD_FIELDS = [
  'partner',
  'hs',
  'description',
  'importer',
  'exporter',
  'manufacturer',
  'port',
  'foreignPort',
  'originPlace',
  'transport',
  'tradeMode',
] as const;

/** An unknown country is kept as it was written, and that text could be anything. */
const countryCodeOf = (key: string | null): string | null => (key && /^[A-Z]{2}$/.test(key) ? key : null);

/** Rounds a share up to one of a few steps, counted from 1. */
const stepOf = (share: number, steps: number): number => Math.min(Math.max(Math.ceil(share * steps), 1), steps);

function trendOf(months: QueryResult['rows']): Preview['months'] {
  const measure = (['valueUsd', 'weightKg'] as const).find((one) => months.some(({ figures }) => figures[one]));
  const amountOf = (figures: Figures): number | null =>
    measure && figures.records >= LEAST_CROWD ? figures[measure] : null;
  const largest = Math.max(0, ...months.map(({ figures }) => amountOf(figures) ?? 0));
  return months.map(({ keys, figures }) => {
    const amount = amountOf(figures);
    const level = amount === null || largest === 0 ? null : stepOf(amount / largest, PREVIEW_LEVELS);
    return { period: keys[0] ?? '', records: figures.records, level };
  });
}

/** The same for everyone who asks: no parameter moves it to other rows. */
export async function previewOf(workspace: Workspace, product: Product, market: Market): Promise<Preview> {
  if (!(await stockOf(workspace, product)).some((one) => sameMarket(one, market))) throw new AppError('lineEmpty');
  const filter = recordsOf(product, market);
  return askStore(workspace, ['preview', filter], async (reader) => {
    const [months, traders, records, { stated, total }] = await Promise.all([
      runQuery(reader, { filter, by: ['month'], sort: { by: 'key', direction: 'asc' } }),
      runQuery(reader, { filter: { ...filter, exclude: { trader: [null] } }, by: ['trader'], top: TOP_TRADERS }),
      readRecords(reader, { filter, sort: [], offset: 0, limit: SHOWN_ROWS, locale: 'en' }),
      describeSelection(reader, filter),
    ]);
    return {
      months: trendOf(months.rows),
      rows: records.rows.map(({ date, partner, hs, transport }) => ({
        period: periodOfDate(date),
        partner: countryCodeOf(partner),
        hs,
        transport,
      })),
      traders: {
        count: traders.groupCount,
        topShares: (traders.groupCount < LEAST_CROWD ? [] : traders.rows).map(
          ({ figures }) => stepOf(shareOf(figures, total) ?? 0, SHARE_STEPS) / SHARE_STEPS,
        ),
      },
      fields: TOLD_FIELDS.map((field) => ({ field, share: (stated[field] ?? 0) / total.records })).filter(
        ({ share }) => share > 0,
      ),
    };
  });
}
