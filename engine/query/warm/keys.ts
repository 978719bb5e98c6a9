import { isFieldRef, type Grouping } from '../../../contract/trade/field-refs.ts';
import { isOneOf, TIME_DIMENSIONS } from '../../../contract/trade/fields.ts';
import { sql, type Sql } from '../../sql/index.ts';
import { groupingKey, nameKindOf } from '../fields/dimensions.ts';

/** A column of longer texts is left to DuckDB, which need not hold them all at once. */
export const LONGEST_TEXT = 160;

export const numbersOf = (value: Sql): Sql => sql`(${value})::BIGINT`;
/** The import and the file that a record came from. */
export const ORIGIN_COLUMNS = [numbersOf(sql`import_id`), numbersOf(sql`file_no`)];
/** Cut just long enough to tell that they are too long. */
const textsOf = (value: Sql): Sql => sql`left(${value}::VARCHAR, ${LONGEST_TEXT + 1})`;

const MAY_BE_LONG = ['product', 'description', 'reference'];

function asColumn(field: Grouping, key: Sql): Sql {
  if (nameKindOf(field)) return key;
  if (isOneOf(TIME_DIMENSIONS, field)) return numbersOf(key);
  return isFieldRef(field) || MAY_BE_LONG.includes(field) ? textsOf(key) : key;
}

const builtIn = new Map<Grouping, Sql>();

/** A field's `groupingKey`, or another value of the same type, as a market's column. */
export function keysOf(field: Grouping, key?: Sql): Sql {
  if (key ?? isFieldRef(field)) return asColumn(field, key ?? groupingKey(field));
  const column = builtIn.get(field) ?? asColumn(field, groupingKey(field));
  builtIn.set(field, column);
  return column;
}
