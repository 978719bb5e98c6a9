import { COMPANY_FIELDS, isOneOf, TIME_FIELDS, WORLD, type Dimension } from '../../../contract/trade/fields.ts';
import type { Filter } from '../../../contract/trade/query.ts';
import { STATED } from '../../store/index.ts';
import { groupingKey } from '../fields/dimensions.ts';
import type { Reader } from '../gate/reader.ts';

export type Stated = Partial<Record<Dimension, number>>;

const ALWAYS = ['dataset', 'flow', ...TIME_FIELDS];

/**
 * Over summed rows, the number of records that state the field. `isRolledUp` if they have the `stated_` counts. Otherwise,
 * the columns known to be `filled` are not read.
 */
export function statedSql(dimension: Dimension, isRolledUp: boolean, filled: string[] = []): string {
  if (ALWAYS.includes(dimension)) return 'sum(records)';
  const key = /^hs\d$/.test(dimension) ? 'hs' : groupingKey(dimension);
  if (isRolledUp) return `sum(${key.replace(/\w+/g, (word) => (word in STATED ? `stated_${word}` : word))})`;
  if (dimension === 'partner') return `count(nullif(partner, '${WORLD}'))`;
  return `count(${key.replace(/\w+/g, (word) => (word in STATED && filled.includes(word) ? '1' : word))})`;
}

/** The fields that placeholders or merges can empty, of which a roll-up's count may therefore be out of date. */
export function canBeEmptied({ snapshot, mergedColumns }: Reader, dimension: Dimension): boolean {
  if (dimension === 'partner') return mergedColumns.includes('partner');
  return isOneOf(COMPANY_FIELDS, dimension) && snapshot.placeholders.length > 0;
}

export async function countStated(reader: Reader, filter: Filter, dimensions: readonly Dimension[]): Promise<Stated> {
  if (dimensions.length === 0) return {};
  const isRolledUp = !dimensions.some((field) => canBeEmptied(reader, field)) && reader.rollsUp(['stated'], filter);
  const counts = dimensions.map((field) => `coalesce(${statedSql(field, isRolledUp)}, 0)::DOUBLE AS "${field}"`);
  const [row = {}] = await reader.rows<Stated>(
    `SELECT ${counts.join(', ')} FROM ${reader.summed([isRolledUp ? 'stated' : 'single'], filter)}`,
  );
  return row;
}
