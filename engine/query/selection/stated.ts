import { COMPANY_FIELDS, DIMENSIONS, isOneOf, PERIOD_FIELDS, type Dimension } from '../../../contract/trade/fields.ts';
import type { Filter } from '../../../contract/trade/query.ts';
import { sql, type Sql } from '../../sql/index.ts';
import { STATED } from '../../store/index.ts';
import { groupingKey, ofEnd, ofSide } from '../fields/dimensions.ts';
import type { Reader } from '../gate/reader.ts';
import { heldRecords } from '../sources/held-records.ts';
import { mergedColumns } from '../sources/merged-records.ts';
import { rollsUp } from '../sources/roll-up-choice.ts';
import { summedRows } from '../sources/summed-rows.ts';
import { numbersOf, type WarmRecords } from '../warm/index.ts';

export type Stated = Partial<Record<Dimension, number>>;

const ALWAYS = ['dataset', 'flow', ...PERIOD_FIELDS];

/** What a statement reads of a roll-up that has counted the stated fields. */
export const STATED_COUNTS = sql`${Object.keys(STATED).map((name) => sql.column(`stated_${name}`))}`;

/** What is NULL where a record does not state the field. Over a roll-up, it is the number of those that do. */
function statingSql(dimension: Dimension, isRolledUp: boolean, filled: string[]): Sql {
  const isEnd = dimension === 'origin' || dimension === 'destination';
  const of = (name = ''): Sql => {
    if (isRolledUp) return sql.column(`stated_${name}`);
    // An end chooses between the reporter and the partner, which must then be of one type.
    return !isEnd && filled.includes(name) && name !== 'partner' ? sql`1` : (STATED[name] ?? groupingKey(dimension));
  };
  if (dimension === 'trader' || dimension === 'counterparty') return ofSide(dimension, of);
  return isEnd ? ofEnd(dimension, of) : of(groupingKey(dimension).needs('column')[0]);
}

/**
 * Over summed rows, the number of records that state the field. `isRolledUp` if they have the `stated_` counts. Otherwise,
 * the columns known to be `filled` are not read.
 */
export function statedSql(dimension: Dimension, isRolledUp: boolean, filled: string[] = []): Sql {
  if (ALWAYS.includes(dimension)) return isRolledUp ? sql`sum(records)` : sql`count(*)`;
  return sql`${isRolledUp ? 'sum' : 'count'}(${statingSql(dimension, isRolledUp, filled)})`;
}

const STATINGS = new Map(
  DIMENSIONS.filter((field) => !ALWAYS.includes(field)).map((field) => [field, statingSql(field, false, [])]),
);
const DIFFERENT = [...new Map(STATINGS.values().map((stating) => [stating.text, stating])).values()];

/** A record's column with one bit for each thing that it may state, which is set where it does not. */
export const GAPS = numbersOf(
  sql.join(
    DIFFERENT.map((stating, bit) => sql`CASE WHEN ${stating} IS NULL THEN ${2 ** bit} ELSE 0 END`),
    ' + ',
  ),
);

export function statedIn(warm: WarmRecords): Stated {
  const patterns = warm.distinct([GAPS]);
  const countOf = (field: Dimension): number => {
    const bit = DIFFERENT.findIndex(({ text }) => text === STATINGS.get(field)?.text);
    return patterns.reduce(
      (sum, { values: [gaps], records }) => sum + (bit >= 0 && Number(gaps) & (1 << bit) ? 0 : records),
      0,
    );
  };
  return Object.fromEntries(DIMENSIONS.map((field) => [field, countOf(field)]));
}

/** The fields that placeholders or merges can empty, of which a roll-up's count may therefore be out of date. */
export function canBeEmptied(reader: Reader, dimension: Dimension): boolean {
  if (isOneOf(['partner', 'origin', 'destination'], dimension)) return mergedColumns(reader).includes('partner');
  return isOneOf(COMPANY_FIELDS, dimension) && reader.snapshot.placeholders.length > 0;
}

export async function countStated(reader: Reader, filter: Filter, dimensions: readonly Dimension[]): Promise<Stated> {
  if (dimensions.length === 0) return {};
  const isRolledUp =
    !dimensions.some((field) => canBeEmptied(reader, field)) && rollsUp(reader, [STATED_COUNTS], filter);
  const counts = dimensions.map((field) => sql`coalesce(${statedSql(field, isRolledUp)}, 0)::DOUBLE AS "${field}"`);
  const rows = isRolledUp ? summedRows(reader, [STATED_COUNTS], filter) : heldRecords(reader, filter);
  const [row = {}] = await reader.rows<Stated>(sql`SELECT ${counts} FROM ${rows}`);
  return row;
}
