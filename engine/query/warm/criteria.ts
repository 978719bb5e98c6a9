import { refsAmong, type FilterSubject } from '../../../contract/trade/field-refs.ts';
import { FILTER_FIELDS } from '../../../contract/trade/fields.ts';
import type { Filter } from '../../../contract/trade/query.ts';
import { TRUE, type Sql } from '../../sql/index.ts';
import { keyOfCode } from '../../store/index.ts';
import { keysMatching, MAX_LISTED } from '../fields/conditions.ts';
import { prefixesOf } from '../fields/pruning.ts';
import { allowsPeriod } from '../fields/time-filter.ts';
import type { Reader } from '../gate/reader.ts';
import { conditionOf, scopeFor } from '../sources/held-records.ts';
import type { Column } from './columns.ts';
import { keysOf, numbersOf } from './keys.ts';

/** One part of a filter: the column that it looks at, and for each of its codes 1 where a record passes. */
export interface Criterion {
  column: Sql;
  passing: (column: Column) => Uint8Array;
}

const byValue = (column: Sql, passes: (value: string | null) => boolean): Criterion => ({
  column,
  passing: (own) => new Uint8Array(own.size).map((_, code) => Number(passes(own.valueOf(code)))),
});

/** DuckDB works it out, once for the market. */
export const byCondition = (condition: Sql): Criterion => byValue(numbersOf(condition), (value) => value === '1');

export const byPeriod = (passes: (period: string) => boolean): Criterion =>
  byValue(keysOf('month'), (code) => code !== null && passes(keyOfCode(Number(code))));

export function byKeys(keyColumn: Sql, keys: (string | null)[]): Criterion {
  return {
    column: keyColumn,
    passing(column) {
      const passing = new Uint8Array(column.size);
      for (const code of keys.flatMap((key) => column.codeOf(key) ?? [])) passing[code] = 1;
      return passing;
    },
  };
}

const opposite = (criterion: Criterion): Criterion => ({
  column: criterion.column,
  passing: (column) => criterion.passing(column).map((passes) => 1 - passes),
});

/** What a record must meet to pass the filters, as `heldRecords` would have it. */
export function criteriaOf(reader: Reader, filters: Filter[]): Criterion[] {
  const scope = scopeFor(reader, filters);
  const subsidiaries = filters.find((filter) => filter.subsidiaries)?.subsidiaries;
  const byPart = (part: Filter): Criterion[] => {
    const condition = conditionOf(reader, { ...part, subsidiaries });
    return condition === TRUE ? [] : [byCondition(condition)];
  };
  const byValues = (field: FilterSubject, values: (string | null)[]): Criterion[] => {
    if (field === 'hs' && values.length <= MAX_LISTED) {
      const prefixes = prefixesOf(values);
      const isMatch = (code: string | null): boolean =>
        code === null ? values.includes(null) : prefixes.some((prefix) => prefix && code.startsWith(prefix));
      return [byValue(keysOf('hs'), isMatch)];
    }
    if (field === 'hs' || field === 'company' || field === 'description' || field === 'reference')
      return byPart({ include: { [field]: values } });
    const [grouping, keys] = keysMatching(field, values, scope);
    return [byKeys(keysOf(grouping), keys)];
  };
  const byFields = (valuesByField: Filter['include'] = {}): Criterion[] =>
    [...FILTER_FIELDS, ...refsAmong(valuesByField)].flatMap((field) => {
      const values = valuesByField[field];
      return values?.length ? byValues(field, values) : [];
    });
  return filters.flatMap(({ include, exclude, from, to, ...rest }) => [
    ...byFields(include),
    ...byFields(exclude).map(opposite),
    ...((from ?? to) ? [byPeriod((period) => allowsPeriod({ from, to }, period))] : []),
    ...byPart(rest),
  ]);
}
