import type { Kind } from '../../contract/analysis/indicators/table.ts';
import { compare } from '../../contract/trade/comparison.ts';
import { isOneOf } from '../../contract/trade/fields.ts';
import type { Growth } from '../../contract/trade/figures.ts';
import { addYears, monthsOfAll } from '../../contract/trade/periods.ts';
import { COMPARED_FORMS, FORM_LABELS, YEARLY_FORMS } from '../../contract/trade/pivot.ts';
import type { Group, QueryInput, QueryResult } from '../../contract/trade/query.ts';
import { formatPeriods } from '../words/format.ts';
import type { Metric } from './metrics.ts';
import type { Option } from './options.ts';
import type { Answer, ViewScope } from './scope.ts';

export type ComparedForm = (typeof COMPARED_FORMS)[number];

const NONE = '-';

function formsIn(text: string | undefined): ComparedForm[] {
  const chosen = text === undefined ? ['change'] : text.split(',');
  const forms = COMPARED_FORMS.filter((form) => chosen.includes(form));
  // A query looks back to one earlier year.
  return forms.includes('yearly5') ? forms.filter((form) => form !== 'yearly3') : forms;
}

/** The columns that set a ranking against the year before. */
export const versusOption: Option<ComparedForm[]> = {
  read: ({ params }) => formsIn(params.versus),
  pinned: ({ params }) => ({ versus: params.versus }),
  control({ t, locale, params }) {
    const options = COMPARED_FORMS.map((value) => ({ value, label: FORM_LABELS[value][locale] }));
    const toggled = (text: string | undefined, form: string): string => {
      const others = formsIn(text).filter((one) => one !== form && !(form in YEARLY_FORMS && one in YEARLY_FORMS));
      return (isOneOf(formsIn(text), form) ? others : [...others, form]).join() || NONE;
    };
    return [
      {
        widget: 'checks',
        label: t('comparing.title'),
        options,
        chosen: formsIn(params.versus),
        param: 'versus',
        toggled,
      },
    ];
  },
};

/** A longer selection has no one year before, and its rows would set one year's change beside the share of many. */
export const isAYearAtMost = ({ selection }: ViewScope): boolean => monthsOfAll(selection.covered).length <= 12;

/** What a ranking must ask for these columns. */
export function comparingOf(forms: ComparedForm[], scope: ViewScope): QueryInput {
  if (forms.length === 0 || !isAYearAtMost(scope)) return { compare: undefined };
  const [yearsBack] = Object.entries(YEARLY_FORMS).flatMap(([form, years]) => (isOneOf(forms, form) ? years : []));
  return {
    compare: 'samePeriod',
    ...(forms.some((form) => form !== 'change') && { ranked: true }),
    ...(yearsBack && { yearsBack }),
  };
}

/** Whether a ranking's change is that of the very records that its other figures are of. */
export const comparesWhole = ({ total, totalChange }: QueryResult): boolean =>
  totalChange?.current.records === total.records;

/** How many groups "Others" holds. Those that had trade only a year before are not among `groupCount`. */
export const countOfOthers = ({ rows, groupCount }: QueryResult): number =>
  groupCount - rows.filter(({ figures }) => figures.records > 0).length;

export interface ComparedColumn {
  id: string;
  form: ComparedForm;
  header: string;
  kind: Kind;
  read: (row: Pick<Group, 'change'>) => Growth;
}

const KINDS = {
  change: 'growth',
  yearly3: 'growth',
  yearly5: 'growth',
  sharePoints: 'points',
  contribution: 'points',
  rank: 'count',
  rankMove: 'move',
} as const;

/** The chosen columns that the answer has figures for. `kind` is that of the metric itself. */
export function comparedColumns(
  forms: ComparedForm[],
  { query, result }: Answer,
  metric: Metric,
  kind: Kind,
  { t, locale }: Pick<ViewScope, 't' | 'locale'>,
): ComparedColumn[] {
  const { totalChange: whole } = result;
  if (!whole || !comparesWhole(result)) return [];
  const before = formatPeriods(whole.periods.map((period) => addYears(period, -1)));
  return forms.map((form) => ({
    id: form === 'change' ? `${metric.name}Change` : form,
    form,
    header:
      form === 'previous' ? t('comparing.of', { title: metric.title, period: before }) : FORM_LABELS[form][locale],
    kind: form === 'previous' ? kind : form === 'difference' ? 'gain' : KINDS[form],
    read: ({ change }) =>
      compare(form === 'yearly3' || form === 'yearly5' ? 'yearly' : form, change, {
        measure: metric.name,
        whole,
        yearsBack: query.yearsBack,
      }),
  }));
}

/** What a ranking's change compares, or why it has none. */
export function comparingRemark({ result }: Answer, forms: ComparedForm[], scope: ViewScope): string | undefined {
  const { t } = scope;
  const { totalChange } = result;
  if (forms.length === 0) return undefined;
  if (!isAYearAtMost(scope)) return t('comparing.tooLong');
  if (!totalChange || !comparesWhole(result)) return t('comparing.noYearBefore');
  return totalChange.isUnlike
    ? t('views.apiMsg.unlikeYearBefore')
    : t('views.changeExplained', { periods: formatPeriods(totalChange.periods) });
}
