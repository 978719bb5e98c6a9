import { MEASURE_KINDS } from '../../contract/analysis/indicators/present.ts';
import { tableOf, type ColumnOf, type Kind, type Value } from '../../contract/analysis/indicators/table.ts';
import { timeSteps } from '../../contract/analysis/indicators/time-steps.ts';
import type { Locale } from '../../contract/core/messages.ts';
import { isFieldRef } from '../../contract/trade/field-refs.ts';
import { isOneOf, TIME_DIMENSIONS } from '../../contract/trade/fields.ts';
import { coverageOfFigure, growth, rankingAmount, shareOf } from '../../contract/trade/figures.ts';
import { fieldLabel, OTHERS } from '../../contract/trade/labels.ts';
import type { Group } from '../../contract/trade/query.ts';
import { parseSort } from '../filter/sort.ts';
import {
  amountsOf,
  fieldMetricsOf,
  groupName,
  metricOf,
  type Answer,
  type Metric,
  type MetricName,
  type ViewScope,
  type Worded,
} from '../panels/index.ts';
import { formatNumber, formatSpan } from '../words/format.ts';

type Row = Pick<Group, 'figures' | 'change'> & { names: string[] };

interface Shape {
  /** One of the table's columns, with `-` before it for the largest first. */
  sort?: string;
  othersName?: string;
}

function columnsOf(answer: Answer, { t, locale, fields }: ViewScope): ColumnOf<Row>[] {
  const { rows, total } = answer.result;
  const isOverTime = isOneOf(TIME_DIMENSIONS, answer.query.by?.[0] ?? '');
  const ranked = rankingAmount(total);
  const figure = ({ name, title, read, isWeak }: Metric, kind: Kind): ColumnOf<Row>[] => {
    const own: ColumnOf<Row> = [name, title, kind, ({ figures }) => read(figures)];
    const isDoubted = name === 'price' || isFieldRef(name) || rows.some(({ figures }) => isWeak(figures));
    const id = name === 'price' ? 'priceCoverage' : `${name}.coverage`;
    return isDoubted ? [own, [id, t('views.coverage'), 'share', (row) => coverageOfFigure(row.figures, name)]] : [own];
  };
  const measured = (name: MetricName): ColumnOf<Row>[] => {
    const columns = figure(metricOf(name, answer, locale), MEASURE_KINDS[name]);
    if (name === ranked && !isOverTime)
      columns.push(['share', t('views.share'), 'share', ({ figures }) => shareOf(figures, total)]);
    const changeOf = ({ change }: Row): Value => {
      const ratio = growth(change, name);
      return ratio === 'new' ? t('views.new') : ratio;
    };
    if ((name === ranked || (isOverTime && name !== 'records')) && rows.some(({ change }) => change))
      columns.push([`${name}Change`, t('views.change'), 'growth', changeOf]);
    return columns;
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
    ...added.flatMap((metric) => figure(metric, 'price')),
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
export function groupsTable(answer: Answer, scope: ViewScope, { sort, othersName }: Shape = {}): Worded {
  const { t, locale, selection } = scope;
  const { by = [] } = answer.query;
  const { rows, others, total, totalChange, groupCount } = answer.result;
  const grain = by.find((field) => isOneOf(TIME_DIMENSIONS, field));
  const partial = (grain ? timeSteps(selection, grain, []) : []).flatMap((step) => (step.partial ? step.key : []));
  const groups = rows.map((row): Row => {
    const names = by.map((field, place) => groupName(field, row.keys[place] ?? null, row.label, locale));
    return {
      ...row,
      names: names.map((period) => (partial.includes(period) ? t('views.partialPeriod', { period }) : period)),
    };
  });
  const rest = othersName ?? `${OTHERS[locale]} (${formatNumber(groupCount - rows.length)})`;
  const sums: Row[] = [
    ...(others ? [{ names: [rest], figures: others }] : []),
    { names: [t('views.total')], figures: total, change: grain ? undefined : totalChange },
  ];
  const columns = columnsOf(answer, scope);
  const periods = totalChange && formatSpan(totalChange.periods[0], totalChange.periods.at(-1));
  return {
    facts: [],
    table: tableOf([...sorted(grain ? groups.reverse() : groups, columns, sort, locale), ...sums], columns),
    sums: sums.length,
    remark: periods && (grain ? t('views.changeOfPeriods') : t('views.changeExplained', { periods })),
  };
}
