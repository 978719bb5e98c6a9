import type { Random } from '../../../sample/random.ts';
import type { Table } from './table.ts';
import type { Trade } from './trade.ts';
import type { UnitPlace } from './units.ts';

type Place = 'down' | 'across' | 'blocks';

/** How a publisher lays trade out. */
export interface Manner {
  period: Place;
  /** A file of one flow may name it in its title, or leave it to the user's option. */
  flow: Place | 'title' | 'option';
  measure: Place | 'unnamed';
  unit: UnitPlace;
  headerStyle: Table['headerStyle'];
  repeatsHeader: boolean;
  numberedFlows: boolean;
  headerlessKey: boolean;
  sumOfPeriods: boolean;
  repeatedRows: boolean;
  flags: boolean;
  groupedDigits: boolean;
}

export function drawManner(random: Random, { flows, measures }: Trade): Manner {
  let isStacked = false;
  const place = (...places: Place[]): Place => {
    const chosen = random.pick(isStacked ? places : [...places, 'blocks' as const]);
    isStacked ||= chosen === 'blocks';
    return chosen;
  };
  const hasWeight = measures.length > 1;
  const ofTwo = hasWeight ? place('across', 'across', 'down') : null;
  const flow =
    flows.length > 1 ? place('across', 'down', 'down') : random.pick(['down', 'title', 'option', 'option'] as const);
  const period = place('across', 'across', 'across', 'across', 'down', 'down', 'down');
  const isWide = period === 'across' || flow === 'across';

  const units: UnitPlace[] = ['label', 'label', 'label', 'label', 'title', 'title', 'footnote', 'split', 'nowhere'];
  const unit = random.pick(ofTwo === 'across' ? units : [...units, 'column' as const]);
  const needsLabel = unit === 'label' || unit === 'split';
  const measure = ofTwo ?? (needsLabel || !isWide ? 'across' : 'unnamed');
  return {
    ...{ period, flow, measure, unit },
    headerStyle: random.pick(['joined', 'repeated', 'spanning'] as const),
    repeatsHeader: random.chance(0.6),
    numberedFlows: flow === 'down' && flows.length > 1 && random.chance(0.3),
    headerlessKey: period === 'across' && random.chance(0.2),
    sumOfPeriods: period === 'across' && random.chance(0.15),
    repeatedRows: random.chance(0.06),
    flags: random.chance(0.12),
    groupedDigits: random.chance(0.25),
  };
}
