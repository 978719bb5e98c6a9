import { PARTY_STATES, type Role, type SeriesMeasure } from '../../contract/analysis/indicators/index.ts';
import { indicatorWording } from '../../contract/analysis/indicators/wording.ts';
import type { Dimension } from '../../contract/trade/fields.ts';
import { FIELD_LABELS } from '../../contract/trade/labels.ts';
import type { LikeGoods } from '../../contract/trade/like-goods.ts';
import { addMonths } from '../../contract/trade/periods.ts';
import type { Filter } from '../../contract/trade/query.ts';
import { withValues } from '../filter/edit.ts';
import {
  amountsIn,
  canHavePrice,
  choiceOption,
  type Option,
  type Outcome,
  type PanelDeclaration,
  type Setting,
  type ViewScope,
} from '../panels/index.ts';
import type { Found } from './asking.ts';
import { indicatorChart, indicatorTable, isUnavailable } from './declaring.ts';
import { drawBenchmark, drawChange, drawSeasons } from './drawings.ts';
import { likeOption, yearsOption } from './options.ts';

export const changePanel = indicatorChart('change', {
  options: { years: yearsOption },
  question: ({ years }) => years,
  draw: drawChange,
  controls: [yearsOption],
  look: 'indicatorChart',
});

export const cagrPanel = indicatorTable('cagr', {
  question: () => ({}),
  table: ({ finding: { rows }, table }, { t }) => ({
    label: t('indicators.wholeYears'),
    table,
    facts: rows
      .filter(({ measure }) => measure !== 'records' || rows.length === 1)
      .map(({ measure, cagr: value }) => ({ label: t(`views.metrics.${measure}`), kind: 'growth', value })),
  }),
  yearsOf: ({ base, year }) => (base && year ? [String(base), String(year)] : []),
});

const seasonOption = choiceOption<SeriesMeasure>({
  param: 'season',
  label: ({ t }) => t('indicators.seasonOf'),
  offered: (scope) => (canHavePrice(scope) ? [...amountsIn(scope), 'price'] : amountsIn(scope)),
  usual: (scope) => amountsIn(scope)[0],
  labelOf: (measure, { t }) => t(`views.metrics.${measure}`),
});

export const seasonalityPanel = indicatorChart('seasonality', {
  options: { measure: seasonOption },
  question: ({ measure }) => ({ measure }),
  draw: drawSeasons,
  yearsOf({ rows }) {
    const months = rows.flatMap(({ filter }) => filter.include?.month ?? []).filter((month) => month !== null);
    const [first, last] = [months.sort()[0], months.at(-1)];
    // Each month is set against the six on either side of it.
    return first && last ? [addMonths(first, -6), addMonths(last, 6)] : [];
  },
  controls: [seasonOption],
  look: 'indicatorChart',
});

const CONTENT_FIELDS = ['description', 'exporter', 'importer', 'partner'] as const;

const contentOption = choiceOption({
  param: 'content',
  label: ({ t }) => t('indicators.contentBy'),
  offered: ({ selection }) => CONTENT_FIELDS.filter((field) => selection.stated[field]),
  usual: () => 'description',
  labelOf: (field, { locale }) => FIELD_LABELS[field][locale],
});

/** Shown only where descriptions state a content, which most goods have none of. */
export const activeContentPanel = indicatorTable('activeContent', {
  options: { by: contentOption },
  applies: ({ selection }) => Boolean(selection.stated.description),
  question: ({ by }) => ({ by, limit: 100 }),
  controls: [contentOption],
  hides: (asked) => !(asked.answer ?? asked.failure) || isUnavailable(asked),
});

const stateOption = choiceOption({
  param: 'state',
  label: (scope) => indicatorWording(scope, scope.locale)('state'),
  offered: () => ['all', ...PARTY_STATES] as const,
  usual: () => 'all',
  labelOf: (state, scope) =>
    state === 'all' ? scope.t('indicators.all') : indicatorWording(scope, scope.locale)(state),
});

/** New, returned, lost and kept. `partiesOf` gives what people call the field's values here. */
export const turnoverPanel = (field: Option<Dimension>, partiesOf: (scope: ViewScope) => string): PanelDeclaration =>
  indicatorTable('turnover', {
    options: { by: field, years: yearsOption, state: stateOption },
    question: ({ by, years }) => ({ ...years, by, limit: 100 }),
    table: ({ finding, facts, table }, setting) => ({
      label: partiesOf(setting),
      facts,
      table: {
        ...table,
        rows: table.rows.filter((_, index) => setting.state === 'all' || finding.rows[index]?.state === setting.state),
      },
    }),
    controls: [stateOption, yearsOption],
    hint(setting, found) {
      const finding = found?.finding;
      const [parties, base, current] = [partiesOf(setting), finding?.base?.label, finding?.current?.label];
      return base && current ? setting.t('indicators.partiesIn', { parties, base, current }) : parties;
    },
  });

/** The selection without the conditions that pick this company, which would leave nobody to compare it with. */
function marketAround(filter: Filter, company: string, role: Role): Filter {
  const picking = ([role, 'company', 'trader', 'counterparty'] as const).filter((field) =>
    filter.include?.[field]?.includes(company),
  );
  return picking.reduce((wider, field) => withValues(wider, field, []), filter);
}

/** A company's prices against its market's, as a table and by month. */
export function benchmarkPanels(companyOption: Option<{ name: string; role: Role }>): PanelDeclaration[] {
  const shared = {
    options: { company: companyOption, like: likeOption },
    applies: canHavePrice,
    question: ({
      filter,
      company: { name, role },
      like,
    }: Setting<{ company: { name: string; role: Role }; like: LikeGoods }>) => ({
      filter: marketAround(filter, name, role),
      company: name,
      as: role,
      like,
      limit: 100,
    }),
  };
  const isAlone = (asked: Outcome<Found<'benchmark'>>): boolean => Boolean(asked.failure) || isUnavailable(asked);
  return [
    indicatorTable('benchmark', {
      ...shared,
      controls: [likeOption],
      className: (asked) => (isAlone(asked) ? '' : 'beside-chart'),
    }),
    indicatorChart('benchmark', {
      ...shared,
      id: 'benchmarkByMonth',
      title: ({ t }) => t('indicators.benchmarkByMonth'),
      draw: drawBenchmark,
      hides: isAlone,
    }),
  ];
}
