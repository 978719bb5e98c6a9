import {
  COMPANY_FIELDS,
  DIMENSIONS,
  FIELDS,
  isOneOf,
  PERIOD_FIELDS,
  WORLD,
  type Dimension,
  type Flow,
} from '../../../contract/trade/fields.ts';
import type { Filter } from '../../../contract/trade/query.ts';
import { sql, type Sql } from '../../sql/index.ts';
import { STATED } from '../../store/index.ts';
import { groupingKey, ofEnd, ofSide } from '../fields/dimensions.ts';
import type { Reader } from '../gate/reader.ts';
import { heldRecords } from '../sources/held-records.ts';
import { mergedColumns } from '../sources/merged-records.ts';
import { rollsUp } from '../sources/roll-up-choice.ts';
import { summedRows } from '../sources/summed-rows.ts';
import { keysOf, type WarmRecords } from '../warm/index.ts';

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

/** The stored columns that a market has anyway for most views. Of any other, it only learns where it is empty. */
const KEPT: Partial<Record<string, Sql>> = Object.fromEntries(
  (['reporter', 'partner', 'hs', 'importer', 'exporter', 'port', 'unit', 'currency', 'valueBasis'] as const).map(
    (field) => [groupingKey(field).needs('column')[0] ?? '', keysOf(field)],
  ),
);
const GAPS = new Map(Object.entries(STATED).map(([name, stating]) => [name, KEPT[name] ?? sql`${stating} IS NULL`]));

/** What `statedIn` needs of a market. */
export const STATING_COLUMNS = [keysOf('flow'), ...GAPS.values()];

/** For each field, the stored column that states it in imports, and that in exports. */
const STATINGS = DIMENSIONS.map((field): [Dimension, string[]] => {
  const { byFlow } = FIELDS[field];
  if (ALWAYS.includes(field)) return [field, []];
  return [
    field,
    byFlow?.map((name) => (name in STATED ? name : `${name}_key`)) ?? groupingKey(field).needs('column').slice(0, 1),
  ];
});

export function statedIn(warm: WarmRecords): Stated {
  const gaps = new Map(
    [...GAPS].map(([name, column]) => {
      const values = !KEPT[name] ? ['true'] : name === 'partner' ? [null, WORLD] : [null];
      return [name, values.map((value) => warm.rowsWith(column, value))];
    }),
  );
  const count = (name = '', flow?: Flow): number =>
    (gaps.get(name) ?? []).reduce(
      (sum, rows) => sum + (flow ? warm.rowsWith(keysOf('flow'), flow, rows) : rows).length,
      0,
    );
  return Object.fromEntries(
    STATINGS.map(([field, [first, second]]) => [
      field,
      warm.rows.length - (second ? count(first, 'import') + count(second, 'export') : count(first)),
    ]),
  );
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
