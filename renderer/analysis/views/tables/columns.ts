import type { ColDef } from 'ag-grid-community';
import type { Locale } from '../../../../contract/core/messages.ts';
import type { Grouping } from '../../../../contract/trade/field-refs.ts';
import { COMPANY_FIELDS, isOneOf, GRAINS } from '../../../../contract/trade/fields.ts';
import { coverageOfFigure, rankingAmount, shareOf } from '../../../../contract/trade/figures.ts';
import { fieldLabel, OTHERS } from '../../../../contract/trade/labels.ts';
import {
  amountsOf,
  countOfOthers,
  hasSides,
  type Metric,
  fieldMetricsOf,
  groupName,
  metricOf,
  reportedBy,
  type Answer,
  type MetricName,
} from '../../../../presentation/panels/index.ts';
import type { FieldList } from '../../../../presentation/words/field-list.ts';
import { formatNumber, formatPercent, formatPrice, MISSING } from '../../../client/format.ts';
import { I18N } from '../../../client/i18n.ts';
import { widthForNumber, type ColumnContext } from '../../../ui/grid/index.ts';
import { CompanyCell, CoveredCell, FieldCell, RecordsCell, ShareCell, SignedCell } from './cells.tsx';
import type { TableRow } from './rows.ts';
import { MEASURE_KINDS } from '../../../../contract/analysis/indicators/present.ts';
import {
  furtherColumns,
  furtherText,
  type FurtherColumn,
  type GroupsAnswer,
} from '../../../../presentation/drawings/groups-table.ts';

export type Column = ColDef<TableRow> & { colId: string };

type Maybe = number | null | undefined;

function numberColumn(
  colId: string,
  headerName: string,
  read: (row: TableRow) => Maybe,
  format: (value: Maybe) => string,
  minWidth: number,
  exact?: (value: Maybe) => string,
): Column {
  return {
    colId,
    context: { exact } satisfies ColumnContext,
    headerName,
    headerTooltip: headerName,
    type: 'rightAligned',
    minWidth,
    flex: 1,
    sortingOrder: ['desc', 'asc', null],
    valueGetter: ({ data }) => (data && read(data)) ?? null,
    valueFormatter: ({ value }) => format(value as Maybe),
    // What is not known comes last in both directions.
    comparator: (a: number | null, b: number | null, _a, _b, descending) =>
      a === b ? 0 : a === null || b === null ? ((a === null) === descending ? -1 : 1) : a - b,
  };
}

function keyColumn(field: Grouping, place: number, { result }: Answer, partial: Set<string>, locale: Locale): Column {
  const { t } = I18N[locale];
  const nameOf = ({ kind, keys, label }: TableRow): string => {
    if (kind === 'group') {
      const name = groupName(field, keys[place] ?? null, label, locale);
      return partial.has(name) ? t('views.partialPeriod', { period: name }) : name;
    }
    if (place > 0) return '';
    return kind === 'total' ? t('views.total') : `${OTHERS[locale]} (${formatNumber(countOfOthers(result))})`;
  };
  const isCompany = isOneOf(COMPANY_FIELDS, field);
  return {
    colId: place === 0 ? 'key' : `key${place}`,
    headerName: fieldLabel(field, locale),
    minWidth: isCompany || field.startsWith('hs') ? 200 : 140,
    flex: isCompany ? 3 : 2,
    valueGetter: ({ data }) => data && nameOf(data),
    tooltip: true,
    comparator: new Intl.Collator(locale).compare,
    cellClassRules: { muted: ({ data }) => data?.keys[place] === null },
    ...(isCompany && { cellRenderer: CompanyCell, cellRendererParams: { field, place } }),
  };
}

/** What is new has no ratio, and sorts as the largest. */
function furtherColumn({ id, header, kind, read }: FurtherColumn, metric: Metric, newLabel: string): Column {
  const isSigned = ['growth', 'gain', 'points', 'move'].includes(kind);
  const formatBy =
    (amount: Metric['format']) =>
    (value: Maybe): string =>
      value === Infinity ? newLabel : furtherText(value, kind, amount);
  const numberIn = (row: TableRow): Maybe => {
    const value = read(row);
    return value === 'new' ? Infinity : value;
  };
  const column = numberColumn(
    id,
    header,
    numberIn,
    formatBy(metric.brief),
    Math.min(Math.max(header.length * 7 + 30, kind === 'gain' ? 130 : 86), 190),
    formatBy(metric.format),
  );
  return isSigned ? { ...column, cellRenderer: SignedCell } : column;
}

const blankIfAbsent = (format: (value: Maybe) => string) => (value: Maybe) => (value === null ? '' : format(value));

function measureColumns({ query, result }: Answer, locale: Locale): Column[] {
  const { t } = I18N[locale];
  const field = query.by?.[0];
  const has = (name: 'priceSpread' | 'partners' | 'companies'): boolean => result.rows.some((row) => row[name]);
  const otherSide = field === 'importer' ? 'suppliers' : isOneOf(COMPANY_FIELDS, field ?? '') ? 'customers' : 'traders';
  const count = (name: 'partners' | 'companies', header: string): Column[] =>
    has(name) ? [numberColumn(name, header, (row) => row[name], blankIfAbsent(formatNumber), 92)] : [];
  const spread = (['min', 'median', 'max'] as const).map((part) =>
    numberColumn(part, t(`views.spread.${part}`), (row) => row.priceSpread?.[part], blankIfAbsent(formatPrice), 104),
  );
  return [
    ...(has('priceSpread') ? spread : []),
    ...count('partners', t('views.partners')),
    ...count('companies', t(`views.${otherSide}`)),
  ];
}

