import type { TFunction } from 'i18next';
import type { TimeStep } from '../../contract/analysis/indicators/time-steps.ts';
import type { Locale } from '../../contract/core/messages.ts';
import type { Grain } from '../../contract/trade/fields.ts';
import { FIELD_LABELS } from '../../contract/trade/labels.ts';
import type { Selection } from '../../contract/trade/query.ts';
import { axis, type ChartColours, type ChartPoint, type Figure } from '../chart/index.ts';
import type { GroupKeys } from './scope.ts';

/** What a chart is drawn with. */
export interface Pen {
  t: TFunction;
  locale: Locale;
  colours: ChartColours;
  selection: Selection;
}

export interface Drawing extends Figure {
  /** The group behind a point, if it is one that can be filtered by. */
  groupAt: (point: ChartPoint) => GroupKeys | undefined;
  /** What the chart leaves out, or how to read it. */
  remark?: string;
  /** Sentences that stand above it. */
  lead?: string;
  /** What Office draws in place of a chart that it lacks, such as a heat map. */
  standIn?: Figure;
}

export const BARS = 10;
export const NAME_WIDTH = 24;
const TIME_LABELS = 7;
/** Steps between labels that keep to the same month or quarter of each year. */
const STRIDES = { month: [1, 2, 3, 6, 12, 24, 60], quarter: [1, 2, 4, 8, 20], year: [1, 2, 5, 10] };

export function timeAxis(steps: TimeStep[], grain: Grain, { locale, colours }: Pen, labels = TIME_LABELS) {
  const least = Math.ceil(steps.length / labels);
  const stride = STRIDES[grain === 'fiscalYear' ? 'year' : grain].find((candidate) => candidate >= least) ?? least;
  const keys = steps.map(({ key }) => key);
  const firstOfYear = Math.max(
    0,
    keys.findIndex((key) => /-(01|Q1)$/.test(key)),
  );
  return axis(FIELD_LABELS[grain][locale], colours, {
    type: 'category',
    categoryorder: 'array',
    categoryarray: keys,
    // A lone bar would otherwise fill the chart.
    range: keys.length < 4 ? [keys.length / 2 - 2.5, keys.length / 2 + 1.5] : [-0.6, keys.length - 0.4],
    tickvals: keys.flatMap((_, index) => ((index - firstOfYear) % stride === 0 ? [index] : [])),
    ticktext: keys.filter((_, index) => (index - firstOfYear) % stride === 0),
    showgrid: false,
  });
}

/** A legend copies a trace's first bar, which should not be a hatched one. The axis keeps the order of time. */
export function wholeFirst<Step extends Bar>(steps: Step[]): Step[] {
  return steps.toSorted((a, b) => barPattern(a).length - barPattern(b).length);
}

export function stepName({ key, partial }: TimeStep, { t }: Pen): string {
  return partial ? t('views.partialPeriod', { period: key }) : key;
}

interface Bar {
  partial?: boolean;
  /** Its amount is stated for too little of the value. */
  isWeak?: boolean;
}

export const barPattern = ({ partial, isWeak }: Bar): 'x' | '/' | '' => (isWeak ? 'x' : partial ? '/' : '');

export function patternRemarks(bars: Bar[], { t }: Pen): string[] {
  const patterns = bars.map(barPattern);
  return [
    ...(patterns.includes('/') ? [t('views.hatchedBars')] : []),
    ...(patterns.includes('x') ? [t('views.crossedBars')] : []),
  ];
}
