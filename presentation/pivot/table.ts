import { tableOf, type ColumnOf, type Kind } from '../../contract/analysis/indicators/table.ts';
import { isFieldRef } from '../../contract/trade/field-refs.ts';
import { isOneOf } from '../../contract/trade/fields.ts';
import type { ViewScope, Worded } from '../panels/index.ts';
import { FORM_KINDS, isRatio } from './figures.ts';
import type { Sheet, SheetValue } from './sheet.ts';
import { COMPARED_FORMS, type PivotLayout } from '../../contract/trade/pivot.ts';

export const hasCompared = ({ values }: PivotLayout): boolean => values.some(({ as }) => isOneOf(COMPARED_FORMS, as));

function kindOf(value: SheetValue): Kind {
  const { measure, as } = value;
  if (FORM_KINDS[as]) return FORM_KINDS[as];
  if (isRatio(value)) return 'share';
  if (isFieldRef(measure) || measure === 'price' || measure === 'medianPrice') return 'price';
  if (measure === 'valueUsd' || measure === 'pricedValueUsd') return 'money';
  return isOneOf(['records', 'partners', 'companies'], measure) ? 'count' : 'amount';
}

/** A pivot with one row of headers. */
export function pivotTable(sheet: Sheet, { t }: ViewScope): Worded {
  const { layout, rows, fieldNames } = sheet;
  const names = fieldNames.map((header, depth): ColumnOf<number> => [
    `key${depth}`,
    header,
    'text',
    (row) => rows[row]?.names[depth] ?? '',
  ]);
  const isAlone = layout.values.length === 1 && layout.across.length > 0;
  const figures = sheet.columns.map((column, place): ColumnOf<number> => [
    `figure${place}`,
    [...column.names, !isAlone && column.title].filter(Boolean).join(' · '),
    kindOf(column.value),
    (row) => {
      const figure = sheet.figureAt(row, column) ?? null;
      return figure === 'new' ? t('views.new') : figure;
    },
  ]);
  return {
    lead: isAlone ? sheet.columns[0]?.title : undefined,
    facts: [],
    table: tableOf([...rows.keys()], [...names, ...figures]),
    sums: Number(rows.at(-1)?.path.length === 0),
    remark: hasCompared(layout) ? t('pivot.changeExplained') : undefined,
  };
}
