import { addMonths } from '../../contract/trade/periods.ts';
import type { Filter, Measure } from '../../contract/trade/query.ts';
import { textLiteral } from '../../server/trade/duckdb/index.ts';
import { YEARS } from '../records.ts';
import { isOverTime, PAGE_ROWS, STATED, SUGGESTIONS, UNITS, type Asker, type Grouping, type Table } from './asker.ts';

const columnOf = (field: string): string => field.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);

/** The table has one dataset, and so no column for it. */
function conditionOf({ include: { dataset, hs, ...include } = {}, exclude = {}, from, to }: Filter): string {
  const among = ([field, values]: [string, (string | null)[]]): string =>
    `${field === 'hsExact' ? 'hs' : columnOf(field)} IN (${values.map((value) => textLiteral(value ?? '')).join(', ')})`;
  return [
    'true',
    ...(hs ?? []).map((prefix) => `hs LIKE '${prefix}%'`),
    ...Object.entries(include).map(among),
    ...Object.entries(exclude).map((entry) => `(${among(entry)}) IS NOT TRUE`),
    ...(from ? [`date >= DATE '${from}-01'`] : []),
    ...(to ? [`date < DATE '${addMonths(to, 1)}-01'`] : []),
  ].join(' AND ');
}

/** DuckDB is a little faster with CASE than with FILTER. */
const sumOf = (column: string, condition?: string): string =>
  `sum(${condition ? `CASE WHEN ${condition} THEN ${column} END` : column})::VARCHAR::FLOAT8`;

function amounts(during?: string): string[] {
  const priced = `value_usd > 0 AND weight_kg > 0 ${during ? `AND ${during}` : ''}`;
  return [during, priced].flatMap((condition) => [sumOf('value_usd', condition), sumOf('weight_kg', condition)]);
}

const FIGURES = [
  'count(*)::FLOAT8',
  ...amounts(),
  ...UNITS.map((unit) => sumOf('quantity', `unit = '${unit}'`)),
  'min(date)::VARCHAR',
  'max(date)::VARCHAR',
];

/** The last year against the one before. Portolan has to find out which periods it may compare. */
const GROWTH = YEARS.slice(-2)
  .toReversed()
  .flatMap((year) => amounts(`date BETWEEN DATE '${year}-01-01' AND DATE '${year}-12-31'`));

const PRICE = 'CASE WHEN value_usd > 0 AND weight_kg > 0 THEN value_usd::FLOAT8 / weight_kg::FLOAT8 END';
const MEASURES: Record<Measure, string[]> = {
  partners: ['count(DISTINCT partner)::FLOAT8'],
  companies: [`count(DISTINCT CASE flow WHEN 'import' THEN importer ELSE exporter END)::FLOAT8`],
  label: ['mode(product)'],
  priceSpread: [1, 2, 3, 4, 5].map((place) => `quantile_cont(${PRICE}, [0, 0.25, 0.5, 0.75, 1])[${place}]`),
};

/** What is grouped by, and how that is shown. */
function keyOf(field: string): [string, string] {
  const [month, quarter] = [`date_trunc('month', date)::DATE`, `date_trunc('quarter', date)::DATE`];
  if (field === 'month') return [month, `left(${month}::VARCHAR, 7)`];
  if (field === 'quarter') return [quarter, `left(${quarter}::VARCHAR, 5) || 'Q' || extract(quarter FROM ${quarter})`];
  const column = field === 'hs4' ? 'left(hs, 4)' : columnOf(field);
  return [column, column];
}

/** Answers each question with one statement, written by hand, over the table `records`. `held` are a buyer's purchases. */
export function baseline(
  run: (statement: string) => Promise<Table>,
  { held, searched = ['description'] }: { held?: Filter[]; searched?: string[] } = {},
): Asker {
  const anyOf = (filters: Filter[]): string => filters.map((own) => `(${conditionOf(own)})`).join(' OR ');
  function from(filter: Filter): string {
    const word = filter.words?.all;
    const hasWord = word ? `AND (${searched.map((column) => `${column} ILIKE '%${word}%'`).join(' OR ')})` : '';
    const selected = `FROM records WHERE ${conditionOf(filter)} ${hasWord}`;
    if (!held) return selected;
    // In the form that Portolan uses, which is faster here too than the bare alternatives.
    const codes = filter.include?.hs ? 'true' : anyOf(held.map(({ include }) => ({ include: { hs: include?.hs } })));
    const cases = held.map((own) => `WHEN ${conditionOf(own)} THEN true`);
    return `${selected} AND (${codes}) AND CASE ${cases.join(' ')} ELSE false END`;
  }

  function groups(filter: Filter, grouping: Grouping): Promise<Table> {
    const { by = [], top, compare, measures = [] } = grouping;
    const keys = by.map(keyOf);
    const shown = keys.map(([, text]) => text);
    const columns = [
      ...shown,
      ...FIGURES,
      ...(compare && !isOverTime(grouping) ? GROWTH : []),
      ...measures.flatMap((measure) => MEASURES[measure]),
    ];
    const order = isOverTime(grouping)
      ? shown.map((text) => `lower(${text})`)
      : ['sum(value_usd) DESC', 'sum(weight_kg) DESC NULLS LAST'];
    const grouped = `GROUP BY ${keys.map(([key]) => key).join(', ')} ORDER BY ${order.join(', ')}`;
    const ending = by.length > 0 ? grouped : 'HAVING count(*) > 0';
    return run(`SELECT ${columns.join(', ')} ${from(filter)} ${ending} ${top ? `LIMIT ${top}` : ''}`);
  }

  return {
    groups,
    selection: (filter) =>
      run(
        `SELECT ${[...FIGURES, ...STATED.map((field) => `count(${columnOf(field)})::FLOAT8`)].join(', ')} ${from(filter)}`,
      ),
    async products(filter) {
      const [month, shown] = keyOf('month');
      const tables = await Promise.all([
        groups(filter, { by: ['hs4'], compare: 'previousYear', measures: ['label'] }),
        run(`SELECT ${shown}, ${sumOf('value_usd')} ${from(filter)} GROUP BY ${month} ORDER BY 1`),
      ]);
      return tables.flat();
    },
    async page(filter, { by, direction, offset }) {
      const order = by === 'importer' ? 'lower(importer)' : columnOf(by);
      const [total, rows] = await Promise.all([
        run(`SELECT count(*)::FLOAT8 ${from(filter)}`),
        run(`SELECT reference, importer, description, value_usd, * EXCLUDE (reference, importer, description, value_usd)
          ${from(filter)} ORDER BY ${order} ${direction}, rowid LIMIT ${PAGE_ROWS} OFFSET ${offset}`),
      ]);
      return [...total, ...rows.map((row) => row.slice(0, 4))];
    },
    companies(filter, typed) {
      const roles = ['importer', 'exporter', 'manufacturer'];
      const mentions = roles.map((role, index) => {
        const isNew = roles.slice(0, index).map((earlier) => ` AND ${role} <> ${earlier}`);
        return `SELECT ${role} AS name ${from(filter)} AND ${role} ILIKE '%${typed}%' ${isNew.join('')}`;
      });
      return run(`SELECT name, count(*)::FLOAT8 FROM (${mentions.join(' UNION ALL ')}) GROUP BY name
        ORDER BY name ILIKE '${typed}%' DESC, 2 DESC, name LIMIT ${SUGGESTIONS}`);
    },
  };
}
