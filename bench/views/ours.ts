import { CRITERIA } from '../../contract/analysis/indicators/index.ts';
import { extremesOf } from '../../contract/analysis/indicators/present.ts';
import { formatValue } from '../../contract/analysis/indicators/table.ts';
import { monthName } from '../../contract/analysis/indicators/wording.ts';
import { OTHER_KEYS, type PivotPath } from '../../contract/trade/pivot.ts';
import type { Change, Figures } from '../../contract/trade/query.ts';
import type { Client } from '../server.ts';
import {
  BALANCE_ROWS,
  CANDIDATES,
  isOverTime,
  PAGE_ROWS,
  PIVOT,
  STATED,
  SUGGESTIONS,
  TURNOVER_ROWS,
  UNITS,
  type Asker,
  type Table,
} from './asker.ts';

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

const pivotKey = ([key]: PivotPath = []): string | null => (key === OTHER_KEYS ? 'others' : (key ?? null));

/** The report's figures that no table of it has. */
const IN_SENTENCES = [
  /it changed by (\S+) a year/,
  /highest in (\S+) \((\S+)\) and lowest in (\S+) \((\S+)\)/,
  /lay between (\S+) and (\S+)/,
  /(\d+) new, (\d+) returned, (\d+) lost and (\d+) kept/,
  /largest (newcomer|that left) is (.+) \((\S+)/,
  /Of the (\S+) named/,
  /HHI of (\S+)\./,
];

/** Asks a running server. */
export function portolan(client: Client): Asker {
  return {
    async selection(filter) {
      const { total, stated } = await client.call('selection', { filter });
      return [[...cellsOf(total), ...STATED.map((field) => stated[field])]];
    },
    async groups(filter, { largest, ...grouping }) {
      const sort = isOverTime(grouping)
        ? ({ by: 'key', direction: 'asc' } as const)
        : largest && ({ by: largest, direction: 'desc' } as const);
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
    async subheadings(filter) {
      const { rows, breaks } = await client.call('hsCodes', { filter, level: 'hs6' });
      const breaksOf = (key?: string | null): Table =>
        breaks.filter(({ code }) => code === key).map(({ code, change, revision }) => [code, change, revision]);
      return [
        ...rows.map(({ keys, figures, change, label }) => [...keys, ...cellsOf(figures), ...growth(change), label]),
        ...rows.flatMap(({ keys }) => breaksOf(keys[0])),
      ];
    },
    async keywords(filter) {
      const { rows, others, total, totalChange, suggested } = await client.call('keywordStat', { filter });
      return [
        rows.map(({ keys, figures, change }) => [...keys, ...cellsOf(figures), ...growth(change)]),
        others ? [cellsOf(others)] : [],
        [[...cellsOf(total), ...growth(totalChange)]],
        suggested.map(({ word, records }) => [word, records]),
      ];
    },
    async pivot(filter) {
      const { rows, columns, cells } = await client.call('pivot', { filter, layout: PIVOT });
      return cells
        .toSorted((a, b) => a.row - b.row || a.column - b.column)
        .map(({ row, column, values, records, priceCoverage }) => [
          pivotKey(rows[row]),
          pivotKey(columns[column]),
          ...values,
          records,
          priceCoverage,
        ]);
    },
    async balance(filter, by) {
      const found = await client.call('balanceIndicator', { filter, by, limit: BALANCE_ROWS });
      if (found.unavailable) throw new Error(`There is no balance to measure: ${found.unavailable.code}`);
      return [{ ...found, key: null }, ...found.rows].map((row) => [
        row.key,
        row.exportsUsd,
        row.importsUsd,
        row.balanceUsd,
      ]);
    },
    async trendPanels(filter) {
      const [change, { cagr }, seasons] = await Promise.all([
        client.call('changeIndicator', { filter }),
        client.call('cagrIndicator', { filter }),
        client.call('seasonalityIndicator', { filter }),
      ]);
      const { peak, trough } = extremesOf(seasons) ?? {};
      const ends = [peak, trough].flatMap((end) =>
        end ? [monthName(end.month, 'en'), formatValue(end.index, 'index')] : [],
      );
      return [
        ...[change.volumeEffectUsd, change.priceEffectUsd, change.unpricedEffectUsd, change.changeUsd].map((own) => [
          own,
        ]),
        [...(cagr === null ? [] : [formatValue(cagr, 'growth')]), ...ends],
      ];
    },
    async buyerPanels(filter) {
      const [{ rowCount, hhi }, { counts, rows }] = await Promise.all([
        client.call('concentrationIndicator', { filter, by: 'importer', limit: 1 }),
        client.call('turnoverIndicator', { filter, by: 'importer', limit: TURNOVER_ROWS }),
      ]);
      return [
        [rowCount, hhi],
        ...rows.map(({ state, baseValueUsd, valueUsd, key }) => [state, counts[state], baseValueUsd, valueUsd, key]),
      ];
    },
    async report(filter) {
      const { facts, sections } = await client.call('marketReport', { filter, language: 'en' });
      const figuresIn = (sentence: string) => IN_SENTENCES.flatMap((pattern) => pattern.exec(sentence)?.slice(1) ?? []);
      return [
        [facts.map(({ value }) => value)],
        // The first column of these two is fixed wording.
        ...sections.map(({ id, table, sentences }) => [
          ...(table?.rows ?? []).map(({ cells }) => (id === 'change' || id === 'sources' ? cells.slice(1) : cells)),
          sentences.flatMap(figuresIn),
        ]),
      ];
    },
    async candidates(filter) {
      const { rows, rowCount } = await client.call('candidatesIndicator', {
        filter,
        by: 'exporter',
        limit: CANDIDATES,
      });
      return rows.map((row) => [
        ...[row.name, row.score, ...CRITERIA.map((criterion) => row.scores[criterion])],
        ...[row.records, row.valueUsd, row.weightKg, row.share, row.price, row.priceCoverage],
        // As a ratio, since the twelfth digit of a gap near zero depends on the order of adding.
        row.priceGap === null ? null : 1 + row.priceGap,
        ...[row.comparedShare, row.activePeriods, row.partners, row.firstSeen, row.lastSeen, rowCount],
      ]);
    },
  };
}
