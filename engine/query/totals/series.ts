import { isOneOf, TIME_FIELDS } from '../../../contract/trade/fields.ts';
import { byPeriod } from '../../../contract/trade/periods.ts';
import type { Query } from '../../../contract/trade/query.ts';
import { type Aggregation } from './aggregate-sql.ts';
import { aggregate } from './aggregate.ts';
import { type Aggregate, type Group } from './groups.ts';
import type { Reader } from '../gate/reader.ts';

export const IN_ORDER_OF_TIME = { by: 'key', direction: 'asc' } as const;

/** One row for each period, in order of time. */
export const isSeries = ({ by, sort }: Pick<Query, 'by' | 'sort'>): boolean =>
  by.length === 1 && isOneOf(TIME_FIELDS, by[0] ?? '') && sort.by === 'key';

/** Periods are few, so they are put in order here. The one pass can then also give those that a comparison needs. */
export async function aggregateSeries(
  reader: Reader,
  { sort, window, ...aggregation }: Aggregation & Required<Pick<Aggregation, 'sort' | 'window'>>,
): Promise<Aggregate> {
  const found = await aggregate(reader, aggregation);
  const periodOf = ({ keys: [period] }: Group): string => period ?? '';
  const ordered = found.groups.toSorted((a, b) => byPeriod(periodOf(a), periodOf(b)));
  if (sort.direction === 'desc') ordered.reverse();
  const groups = ordered.splice(window.first - 1, window.last - window.first + 1);
  return { ...found, groups, rest: ordered.flatMap(({ cells }) => cells) };
}
