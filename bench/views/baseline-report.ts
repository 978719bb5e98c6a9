import { formatValue } from '../../contract/analysis/indicators/table.ts';
import { keyLabel, OTHERS } from '../../contract/trade/labels.ts';
import type { Filter } from '../../contract/trade/query.ts';
import { YEARS } from '../records.ts';
import type { Table } from './asker.ts';
import { overTime } from './baseline-report-periods.ts';
import { IS_PRICED, PRICE, PRICE_COVERAGE, sumOf, type Source } from './baseline-sql.ts';

const LISTED = 10;
const STATED = ['partner', 'hs', 'product', 'exporter', 'importer', 'value_basis'];

async function totals({ run, from }: Source, filter: Filter) {
  const [row = []] = await run(`SELECT ${sumOf('value_usd')}, ${sumOf('weight_kg')},
      ${sumOf('value_usd', IS_PRICED)} / ${sumOf('weight_kg', IS_PRICED)}, ${PRICE_COVERAGE}, count(*)::FLOAT8,
      ${[1, 2].map((place) => `quantile_cont(${PRICE}, [0.25, 0.75])[${place}]`).join(', ')},
      ${STATED.map((column) => `count(${column})::FLOAT8`).join(', ')}
    ${from(filter)}`);
  const [facts, quartiles, stated] = [row.slice(0, 5), row.slice(5, 7), row.slice(7)];
  return {
    facts,
    spread: quartiles.map((price) => formatValue(price, 'price')),
    sources: [...stated.map((count) => [count, Number(count) / Number(facts.at(-1))]), []],
  };
}

/** Over one party's records: its value in the last two years, and what that makes it. */
export const SPELLS = `${sumOf('value_usd', `year(date) = ${YEARS.at(-1)}`)} AS now,
  ${sumOf('value_usd', `year(date) = ${YEARS.at(-2)}`)} AS before,
  CASE WHEN before IS NOT NULL THEN CASE WHEN now IS NULL THEN 'lost' ELSE 'kept' END
    WHEN now IS NOT NULL THEN CASE WHEN year(min(date)) < ${YEARS.at(-1)} THEN 'returned' ELSE 'new' END END AS state`;

const TURNOVER = [
  ...['new', 'returned', 'lost', 'kept'].map((state) => `(count(*) FILTER (state = '${state}'))::VARCHAR`),
  `arg_max(name, now) FILTER (state = 'new'), max(now) FILTER (state = 'new')`,
  `arg_max(name, before) FILTER (state = 'lost'), max(before) FILTER (state = 'lost')`,
];

function turnoverOf(cells: Table[number]): Table[number] {
  const largest = (which: string, [name, value]: Table[number]) =>
    name ? [which, name, formatValue(value, 'money', 'en')] : [];
  return [...cells.slice(0, 4), ...largest('newcomer', cells.slice(4)), ...largest('that left', cells.slice(6))];
}

/** One statement gives the leaders, the others and the total, whose row has the concentration and the turnover too. */
async function ranking({ run, from }: Source, filter: Filter, field: 'partner' | 'exporter' | 'importer' | 'hs') {
  const isCompany = field === 'exporter' || field === 'importer';
  const rows = await run(`WITH parties AS (
      SELECT ${field === 'hs' ? `hs || ' ' || mode(product)` : field} AS name, sum(value_usd) AS value,
        sum(CASE WHEN ${IS_PRICED} THEN value_usd END) AS priced, sum(CASE WHEN ${IS_PRICED} THEN weight_kg END) AS weight,
        sum(CASE WHEN value_usd > 0 THEN value_usd END) AS positive ${isCompany ? `, ${SPELLS}` : ''}
      ${from(filter)} GROUP BY ${field})
    SELECT min(name), ${sumOf('value')}, ${sumOf('priced')} / ${sumOf('weight')},
      coalesce(${sumOf('priced')}, 0) / ${sumOf('positive')}, count(*)::FLOAT8,
      10000 * fsum(value::FLOAT8 ** 2) / ${sumOf('value')} ** 2 ${isCompany ? `, ${TURNOVER.join(', ')}` : ''}
    FROM (SELECT *, least(row_number() OVER (ORDER BY value DESC), ${LISTED + 1}) AS place FROM parties)
    GROUP BY ROLLUP (place) ORDER BY place NULLS LAST`);
  const [, whole, , , count, hhi, ...turnover] = rows.at(-1) ?? [];
  const labelOf = (name: string, place: number): string =>
    place === rows.length - 1 ? 'Total' : place === LISTED ? OTHERS.en : keyLabel(field, name, 'en');
  const lines = rows.map(([name, value, price, coverage], place) => [
    labelOf(String(name), place),
    value,
    Number(value) / Number(whole),
    price,
    coverage,
  ]);
  const hasSeveral = Number(count) > 1;
  return {
    hasSeveral,
    table: [...lines, hasSeveral ? [formatValue(count, 'count'), formatValue(hhi, 'count')] : []],
    turnover: turnoverOf(turnover),
  };
}

/**
 * Six statements side by side, on one copy of the selection. It takes for granted that every record names its partner,
 * seller, buyer and code.
 */
export async function report({ run, from }: Source, filter: Filter, months: string[]): Promise<Table[]> {
  await run(
    `CREATE OR REPLACE TABLE scratch.selected AS SELECT date, value_usd, weight_kg, ${STATED.join(', ')} ${from(filter)}`,
  );
  const source: Source = { run, from: () => 'FROM scratch.selected' };
  const [{ facts, spread, sources }, { trend, prices, effects }, partners, sellers, buyers, goods] = await Promise.all([
    totals(source, filter),
    overTime(source, filter, months),
    ranking(source, filter, 'partner'),
    ranking(source, filter, 'exporter'),
    ranking(source, filter, 'importer'),
    ranking(source, filter, 'hs'),
  ]);
  return [
    [facts],
    trend,
    [...prices, spread],
    [...effects, [...sellers.turnover, ...buyers.turnover]],
    ...[partners, sellers, buyers, ...(goods.hasSeveral ? [goods] : [])].map(({ table }) => table),
    sources,
  ];
}
