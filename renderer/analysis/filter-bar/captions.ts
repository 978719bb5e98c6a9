import type { Filter } from '../../../contract/trade/query.ts';
import { describeFilter, type Goods } from '../../../presentation/filter/chips.ts';
import { askGoods } from '../../../presentation/panels/index.ts';
import { useAnswer, useCall } from '../../client/api/index.ts';
import { useFields } from '../../client/fields.ts';
import { presentFilter } from '../../client/filter/index.ts';
import { useLocale } from '../../client/i18n.ts';

export function useGoods(filter: Filter): Goods | undefined {
  const locale = useLocale();
  const codes = Object.entries(filter.include ?? {}).filter(([field]) => field.startsWith('hs'));
  const key = codes.length > 0 ? JSON.stringify([codes, filter.include?.dataset, locale]) : null;
  const { answer, busy } = useAnswer(key, (read) => askGoods(filter, read, locale));
  return busy ? undefined : answer;
}

export function useFilterCaption(filter: Filter): string {
  return describeFilter(presentFilter(filter, useFields().fields), useLocale(), useGoods(filter));
}

/** The months that a relative period now means. */
export function useMeantDates(filter: Filter): Filter | undefined {
  const { data, isStale } = useCall('selection', filter.period ? { filter } : null, { quiet: true });
  return filter.period && !isStale ? data?.dates : undefined;
}
