import { textLiteral } from '../../duckdb/index.ts';
import type { Scratch } from '../scratch.ts';
import { fold } from '../values/text.ts';
import { TOTAL_PATTERN } from '../values/vocabulary.ts';
import { namesAnAmount } from './rules.ts';
import { flowIn, holdsAmounts } from './amounts.ts';
import { readHeader } from './header-words.ts';
import { readPeriodHeader } from '../values/period-headers.ts';
import type { Measure } from './plan.ts';
import { measureIn } from './statements.ts';
import type { Column, Table } from './table.ts';
import { mayBe, shareOf } from './value-kinds.ts';

const MAX_MEASURES = 30;

const isMeasure = (name: string): boolean => {
  const words = readHeader(name);
  return namesAnAmount(words) || words.tags.has('other') || words.tags.has('scaled') || measureIn([name]) !== undefined;
};

/** The measure's name as a header that the rules can read, without the words that describe the goods. */
function labelOf(name: string): string {
  const words = readHeader(readPeriodHeader(name)?.rest ?? name);
  if (namesAnAmount(words) && words.unknown === 0) return readPeriodHeader(name)?.rest ?? name;
  const stated = measureIn([name]) ?? (words.tags.has('scaled') && !words.tags.has('other') ? 'value' : undefined);
  const basis = (['cif', 'fob'] as const).filter((tag) => words.tags.has(tag));
  return stated === undefined ? name : [flowIn(words), ...basis, stated].filter(Boolean).join(' ');
}

/** The column that says what each row's figures are, and the one with their unit. */
function measureColumns({ columns }: Table): { column?: Column; unit?: Column } {
  const isOnly = (tag: 'measure' | 'unit'): Column | undefined =>
    columns.find(
      (column) =>
        mayBe(column, 'text') &&
        column.words.unknown === 0 &&
        column.words.tags.has(tag) &&
        [...column.words.tags].every((own) => own === tag || own === 'name'),
    );
  const [headed, unit] = [isOnly('measure'), isOnly('unit')];
  if (headed?.values.some((cell) => /\p{L}/u.test(cell) && (!/^\d/.test(cell) || isMeasure(cell))))
    return { column: headed, unit };
  // Under any header, where the figures' own header says no more than "Value".
  const amounts = columns.filter(holdsAmounts);
  if (amounts.some(({ words }) => words.currency ?? !words.tags.has('value')) || amounts.length > 1) return {};
  const namesMeasures = ({ values, words }: Column): boolean =>
    values.length > 1 &&
    !words.tags.has('currency') &&
    values.every((cell) => cell.length > 1 && isMeasure(cell)) &&
    values.some((cell) => Boolean(readHeader(cell).currency) || readHeader(cell).tags.has('value'));
  const column = columns.find((each) => each !== unit && mayBe(each, 'text') && namesMeasures(each));
  const isMoneyOrMass = (cell: string): boolean => measureIn([cell]) !== undefined;
  return column
    ? { column, unit }
    : unit?.values.some(isMoneyOrMass) && unit.values.every(isMeasure)
      ? { column: unit }
      : {};
}

export const hasMeasures = (table: Table): boolean => measureColumns(table).column !== undefined;

/**
 * Some tables say in a column what each row's numbers are: "Import value", "Import quantity". Each measure is then
 * read like a sheet of its own.
 */
export async function measuresOf(scratch: Scratch, table: Table): Promise<Measure[]> {
  const { column, unit } = measureColumns(table);
  if (!column) return [];
  const [cell, unitCell] = [`c${column.index}`, unit ? `c${unit.index}` : 'NULL::VARCHAR'];
  const others = table.columns
    .filter((each) => each !== column && shareOf(each, 'number') >= 0.5)
    .map(({ index }) => `c${index}`);
  const pairs = await scratch.rows<{ cell: string; unit: string | null; rows: number }>(
    `SELECT ${cell} AS cell, ${unitCell} AS unit, count(*)::DOUBLE AS rows FROM ${table.grid.table} WHERE ${table.isData} AND ${cell} IS NOT NULL
       AND NOT regexp_full_match(${cell}, ${textLiteral(`(?i)(${TOTAL_PATTERN}) ?[:：]?`)}) AND coalesce(${[...others, 'NULL'].join(', ')}) IS NOT NULL
     GROUP BY ALL ORDER BY min(line) LIMIT ${MAX_MEASURES * 20}`,
  );
  // A quantity may have many units, which its rows keep. Money in two currencies is two measures.
  const found = [...Map.groupBy(pairs, (pair) => fold(pair.cell).replace(/\s+/g, ' ')).values()].flatMap((own) => {
    const name = own[0]?.cell ?? '';
    const isOfName = `${cell} IN (${[...new Set(own.map((pair) => textLiteral(pair.cell)))].join(', ')})`;
    const rowsOf = (some: typeof own): number => some.reduce((sum, { rows }) => sum + rows, 0);
    const units = [...new Set(own.flatMap((pair) => pair.unit ?? []))];
    const isMoney = units.some((each) => readHeader(each).currency);
    const isNeeded = isMoney || (units.length === 1 && !namesAnAmount(readHeader(name)));
    if (!isNeeded) return [{ cell: name, name, rows: rowsOf(own), isData: isOfName }];
    return units.map((each) => ({
      cell: name,
      name: `${name} (${each})`,
      rows: rowsOf(own.filter((pair) => pair.unit === each)),
      isData: units.length > 1 ? `${isOfName} AND ${unitCell} = ${textLiteral(each)}` : isOfName,
    }));
  });
  if (found.length > MAX_MEASURES || found.filter(({ name }) => isMeasure(name)).length < found.length / 2) return [];
  return found.map((measure, index) => {
    // Footers and notes go with the first.
    const later = found.slice(1).map(({ isData }) => `(${isData})`);
    const isData = index === 0 ? `(${['false', ...later].join(' OR ')}) IS NOT TRUE` : measure.isData;
    return { ...measure, column, label: labelOf(measure.name), isData };
  });
}
