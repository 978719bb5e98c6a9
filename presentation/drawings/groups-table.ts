import { MEASURE_KINDS } from '../../contract/analysis/indicators/present.ts';
import {
  formatValue,
  tableOf,
  type ColumnOf,
  type Kind,
  type Value,
} from '../../contract/analysis/indicators/table.ts';
import { timeSteps } from '../../contract/analysis/indicators/time-steps.ts';
import type { Locale } from '../../contract/core/messages.ts';
import { isFieldRef } from '../../contract/trade/field-refs.ts';
import { isOneOf, GRAINS } from '../../contract/trade/fields.ts';
import { coverageOfFigure, growth, rankingAmount, shareOf, type Growth } from '../../contract/trade/figures.ts';
import { fieldLabel, OTHERS } from '../../contract/trade/labels.ts';
import type { Group } from '../../contract/trade/query.ts';
import { parseSort } from '../filter/sort.ts';
import {
  amountsOf,
  comparedColumns,
  comparingRemark,
  countOfOthers,
  hasSides,
  reportedBy,
  runningOf,
  type ComparedColumn,
  type ComparedForm,
  type History,
  type Running,
  fieldMetricsOf,
  groupName,
  metricOf,
  type Answer,
  type Metric,
  type MetricName,
  type ViewScope,
  type Worded,
} from '../panels/index.ts';
import { formatNumber } from '../words/format.ts';

type Row = Pick<Group, 'figures' | 'change' | 'sides'> & { names: string[]; keys?: Group['keys'] };

export type RunningColumn = keyof Running;

/** An answer, with what its table sets it against. */
export interface GroupsAnswer extends Answer {
  versus?: ComparedForm[];
  running?: { history: History; columns: RunningColumn[] };
}

export type FurtherColumn = Omit<ComparedColumn, 'form' | 'read'> & {
  read: (row: Pick<Row, 'change' | 'keys'>) => Growth;
};

/** The columns that follow a metric's own: for a row that is a period its own changes, and for a ranking the chosen ones. */
export function furtherColumns(
  answer: GroupsAnswer,
  metric: Metric,
  kind: Kind,
  scope: Pick<ViewScope, 't' | 'locale'>,
): FurtherColumn[] {
  const { t } = scope;
  const { query, result, versus = ['change'], running } = answer;
  const { name } = metric;
  const isRanked = name === rankingAmount(result.total);
  if (!isOneOf(GRAINS, query.by?.[0] ?? '')) {
    const ofField =
      isFieldRef(name) && result.totalChange?.previous.measures ? versus.filter((form) => form === 'change') : [];
    return comparedColumns(isRanked ? versus : ofField, answer, metric, kind, scope);
  }
  if (isFieldRef(name) || (name === 'records' && !isRanked)) return [];
  const yearOnYear: FurtherColumn = {
    id: `${name}Change`,
    header: t('views.change'),
    kind: 'growth',
    read: ({ change }) => growth(change, name),
  };
  const at = running && (isRanked || name === 'price') ? runningOf(running.history, name) : undefined;
  return [
    ...(result.rows.some(({ change }) => change) ? [yearOnYear] : []),
    ...(at ? (running?.columns ?? []) : []).map((column): FurtherColumn => ({
      id: `${name}.${column}`,
      header: t(`comparing.${column}`),
      kind: column === 'rolling' ? kind : 'growth',
      read: ({ keys }) => (keys?.[0] ? (at?.(keys[0])[column] ?? null) : null),
    })),
  ];
}

/** `amount` writes a figure of the metric that the column follows. */
export function furtherText(value: number | null | undefined, kind: Kind, amount: Metric['format']): string {
  if (kind === 'gain') return (value && value > 0 ? '+' : '') + amount(value);
  return ['growth', 'points', 'move', 'count'].includes(kind) ? formatValue(value, kind) : amount(value);
}

interface Shape {
  /** One of the table's columns, with `-` before it for the largest first. */
  sort?: string;
  othersName?: string;
}

