import { tableOf, type ColumnOf } from '../../contract/analysis/indicators/table.ts';
import { FIELDS } from '../../contract/trade/fields.ts';
import { fieldLabel, keyLabel } from '../../contract/trade/labels.ts';
import { RECORD_COLUMNS, type TradeRecord } from '../../contract/trade/record.ts';
import { parseSort, refsInSort } from '../filter/sort.ts';
import { definePanel, type ViewDeclaration } from '../panels/index.ts';
import { amountTrendPanel } from './charts.ts';
import { headlinePanel } from './headline.ts';

const LISTED = 200;
const COLUMNS = ['date', 'partner', 'hs', 'importer', 'exporter', 'weightKg', 'valueUsd'] as const;

export const recordsPanel = definePanel({
  id: 'records',
  title: ({ t }) => t('records.title'),
  // The grid asks for its rows as they are scrolled to.
  asksOnlyToExport: true,
  ask: ({ read, filter, priceBasis, currency, locale, params: { order } }) => {
    const sort = parseSort(order, [...RECORD_COLUMNS, ...refsInSort(order)]);
    return read('records', { filter, priceBasis, currency, locale, sort, limit: LISTED });
  },
  table({ total, rows }, { locale }) {
    const columns = COLUMNS.filter((name) => rows.some((row) => row[name] !== null)).map(
      (name): ColumnOf<TradeRecord> => [
        name,
        fieldLabel(name, locale),
        FIELDS[name].format ?? 'text',
        ({ [name]: cell }) => (typeof cell === 'string' ? keyLabel(name, cell, locale) : cell),
      ],
    );
    return { facts: [], table: tableOf(rows, columns), rowCount: total };
  },
  look: 'records',
});

export const recordsView: ViewDeclaration = {
  title: ({ t }) => t('views.titles.records'),
  parts: [
    headlinePanel,
    { applies: ({ params }) => Boolean(params.trend), parts: [{ ...amountTrendPanel, className: 'low' }] },
    recordsPanel,
  ],
};