/** Where trade is counted by origin and destination, and not all of it is the importers' own. */
function sideColumns({ result }: Answer, locale: Locale): Column[] {
  const { t } = I18N[locale];
  if (!hasSides(result)) return [];
  const header = t('views.sides.reportedBy');
  const exporters = numberColumn(
    'exporters',
    t('views.sides.exporters'),
    (row) => row.sides?.exporters,
    formatNumber,
    150,
  );
  return [
    {
      colId: 'reportedBy',
      headerName: header,
      minWidth: 140,
      flex: 1,
      valueGetter: ({ data }) => data && reportedBy(data, t),
    },
    ...(result.totalSides?.exporters === null
      ? []
      : [{ ...exporters, headerTooltip: t('views.sides.exportersExplained') }]),
  ];
}

/** For each field that was added: its figure, and how much of the value that rests on. */
function fieldColumns(answer: GroupsAnswer, fields: FieldList, locale: Locale): Column[] {
  const { t } = I18N[locale];
  return fieldMetricsOf(answer.query.measures, fields, locale, answer.result.total).flatMap((metric) => {
    const { name, label, title, read, format, brief, isWeak } = metric;
    const width = Math.max(Math.min(title.length * 7 + 44, 220), widthForNumber(brief(read(answer.result.total))));
    const coverageOf = ({ figures }: TableRow): Maybe => coverageOfFigure(figures, name);
    return [
      {
        ...numberColumn(name, title, ({ figures }) => read(figures), brief, width, format),
        cellRenderer: FieldCell,
        cellRendererParams: { name, isWeak },
      },
      {
        ...numberColumn(`${name}.coverage`, t('views.coverage'), coverageOf, formatPercent, 92),
        headerTooltip: t('views.figures.coverage', { name: label }),
      },
      ...furtherColumns(answer, metric, 'price', { t, locale }).map((own) =>
        furtherColumn(own, metric, t('views.new')),
      ),
    ];
  });
}

/** The columns that an answer has figures for. `partial` holds the periods to mark. */
export function columnsOf(answer: GroupsAnswer, partial: Set<string>, fields: FieldList, locale: Locale): Column[] {
  const { t } = I18N[locale];
  const { query, result } = answer;
  const { by = [], filter = {} } = query;
  const isOverTime = isOneOf(GRAINS, by[0] ?? '');
  const ranked = rankingAmount(result.total);
  const metricColumn = (name: MetricName, minWidth: number): Column => {
    const { title, read, format, brief, isWeak } = metricOf(name, answer, locale);
    const width = Math.max(minWidth, widthForNumber(brief(read(result.total))));
    const column = numberColumn(name, title, ({ figures }) => read(figures), brief, width, format);
    if (name === 'valueUsd' || name === 'records') return column;
    return { ...column, cellRenderer: CoveredCell, cellRendererParams: { isWeak } };
  };
  const further = (name: MetricName): Column[] => {
    const metric = metricOf(name, answer, locale);
    return furtherColumns(answer, metric, MEASURE_KINDS[name], { t, locale }).map((own) =>
      furtherColumn(own, metric, t('views.new')),
    );
  };
  const share = numberColumn(
    'share',
    t('views.share'),
    (row) => shareOf(row.figures, result.total),
    formatPercent,
    112,
  );
  const largest = result.rows.reduce((most, row) => Math.max(most, shareOf(row.figures, result.total) ?? 0), 0) || 1;
  const seen = (colId: 'firstSeen' | 'lastSeen'): Column => ({
    colId,
    headerName: t(`views.${colId}`),
    minWidth: 94,
    flex: 1,
    valueGetter: ({ data }) => data?.figures[colId] ?? MISSING,
  });

  const amounts = amountsOf(result.total, false).filter((name) => name !== 'records');
  return [
    ...by.map((field, place) => keyColumn(field, place, answer, partial, locale)),
    // They were asked for, so they stand where they are in sight.
    ...fieldColumns(answer, fields, locale),
    ...amounts.flatMap((name) => [
      metricColumn(name, 112),
      ...(name === ranked && !isOverTime
        ? [{ ...share, cellRenderer: ShareCell, cellRendererParams: { largest } }]
        : []),
      ...further(name),
      ...(name === 'valueUsd' ? sideColumns(answer, locale) : []),
    ]),
    ...(result.total.price === null
      ? []
      : [
          metricColumn('price', 118),
          ...further('price'),
          {
            ...numberColumn(
              'priceCoverage',
              t('views.coverage'),
              (row) => row.figures.priceCoverage,
              formatPercent,
              92,
            ),
            headerTooltip: t('views.coverageExplained'),
          },
        ]),
    ...measureColumns(answer, locale),
    ...(isOneOf(COMPANY_FIELDS, by[0] ?? '') ? [seen('firstSeen'), seen('lastSeen')] : []),
    {
      ...metricColumn('records', 96),
      flex: 0,
      width: 112,
      headerClass: ['ag-right-aligned-header', 'records-header'],
      pinned: 'right',
      cellRenderer: RecordsCell,
      cellRendererParams: { filter, by },
    },
  ];
}
