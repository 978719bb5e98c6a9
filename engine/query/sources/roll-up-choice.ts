import type { Filter } from '../../../contract/trade/query.ts';
import type { Sql } from '../../sql/index.ts';
import { ROLL_UPS, type RollUp, type RollUpName, type Segment } from '../../store/index.ts';
import { liesWithin } from '../fields/pruning.ts';
import { onlyTime, withoutTime } from '../fields/time-filter.ts';
import { heldCondition } from '../gate/held.ts';
import type { Reader } from '../gate/reader.ts';
import { conditionOf } from './held-records.ts';
import { isPlain, segmentsFor } from './segments.ts';

export interface Choice {
  names: RollUpName[];
  /** Those of its rows. */
  columns: string[];
  /** The segments whose roll-ups can stand in for their records. */
  segments: Segment[];
  /** Without them, it stands only for segments that lie wholly within the filters' dates. */
  hasDates: boolean;
}

/** Roll-ups that together hold each record once, and so offer the columns that they all have. */
function together(names: RollUpName[], ...more: string[]) {
  const [first = [], ...others] = names
    .map((name): RollUp => ROLL_UPS[name])
    .map(({ keys, totals }) => [...keys, ...totals]);
  const shared = first.filter((column) => others.every((own) => own.includes(column)));
  return {
    names,
    columns: [...new Set([first, ...others].flat())],
    hasDates: shared.includes('date'),
    // Their dates are first days of months.
    offers: new Set([...shared.map((column) => (column === 'date' ? 'month' : column)), ...more]),
  };
}

/** Smallest first. */
const CHOICES = [
  together(['markets']),
  together(['ports']),
  together(['partners']),
  together(['homeBuyers', 'foreignBuyers']),
  together(['homeSellers', 'foreignSellers']),
  together(['homeBuyers', 'homeSellers'], 'trader'),
  together(['foreignBuyers', 'foreignSellers'], 'counterparty'),
];

/** The first roll-up, if any, with every column that `reads`, the filters and the caller's holdings need. */
export function chooseRollUp(reader: Reader, reads: Sql[], filters: Filter[]): Choice | undefined {
  const segments = isPlain(reader) ? [] : segmentsFor(reader, filters).filter(({ hasRollUps }) => hasRollUps);
  if (segments.length === 0) return undefined;
  const holdings = reader.holdingsFor(filters);
  const always = [...reads, ...(holdings ? [heldCondition(holdings, reader)] : [])];
  const columnsOf = (fragments: Sql[]): string[] => fragments.flatMap((fragment) => fragment.needs('column'));
  const needs = columnsOf([...always, ...filters.map((filter) => conditionOf(reader, withoutTime(filter)))]);
  const ofDates = columnsOf(filters.map((filter) => conditionOf(reader, onlyTime(filter))));
  for (const { offers, ...choice } of CHOICES) {
    if (![...needs, ...(choice.hasDates ? ofDates : [])].every((column) => offers.has(column))) continue;
    const rolled = segments.filter((segment) => choice.hasDates || liesWithin(segment, filters));
    if (rolled.length > 0) return { ...choice, segments: rolled };
  }
  return undefined;
}

/** Whether `summedRows` would read a roll-up. */
export const rollsUp = (reader: Reader, reads: Sql[], ...filters: Filter[]): boolean =>
  chooseRollUp(reader, reads, filters) !== undefined;
