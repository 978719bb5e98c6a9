import type { Filter, Measure } from '../../contract/trade/query.ts';
import { HS_REVISIONS } from '../../contract/trade/revisions.ts';
import { isOverTime, PAGE_ROWS, STATED, SUGGESTIONS, type Asker, type Grouping, type Table } from './asker.ts';
import { balance, buyerPanels, candidates } from './baseline-indicators.ts';
import { byKeyword, keywordTotals } from './baseline-keywords.ts';
import { pivot } from './baseline-pivot.ts';
import { trendPanels } from './baseline-report-periods.ts';
import { report } from './baseline-report.ts';
import { columnOf, conditionOf, FIGURES, GROWTH, keyOf, PRICE, sumOf } from './baseline-sql.ts';

const CODES_LISTED = 300;

const MEASURES: Record<Measure, string[]> = {
  partners: ['count(DISTINCT partner)::FLOAT8'],
  companies: [`count(DISTINCT CASE flow WHEN 'import' THEN importer ELSE exporter END)::FLOAT8`],
  label: ['mode(product)'],
  priceSpread: [1, 2, 3, 4, 5].map((place) => `quantile_cont(${PRICE}, [0, 0.25, 0.5, 0.75, 1])[${place}]`),
};

/** `row` is a code and its `FIGURES`, which end with its first and last date. */
function revisionBreaks(row: Table[number], months: string[]): Table {
  const [first, last] = row.slice(FIGURES.length - 1).map((date) => Number(String(date).slice(0, 4)));
  const isHeld = (year: number): boolean => months.some((month) => month.startsWith(String(year)));
  return HS_REVISIONS.flatMap((revision) => {
    if (first === revision && isHeld(revision - 1)) return [[row[0], 'appears', revision]];
    return last === revision - 1 && isHeld(revision) ? [[row[0], 'vanishes', revision]] : [];
  });
}

/** Answers each question with SQL written by hand, over the table `records`. `held` are a buyer's purchases. */
export function baseline(run: (statement: string) => Promise<Table>, { held }: { held?: Filter[] } = {}): Asker {
  const anyOf = (filters: Filter[]): string => filters.map((own) => `(${conditionOf(own)})`).join(' OR ');
  function from(filter: Filter): string {
    const word = filter.words?.all ?? filter.words?.phrase;
    const hasWord = word ? `AND contains(search_text, '${word}')` : '';
    const selected = `FROM records WHERE ${conditionOf(filter)} ${hasWord}`;
    if (!held) return selected;
    // In the form that Portolan uses, which is faster here too than the bare alternatives.
    const codes = filter.include?.hs ? 'true' : anyOf(held.map(({ include }) => ({ include: { hs: include?.hs } })));
    const cases = held.map((own) => `WHEN ${conditionOf(own)} THEN true`);
    return `${selected} AND (${codes}) AND CASE ${cases.join(' ')} ELSE false END`;
  }

  function groups(filter: Filter, grouping: Grouping): Promise<Table> {
    const { by = [], top, compare, measures = [], keywords, largest } = grouping;
    const keys = by.map(keyOf);
    const shown = keys.map(([, text]) => text);
    const columns = [
      ...shown,
      ...FIGURES,
      ...(compare && !isOverTime(grouping) ? GROWTH : []),
      ...measures.flatMap((measure) => MEASURES[measure]),
    ];
    const byName = shown.map((text) => `lower(${text})`);
    const tieBreaks = largest ? byName : ['sum(weight_kg) DESC NULLS LAST'];
    const order = isOverTime(grouping) ? byName : ['sum(value_usd) DESC', ...tieBreaks];
    const grouped = `GROUP BY ${keys.map(([key]) => key).join(', ')} ORDER BY ${order.join(', ')}`;
    const ending = by.length > 0 ? grouped : 'HAVING count(*) > 0';
    const records = keywords ? byKeyword(from(filter), keywords) : from(filter);
    return run(`SELECT ${columns.join(', ')} ${records} ${ending} ${top ? `LIMIT ${top}` : ''}`);
  }

  const source = { run, from };
  return {
    groups,
    keywords: (filter) => keywordTotals(source, filter),
    pivot: (filter) => pivot(source, filter),
    balance: (filter, by) => balance(source, filter, by),
    candidates: (filter, months) => candidates(source, filter, months),
    trendPanels: (filter, months) => trendPanels(source, filter, months),
    buyerPanels: (filter) => buyerPanels(source, filter),
    report: (filter, months) => report(source, filter, months),
    async subheadings(filter, months) {
      const codes = await groups(filter, {
        by: ['hs6'],
        top: CODES_LISTED,
        compare: 'previousYear',
        measures: ['label'],
      });
      return [...codes, ...codes.flatMap((row) => revisionBreaks(row, months))];
    },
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
      const key = by === 'importer' ? 'lower(importer)' : columnOf(by);
      const paged = `ORDER BY key ${direction}, id LIMIT ${PAGE_ROWS} OFFSET ${offset}`;
      const keys = `SELECT rowid AS place, id, ${key} AS key ${from(filter)}`;
      // Only keys are sorted, and a search runs once for both the count and the page.
      const found = await run(
        filter.words
          ? `WITH found AS MATERIALIZED (${keys}) SELECT place, (SELECT count(*) FROM found)::FLOAT8 FROM found ${paged}`
          : `SELECT place, (SELECT count(*) ${from(filter)})::FLOAT8 FROM (${keys}) ${paged}`,
      );
      const shown = 'reference, importer, description, value_usd';
      const rows = await run(`SELECT ${shown}, * EXCLUDE (${shown}, search_text) FROM records
        WHERE rowid IN (${found.map(([place]) => place).join(', ')}) ORDER BY ${key} ${direction}, id`);
      return [[found[0]?.[1]], ...rows.map((row) => row.slice(0, 4))];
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
