import { FILTER_FIELDS, TIME_DIMENSIONS, type FilterField } from '../../../contract/trade/fields.ts';
import type { Filter } from '../../../contract/trade/query.ts';
import { ROLL_UPS, type RollUp, type RollUpName, type Segment } from '../../store/index.ts';
import { liesWithin } from '../fields/pruning.ts';
import { withoutTime } from '../fields/time-filter.ts';

/**
 * What a statement reads of summed rows, besides `records` and `value_sum`: a field, all the other `figures`, the
 * `stated_` counts, the `origin` in an import's file, or something that only `single` records have.
 */
export type Need = FilterField | 'figures' | 'stated' | 'origin' | 'single';

const MARKET: Need[] = ['dataset', 'flow', 'reporter', 'unit', ...TIME_DIMENSIONS, 'figures'];
const FLOW: Need[] = ['dataset', 'flow'];

/** Smallest first. The roll-ups of one choice together hold each record once. */
const CHOICES: { names: RollUpName[]; offers: Need[] }[] = [
  { names: ['markets'], offers: [...MARKET, 'currency', 'valueBasis', 'transport', 'stated', 'origin'] },
  { names: ['ports'], offers: [...MARKET, 'port'] },
  { names: ['partners'], offers: [...MARKET, 'partner'] },
  { names: ['homeBuyers', 'foreignBuyers'], offers: [...FLOW, 'importer'] },
  { names: ['homeSellers', 'foreignSellers'], offers: [...FLOW, 'exporter'] },
  { names: ['homeBuyers', 'homeSellers'], offers: [...FLOW, 'trader'] },
  { names: ['foreignBuyers', 'foreignSellers'], offers: [...FLOW, 'counterparty'] },
];

export function needsOf({ include, exclude, from, to, subsidiaries, ...others }: Filter): Need[] {
  const says = (part?: object): boolean => Object.values(part ?? {}).some(Boolean);
  return [
    ...FILTER_FIELDS.filter((field) => [include, exclude].some((values) => values?.[field]?.length)),
    ...(from || to ? (['month'] as const) : []),
    ...(Object.values(others).some(says) ? (['single'] as const) : []),
  ];
}

export interface Choice {
  names: RollUpName[];
  columns: string[];
  /** The segments whose roll-ups can stand in for their records. */
  segments: Segment[];
  /** Without them, it stands only for segments that lie wholly within the filters' dates. */
  hasDates: boolean;
}

/** The roll-up, if any, that can answer for some of the segments. `held` are the caller's holdings. */
export function chooseRollUp(
  segments: Segment[],
  needs: Need[],
  filters: Filter[],
  held: Filter[],
): Choice | undefined {
  for (const { names, offers } of CHOICES) {
    const hasDates = offers.includes('month');
    const conditions = [...(hasDates ? filters : filters.map(withoutTime)), ...held];
    if (![...needs, ...conditions.flatMap(needsOf)].every((need) => offers.includes(need))) continue;
    const rolled = segments.filter((segment) => segment.hasRollUps && (hasDates || liesWithin(segment, filters)));
    const columns = names.map((name): RollUp => ROLL_UPS[name]).flatMap(({ keys, totals }) => [...keys, ...totals]);
    if (rolled.length > 0) return { names, columns: [...new Set(columns)], segments: rolled, hasDates };
  }
  return undefined;
}
