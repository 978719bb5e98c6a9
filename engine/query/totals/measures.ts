import type { Dimension } from '../../../contract/trade/fields.ts';
import type { Filter, Group, Measure, Query } from '../../../contract/trade/query.ts';
import { officialName } from '../../codes/index.ts';
import { sql, type Sql } from '../../sql/index.ts';
import { groupingKey, IS_SHIPMENT, partyKey } from '../fields/dimensions.ts';
import type { Reader } from '../gate/reader.ts';
import { hasUsualUnits, pricedRecords } from '../sources/priced.ts';
import { rollsUp } from '../sources/roll-up-choice.ts';
import { isPlain } from '../sources/segments.ts';
import { FIGURES, summedRows } from '../sources/summed-rows.ts';
import { keysOf } from '../warm/index.ts';
import { keyColumns, visibleKeyColumns, type Aggregation } from './aggregate-sql.ts';
import { identityOf, type Aggregate } from './groups.ts';
import { isFieldRef, type Grouping } from '../../../contract/trade/field-refs.ts';
import { AND_OTHER_GOODS, isCodeField } from '../../../contract/trade/code-names.ts';
import { partnerFieldOf } from '../../../contract/trade/sides.ts';

export type Measured = Pick<Group, Measure>;

/** A query with none but the built-in measures. */
export type Measuring = Omit<Query, 'measures'> & { measures: Measure[] };

const COUNTS = ['partners', 'companies'] as const;

const OTHER_SIDES: Partial<Record<Dimension, Dimension>> = {
  importer: 'exporter',
  exporter: 'importer',
  manufacturer: 'importer',
  trader: 'counterparty',
};

/** Ties go to the first in order, so that a label does not change between runs. */
const USUAL_PRODUCT = sql`(list_sort(list_transform(
  map_entries(histogram(product)), lambda entry: {rarity: -entry.value::BIGINT, name: entry.key}))[1]).name`;

/** So that the figures of several products are not taken for those of the one named. */
const AND_OTHERS = sql`CASE WHEN min(lower(product)) < max(lower(product)) THEN ${sql.literal(AND_OTHER_GOODS)} ELSE '' END`;

/** One shipment's description says little of its code. One that every record shares names the goods. */
const SHARED_DESCRIPTION = sql`CASE WHEN min(description) = max(description) AND count(description) = count(*)
  AND (count(*) > 1 OR NOT bool_or(${IS_SHIPMENT})) THEN left(min(description), 120) END`;

export const GOODS_LABEL = sql`coalesce(${USUAL_PRODUCT} || ${AND_OTHERS}, ${SHARED_DESCRIPTION})`;

/** The official name, where the records have no one name for a code's goods. */
export function goodsLabel({ snapshot }: Reader, code: string | null | undefined, label: string | null): string | null {
  const lacksName = label === null || label.endsWith(AND_OTHER_GOODS);
  return (lacksName && code ? officialName(snapshot.codeNames, code) : undefined) ?? label;
}

const countedSide = (by: Grouping[]): Dimension =>
  by.map((field) => (isFieldRef(field) ? undefined : OTHER_SIDES[field])).find(Boolean) ?? 'trader';

export function measureSql(
  measure: Measure,
  { by, priceBasis, filter = {} }: Pick<Query, 'by' | 'priceBasis'> & { filter?: Filter },
): Sql {
  if (measure === 'label') return GOODS_LABEL;
  if (measure === 'partners') return sql`count(DISTINCT ${partyKey(partnerFieldOf(filter))})::INTEGER`;
  if (measure === 'companies') return sql`count(DISTINCT ${groupingKey(countedSide(by))})::INTEGER`;
  const price = sql`CASE WHEN money > 0 AND per > 0 THEN money::DOUBLE / per::DOUBLE * ${priceBasis === 't' ? 1000 : 1} END`;
  const quartiles = sql`quantile_cont(${price}, [0, 0.25, 0.5, 0.75, 1])`;
  const parts = (['min', 'q1', 'median', 'q3', 'max'] as const).map(
    (name, index) => sql`"${name}": ${quartiles}[${index + 1}]`,
  );
  return sql`CASE WHEN count(${price}) > 0 THEN {${parts}} END`;
}

