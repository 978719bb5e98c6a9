import { textLiteral } from '../../duckdb/index.ts';
import type { Scratch } from '../scratch.ts';
import { namesAnAmount } from './amounts.ts';
import { readHeader } from './header-words.ts';
import type { Plan } from './plan.ts';
import type { Table } from './table.ts';

const MAX_MEASURES = 30;

/**
 * Some tables say in a column what each row's numbers are: "Import value", "Import quantity". Each measure is then
 * read like a sheet of its own.
 */
export async function measuresOf(scratch: Scratch, table: Table): Promise<NonNullable<Plan['measure']>[]> {
  const isOnly = (tag: 'measure' | 'unit') =>
    table.columns.find(
      ({ words, isEmpty }) =>
        !isEmpty &&
        words.unknown === 0 &&
        words.tags.has(tag) &&
        [...words.tags].every((own) => own === tag || own === 'name'),
    );
  const [column, unit] = [isOnly('measure'), isOnly('unit')];
  if (!column?.values.some((cell) => /\p{L}/u.test(cell) && !/^\d/.test(cell))) return [];
  const [cell, unitCell] = [`c${column.index}`, unit ? `c${unit.index}` : 'NULL::VARCHAR'];
  const found = await scratch.rows<{ name: string; unit: string | null }>(
    `SELECT ${cell} AS name, CASE WHEN min(${unitCell}) = max(${unitCell}) THEN min(${unitCell}) END AS unit
     FROM ${table.grid.table} WHERE ${table.isData} AND ${cell} IS NOT NULL
     GROUP BY ALL ORDER BY min(line) LIMIT ${MAX_MEASURES + 1}`,
  );
  const measures = found.filter(({ name }) => namesAnAmount(readHeader(name)) || readHeader(name).tags.has('other'));
  if (found.length > MAX_MEASURES || measures.length < found.length / 2) return [];
  return measures.map(({ name, unit: unitName }, index) => {
    const others = measures.filter((other) => other.name !== name).map((other) => textLiteral(other.name));
    const { currency } = readHeader(unitName ?? '');
    // Footers and notes go with the first.
    const rest = others.length > 0 ? `coalesce(${cell} NOT IN (${others.join(', ')}), true)` : 'true';
    return {
      label: currency && !readHeader(name).currency ? `${name} (${unitName ?? ''})` : name,
      isData: index === 0 ? rest : `${cell} = ${textLiteral(name)}`,
    };
  });
}
