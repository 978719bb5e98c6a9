import { IMPORT_FIELDS, type ImportField } from '../../../contract/data/imports/index.ts';
import { FIELD_NAMES, isOneOf } from '../../../contract/trade/fields.ts';
import { flowsSeen, roleFor } from '../detect/make-plan.ts';
import { AMOUNT_ROLES, amountOf, hasRole, isSpread, usedColumns, type Plan } from '../detect/plan.ts';
import { BY_FLOW } from '../detect/rules.ts';
import type { Column } from '../detect/table.ts';
import type { Role } from '../layouts/roles.ts';
import type { TableReader } from './table-reader.ts';

const columnOf = (plan: Plan, role: Role | undefined): Column | undefined =>
  role && (isOneOf(AMOUNT_ROLES, role) ? amountOf(plan, role) : plan.sources[role])?.column;

/** The one column that a field is read from in every row. */
function onlyColumnOf(plan: Plan, field: ImportField): Column | undefined {
  if (plan.sources.multiplier && isOneOf(AMOUNT_ROLES, field)) return undefined;
  if (!(field in BY_FLOW)) return columnOf(plan, field);
  const byFlow = flowsSeen(plan).map((flow) => columnOf(plan, roleFor(plan, field as keyof typeof BY_FLOW, flow)));
  return new Set(byFlow).size === 1 ? byFlow[0] : undefined;
}

/** False if some row's weight is in a unit of its own, or may come from another column. */
async function isWeightAsWritten({ plan, cells }: TableReader, { index }: Column): Promise<boolean> {
  if (plan.sources.weightUnit) return false;
  const hasOthers = (['grossWeight', 'quantity', 'secondQuantity'] as const).some((role) => hasRole(plan, role));
  const isPlain = `regexp_full_match(c${index}, '\\PL*${hasOthers ? '[1-9]\\PL*' : ''}')`;
  const [all] = await cells.ask<{ holds: boolean }>(
    `SELECT part_no, bool_and(coalesce(${isPlain}, ${!hasOthers})) AS holds FROM ${cells.rows} GROUP BY ALL`,
  );
  return all?.holds !== false;
}

/** The columns whose cells are stored with each record, because no built-in field gives them back. */
export async function keptColumns(reader: TableReader): Promise<Column[]> {
  const { plan } = reader;
  const filled = plan.table.columns.filter(({ isEmpty }) => !isEmpty);
  const used = usedColumns(plan);
  if (plan.layout?.verbatim) return filled.filter(({ index }) => !used.has(index));

  const spread = isSpread(plan) ? plan.slots.flatMap(({ amounts }) => Object.values(amounts)) : [];
  const stored = new Set([
    ...IMPORT_FIELDS.flatMap((field) => (isOneOf(FIELD_NAMES, field) ? onlyColumnOf(plan, field)?.index : [])),
    ...spread.map(({ column }) => column.index),
  ]);
  const weight = isSpread(plan) ? undefined : onlyColumnOf(plan, 'weightKg');
  if (weight && !(await isWeightAsWritten(reader, weight))) stored.delete(weight.index);
  return filled.filter(({ index }) => !stored.has(index));
}
