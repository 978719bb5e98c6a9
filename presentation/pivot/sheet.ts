import type { Locale } from '../../contract/core/messages.ts';
import { isFieldRef, type Grouping } from '../../contract/trade/field-refs.ts';
import { coversTooLittle } from '../../contract/trade/figures.ts';
import { fieldLabel } from '../../contract/trade/labels.ts';
import {
  COMPARED_FORMS,
  OTHER_KEYS,
  valueTitle,
  type Pivot,
  type PivotCell,
  type PivotLayout,
  type PivotPath,
  type PivotRequest,
  type PivotValue,
} from '../../contract/trade/pivot.ts';
import type { Filter } from '../../contract/trade/query.ts';
import { pathNamer } from '../../contract/trade/pivot-names.ts';
import { exactField, withValues } from '../filter/edit.ts';
import type { Metric } from '../panels/index.ts';
import { isOneOf } from '../../contract/trade/fields.ts';

export interface SheetRow {
  path: PivotPath;
  names: string[];
  isTotal: boolean;
}

/** A value. That of a field comes with the field's own title and format. */
export type SheetValue = PivotValue & Partial<Pick<Metric, 'title' | 'format'>>;

/** One of the layout's values, under one path across. */
export interface SheetColumn extends SheetRow {
  place: number;
  value: SheetValue;
  valueIndex: number;
  title: string;
}

/** Inclusive, among the rows and the columns of figures. */
export interface Range {
  rows: [first: number, last: number];
  columns: [first: number, last: number];
}

export type Figure = PivotCell['values'][number];

type Written = string | number | null | undefined;

/** A pivot as the grid that people see: its rows, and a column for each value under each path across. */
export class Sheet {
  readonly layout: PivotLayout;
  readonly filter: Filter;
  readonly pivot: Pivot;
  readonly fieldNames: string[];
  readonly rows: SheetRow[];
  readonly columns: SheetColumn[];
  readonly #cells: Map<number, PivotCell>;

  constructor(
    pivot: Pivot,
    { layout, filter, priceBasis, currency }: PivotRequest,
    locale: Locale,
    metrics: Metric[] = [],
  ) {
    const lines = (paths: PivotPath[], fields: Grouping[]): SheetRow[] => {
      const nameOf = pathNamer(pivot, fields, locale);
      return paths.map((path) => ({ path, names: nameOf(path), isTotal: path.length < fields.length }));
    };
    const values = layout.values.map((value): SheetValue => {
      const metric = metrics.find(({ name }) => name === value.measure);
      return metric ? { ...value, title: metric.title, format: metric.format } : value;
    });
    const titles = values.map(
      (value) => value.title ?? valueTitle(value, { priceBasis, currency, unit: pivot.unit }, locale),
    );
    this.layout = layout;
    this.filter = filter;
    this.pivot = pivot;
    this.fieldNames = layout.down.map((field) => fieldLabel(field, locale));
    this.rows = lines(pivot.rows, layout.down);
    this.columns = lines(pivot.columns, layout.across).flatMap((line, place) =>
      values.map((value, valueIndex) => ({
        ...line,
        place,
        value,
        valueIndex,
        title: titles[valueIndex] ?? '',
      })),
    );
    this.#cells = new Map(pivot.cells.map((cell) => [cell.row * pivot.columns.length + cell.column, cell]));
  }

  get whole(): Range {
    return { rows: [0, this.rows.length - 1], columns: [0, this.columns.length - 1] };
  }

  cellAt(row: number, { place }: SheetColumn): PivotCell | undefined {
    return this.#cells.get(row * this.pivot.columns.length + place);
  }

  /** `undefined` where there are no records, and `null` where they do not tell. */
  figureAt(row: number, column: SheetColumn): Figure | undefined {
    const cell = this.cellAt(row, column);
    const figure = cell?.values[column.valueIndex];
    return figure === null && cell?.records === 0 ? undefined : figure;
  }

  isWeak(row: number, column: SheetColumn): boolean {
    const cell = this.cellAt(row, column);
    const isShown = !isOneOf(COMPARED_FORMS, column.value.as) && typeof this.figureAt(row, column) === 'number';
    return isShown && cell !== undefined && coversTooLittle(cell, column.value.measure);
  }

  /** Whether a field has no figure here because it would add unlike currencies or units. */
  isMixed(row: number, column: SheetColumn): boolean {
    const { measure } = column.value;
    return isFieldRef(measure) && Boolean(this.cellAt(row, column)?.measures?.[measure]?.mixed);
  }

  /** Selects exactly the records behind a cell. */
  filterOf(down: PivotPath, across: PivotPath): Filter {
    const narrow = (filter: Filter, fields: Grouping[], path: PivotPath): Filter =>
      fields.slice(0, path.length).reduce((narrowed, dimension, depth) => {
        const [field, key = null] = [exactField(dimension), path[depth]];
        if (key !== OTHER_KEYS) return withValues(narrowed, field, [key]);
        const kept = this.pivot.kept[dimension]?.map((one) => one.key) ?? [];
        return withValues(narrowed, field, [...(narrowed.exclude?.[field] ?? []), ...kept], 'exclude');
      }, filter);
    return narrow(narrow(this.filter, this.layout.down, down), this.layout.across, across);
  }

  /** The figures unrounded, under their headers and beside their rows' names. A lone cell goes without them. */
  cellsOf({ rows: [top, bottom], columns: [left, right] }: Range, newLabel: string): Written[][] {
    const columns = this.columns.slice(left, right + 1);
    const figures = (row: number): Written[] =>
      columns.map((column) => {
        const figure = this.figureAt(row, column);
        return figure === 'new' ? newLabel : figure;
      });
    if (top === bottom && left === right) return [figures(top)];
    const blank = this.fieldNames.map(() => '');
    return [
      ...this.layout.across.map((_, depth) => [...blank, ...columns.map(({ names }) => names[depth])]),
      [...this.fieldNames, ...columns.map(({ title }) => title)],
      ...this.rows.slice(top, bottom + 1).map(({ names }, index) => [...names, ...figures(top + index)]),
    ];
  }
}
