import type { FieldRef, Grouping } from '../../../contract/trade/field-refs.ts';
import type { Figures, Query } from '../../../contract/trade/query.ts';
import { allOf, sql, type Sql } from '../../sql/index.ts';
import { addedColumn, addedField } from '../fields/added.ts';
import { groupingKey } from '../fields/dimensions.ts';
import type { Reader } from '../gate/reader.ts';
import { pricedRecords } from '../sources/priced.ts';
import { visibleKey } from '../sources/spellings.ts';

export type FieldFigures = NonNullable<Figures['measures']>;

/** A figure in two steps, so that any subtotal can be made from the first. `tag` keeps apart the columns of several. */
export function figureSql(reader: Reader, ref: FieldRef, tag: number) {
  const { figure } = addedField(reader.fields, ref);
  if (!figure) throw new Error(`${ref} was not bound as a figure`);
  const parts = figure.parts.map((_, place) => addedColumn(ref, place));
  const counts = allOf(parts.map((part) => sql`${part} IS NOT NULL`));
  const counted = (value: Sql): Sql => sql`CASE WHEN ${counts} THEN ${value} END`;
  const own = (name: 'part' | 'least' | 'most', place: number): Sql => sql`figure${tag}_${name}${place}`;
  const isOfOneUnit = allOf(
    figure.alike.map((_, place) => sql`min(${own('least', place)}) = max(${own('most', place)})`),
  );
  return {
    counted,
    /** Aggregates over records. */
    sums: [
      ...parts.map((part, place) => sql`fsum(${counted(part)}) AS ${own('part', place)}`),
      ...figure.alike.flatMap((column, place) => {
        const unit = counted(sql`coalesce(${column}, '')`);
        return [sql`min(${unit}) AS ${own('least', place)}`, sql`max(${unit}) AS ${own('most', place)}`];
      }),
    ],
    /** Aggregates over those. */
    isMixed: sql`NOT ${isOfOneUnit}`,
    value: sql`CASE WHEN ${isOfOneUnit} THEN ${figure.from(parts.map((_, place) => sql`fsum(${own('part', place)})`))} END`,
  };
}

/** The columns of both steps for these fields, over `pricedRecords`, and how to read a row of the second. */
export function fieldFiguresSql(reader: Reader, refs: FieldRef[]) {
  const figures = refs.map((ref, tag) => figureSql(reader, ref, tag));
  const positive = sql`CASE WHEN money > 0 THEN money END`;
  return {
    sums: [
      sql`count(*) AS all_records, sum(${positive}) AS all_money`,
      ...figures.flatMap(({ sums, counted }, tag) => [
        ...sums,
        sql`count(${counted(sql`1`)}) AS records${tag}, sum(${counted(positive)}) AS money${tag}`,
      ]),
    ],
    results: figures.map(
      ({ value, isMixed }, tag) => sql`${value} AS figure${tag}, ${isMixed} AS mixed${tag},
        CASE WHEN sum(all_money) > 0 THEN coalesce(sum(money${tag}), 0)::DOUBLE / sum(all_money)::DOUBLE
          WHEN sum(all_records) > 0 THEN sum(records${tag})::DOUBLE / sum(all_records)::DOUBLE END AS coverage${tag}`,
    ),
    read: (row: Record<string, unknown> = {}): FieldFigures =>
      Object.fromEntries(
        refs.map((ref, tag) => {
          const [value, coverage] = [row[`figure${tag}`], row[`coverage${tag}`]];
          const figure = {
            // Fifteen digits hide the noise of adding binary fractions.
            value: typeof value === 'number' && Number.isFinite(value) ? Number(value.toPrecision(15)) : null,
            coverage: typeof coverage === 'number' ? coverage : null,
          };
          return [ref, row[`mixed${tag}`] ? { ...figure, mixed: true } : figure];
        }),
      ),
  };
}

/** For each of the groups that have these keys, for all other groups together, and for the total. */
export async function fieldFiguresOf(reader: Reader, query: Query, refs: FieldRef[], groups: (string | null)[][]) {
  const { sums, results, read } = fieldFiguresSql(reader, refs);
  const each = (make: (field: Grouping, index: number) => Sql): Sql[] => query.by.map(make);
  const listed = sql.rows(
    groups.map((keys, place) => ({ keys, place })),
    { keys: 'VARCHAR[]', place: 'INTEGER' },
  );
  const found = await reader.rows<{ place: number | null; isTotal: boolean }>(
    sql`WITH sums AS (
        SELECT ${[...each((field, index) => sql`${groupingKey(field)} AS key${index}`), ...sums]}
        FROM ${pricedRecords(reader, { ...query, filters: [query.filter] })} GROUP BY ALL),
      shown AS (SELECT *, [${each((field, index) => visibleKey(reader, field, sql`sums.key${index}`))}]::VARCHAR[] AS keys FROM sums)
      SELECT place, grouping(place) = 1 AS isTotal, ${results}
      FROM shown LEFT JOIN (${listed}) AS listed ON to_json(shown.keys)::VARCHAR = to_json(listed.keys)::VARCHAR
      GROUP BY ROLLUP (place)`,
  );
  const byPlace = new Map(found.map((row) => [row.isTotal ? 'total' : row.place, row]));
  return {
    rows: new Map(groups.map((keys, place) => [JSON.stringify(keys), read(byPlace.get(place))])),
    others: read(byPlace.get(null)),
    total: read(byPlace.get('total')),
  };
}
