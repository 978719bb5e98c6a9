import type { Change, Figures } from '../../contract/trade/query.ts';
import type { Client } from '../server.ts';
import { isOverTime, PAGE_ROWS, STATED, SUGGESTIONS, UNITS, type Asker, type Table } from './asker.ts';

const amounts = (figures?: Figures): Table[number] => [
  figures?.valueUsd,
  figures?.weightKg,
  figures?.pricedValueUsd,
  figures?.pricedAmount,
];

const cellsOf = (figures: Figures): Table[number] => [
  figures.records,
  ...amounts(figures),
  ...UNITS.map((unit) => figures.quantity[unit]),
  figures.firstSeen,
  figures.lastSeen,
];

const growth = (change?: Change): Table[number] => [...amounts(change?.current), ...amounts(change?.previous)];

/** Asks a running server. */
export function portolan(client: Client): Asker {
  return {
    async selection(filter) {
      const { total, stated } = await client.call('selection', { filter });
      return [[...cellsOf(total), ...STATED.map((field) => stated[field])]];
    },
    async groups(filter, grouping) {
      const sort = isOverTime(grouping) ? ({ by: 'key', direction: 'asc' } as const) : undefined;
      const { rows } = await client.call('query', { filter, ...grouping, sort });
      return rows.map((row) => [
        ...row.keys,
        ...cellsOf(row.figures),
        ...(grouping.compare && !isOverTime(grouping) ? growth(row.change) : []),
        ...(grouping.measures ?? []).flatMap((measure): Table[number] => {
          if (measure !== 'priceSpread') return [row[measure]];
          return (['min', 'q1', 'median', 'q3', 'max'] as const).map((name) => row.priceSpread?.[name]);
        }),
      ]);
    },
    async products(filter) {
      const { rows } = await client.call('products', { filter });
      return rows.flatMap(({ hs4, figures, change, name, trend }) => [
        [hs4, ...cellsOf(figures), ...growth(change), name],
        ...trend.map(({ period, amount }) => [period, amount]),
      ]);
    },
    async page(filter, { offset, ...order }) {
      const { total, rows } = await client.call('records', { filter, sort: [order], offset, limit: PAGE_ROWS });
      return [[total], ...rows.map((row) => [row.reference, row.importer, row.description, row.valueUsd])];
    },
    async companies(filter, text) {
      const found = await client.call('suggest', { filter, text, fields: ['company'], limitPerField: SUGGESTIONS });
      return found.map(({ key, records }) => [key, records]);
    },
  };
}