/** For a warm market: the column whose values each measure counts. */
export const countedColumns = ({ by, filter, measures }: Measuring): Aggregation['counted'] => {
  const partner = partnerFieldOf(filter);
  const columns = { partners: keysOf(partner, partyKey(partner)), companies: keysOf(countedSide(by)) };
  return COUNTS.filter((measure) => measures.includes(measure)).map((measure) => [measure, columns[measure]]);
};

const measureColumns = (measures: Measure[], query: Measuring): Sql[] =>
  measures.map((name) => sql`${measureSql(name, query)} AS "${name}"`);

const measuredIn = (row: Record<string, unknown>, measures: Measure[]): Measured =>
  Object.fromEntries(measures.map((name) => [name, row[name]]));

/** The field whose values the measure counts, if a roll-up has it. */
function rolledUpField(reader: Reader, query: Measuring, filters: Filter[], measure: Measure): Dimension | undefined {
  const counted: Partial<Record<Measure, Dimension>> = {
    partners: partnerFieldOf(query.filter),
    companies: countedSide(query.by),
  };
  const field = counted[measure];
  return field && hasUsualUnits(query) && rollsUp(reader, [...query.by, field].map(groupingKey), ...filters)
    ? field
    : undefined;
}

/** For a single total that has to read the records anyway: the aggregates that give its measures in the same pass. */
export function measuresAlongside(reader: Reader, query: Measuring): Sql[] | undefined {
  const { by, measures, filter } = query;
  if (by.length > 0 || measures.length === 0 || isPlain(reader)) return undefined;
  const isRolledUp =
    (hasUsualUnits(query) && rollsUp(reader, [FIGURES], filter)) ||
    measures.some((measure) => rolledUpField(reader, query, [filter], measure));
  return isRolledUp ? undefined : measureColumns([...new Set(measures)], query);
}

/** The figures that cannot be added up from parts, by group. `narrowed` holds the groups wanted. */
export async function measureGroups(
  reader: Reader,
  query: Measuring,
  { found, narrowed }: { found: Aggregate; narrowed: Filter },
): Promise<Map<string, Measured>> {
  if (found.alongside) return new Map([[identityOf([]), measuredIn(found.alongside, query.measures)]]);
  const { by } = query;
  const filters = [query.filter, narrowed];
  // Those that no roll-up helps with share one pass over the records.
  const left = new Set(query.measures.filter((measure) => !found.measures?.includes(measure)));
  const sources = Map.groupBy(left, (measure) => rolledUpField(reader, query, filters, measure));
  const measured = new Map<string, Measured>();
  const add = (keys: (string | null)[], own: Measured): void => {
    if (own.label !== undefined) own.label = goodsLabel(reader, keys[by.findIndex(isCodeField)], own.label);
    measured.set(identityOf(keys), { ...measured.get(identityOf(keys)), ...own });
  };
  for (const group of found.groups) if (group.measured) add(group.keys, group.measured);
  const measure = async ([field, measures]: [Dimension | undefined, Measure[]]): Promise<void> => {
    const source = field
      ? summedRows(reader, [...by, field].map(groupingKey), ...filters)
      : pricedRecords(reader, { ...query, filters });
    const columns = [...keyColumns(by), ...measureColumns(measures, query)];
    const rows = await reader.rows<Record<`shown${number}`, string | null>>(
      sql`SELECT ${[...visibleKeyColumns(reader, by, sql`groups`), ...measures.map((name) => sql`"${name}"`)]}
       FROM (SELECT ${columns} FROM ${source} GROUP BY ALL) AS groups`,
    );
    for (const row of rows) {
      const keys = by.map((_, index) => row[`shown${index}`] ?? null);
      add(keys, measuredIn(row, measures));
    }
  };
  await Promise.all([...sources].map(measure));
  return measured;
}