function columnsOf(answer: GroupsAnswer, scope: ViewScope): ColumnOf<Row>[] {
  const { t, locale, fields } = scope;
  const further = (metric: Metric, kind: Kind): ColumnOf<Row>[] =>
    furtherColumns(answer, metric, kind, scope).map((own) => [
      own.id,
      own.header,
      own.kind,
      (row): Value => {
        const value = own.read(row);
        return value === 'new' ? t('views.new') : value;
      },
    ]);
  const sides: ColumnOf<Row>[] = hasSides(answer.result)
    ? [
        ['reportedBy', t('views.sides.reportedBy'), 'text', (row) => reportedBy(row, t) ?? ''],
        ['exporters', t('views.sides.exporters'), 'money', (row) => row.sides?.exporters ?? null],
      ]
    : [];
  const { rows, total } = answer.result;
  const isOverTime = isOneOf(GRAINS, answer.query.by?.[0] ?? '');
  const ranked = rankingAmount(total);
  const figure = ({ name, title, read, isWeak }: Metric, kind: Kind): ColumnOf<Row>[] => {
    const own: ColumnOf<Row> = [name, title, kind, ({ figures }) => read(figures)];
    const isDoubted = name === 'price' || isFieldRef(name) || rows.some(({ figures }) => isWeak(figures));
    const id = name === 'price' ? 'priceCoverage' : `${name}.coverage`;
    return isDoubted ? [own, [id, t('views.coverage'), 'share', (row) => coverageOfFigure(row.figures, name)]] : [own];
  };
  const measured = (name: MetricName): ColumnOf<Row>[] => {
    const metric = metricOf(name, answer, locale);
    const columns = figure(metric, MEASURE_KINDS[name]);
    if (name === ranked && !isOverTime)
      columns.push(['share', t('views.share'), 'share', ({ figures }) => shareOf(figures, total)]);
    return [...columns, ...further(metric, MEASURE_KINDS[name]), ...(name === 'valueUsd' ? sides : [])];
  };
  const amounts = amountsOf(total, false).filter((name) => name !== 'records');
  const added = fieldMetricsOf(answer.query.measures, fields, locale);
  return [
    ...(answer.query.by ?? []).map((field, place): ColumnOf<Row> => [
      place === 0 ? 'key' : `key${place}`,
      fieldLabel(field, locale),
      'text',
      ({ names }) => names[place] ?? '',
    ]),
    ...added.flatMap((metric) => [...figure(metric, 'price'), ...further(metric, 'price')]),
    ...[...amounts, ...(total.price === null ? [] : ['price' as const]), 'records' as const].flatMap(measured),
  ];
}

/** What is not known comes last in both directions. */
function sorted(rows: Row[], columns: ColumnOf<Row>[], text: string | undefined, locale: Locale): Row[] {
  const [sort] = parseSort(
    text,
    columns.map(([name]) => name),
  );
  const [, , kind, read] = columns.find(([name]) => name === sort?.by) ?? [];
  if (!sort || !read) return rows;
  const { compare } = new Intl.Collator(locale);
  // Growth from zero is a word, and the largest.
  const size = (value: Value): number => (typeof value === 'number' ? value : Number.MAX_VALUE);
  return rows.toSorted((one, other) => {
    const [a, b] = [read(one), read(other)];
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    return (kind === 'text' ? compare(String(a), String(b)) : size(a) - size(b)) * (sort.direction === 'asc' ? 1 : -1);
  });
}

/** A grouping as a slide or a sheet shows it: its rows, the rest and the total. */
export function groupsTable(answer: GroupsAnswer, scope: ViewScope, { sort, othersName }: Shape = {}): Worded {
  const { t, locale, selection } = scope;
  const { by = [] } = answer.query;
  const { rows, others, total, totalChange, othersChange, totalSides } = answer.result;
  const grain = by.find((field) => isOneOf(GRAINS, field));
  const partial = (grain ? timeSteps(selection, grain, [], scope.filter.fiscalStart) : []).flatMap((step) =>
    step.partial ? step.key : [],
  );
  const groups = rows.map((row): Row => {
    const names = by.map((field, place) => groupName(field, row.keys[place] ?? null, row.label, locale));
    return {
      ...row,
      names: names.map((period) => (partial.includes(period) ? t('views.partialPeriod', { period }) : period)),
    };
  });
  const rest = othersName ?? `${OTHERS[locale]} (${formatNumber(countOfOthers(answer.result))})`;
  const sums: Row[] = [
    ...(others ? [{ names: [rest], figures: others, change: othersChange }] : []),
    { names: [t('views.total')], figures: total, sides: totalSides, change: grain ? undefined : totalChange },
  ];
  const columns = columnsOf(answer, scope);
  return {
    facts: [],
    table: tableOf([...sorted(grain ? groups.reverse() : groups, columns, sort, locale), ...sums], columns),
    sums: sums.length,
    remark: grain
      ? totalChange && t('views.changeOfPeriods')
      : comparingRemark(answer, answer.versus ?? ['change'], scope),
  };
}
