import { sameMarket, type Market } from '../../../contract/orders/index.ts';
import type { Preview } from '../../../contract/products/index.ts';
import { AppError } from '../../../contract/catalogue.ts';
import { shareOf } from '../../../contract/trade/figures.ts';
import { periodOfDate } from '../../../contract/trade/periods.ts';
import { describeSelection, readRecords, runQuery } from '../../trade/query/index.ts';
import type { Workspace } from '../../workspace.ts';
import { askStore, recordsOf, stockOf, type Product } from './stock.ts';

const SHOWN_ROWS = 5;
const TOP_TRADERS = 5;
/** With fewer records, a month's totals would give their prices away. */
const LEAST_RECORDS = 3;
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
      months: months.rows.map(({ keys, figures: { records: count, valueUsd, weightKg } }) => ({
        period: keys[0] ?? '',
        records: count,
        valueUsd: count >= LEAST_RECORDS ? valueUsd : null,
        weightKg,
      })),
      rows: records.rows.map(({ date, partner, hs, transport, weightKg }) => ({
        period: periodOfDate(date),
        partner: countryCodeOf(partner),
        hs,
        transport,
        weightKg,
      })),
      traders: {
        count: traders.groupCount,
        topShares: traders.rows.map(({ figures }) => Math.round(100 * (shareOf(figures, total) ?? 0)) / 100),
      },
      fields: TOLD_FIELDS.map((field) => ({ field, share: (stated[field] ?? 0) / total.records })).filter(
        ({ share }) => share > 0,
      ),
    };
  });
}
