import { AppError } from '../../../../contract/catalogue.ts';
import { keyLabel } from '../../../../contract/trade/labels.ts';
import { MAX_RECORDS_PER_PAGE } from '../../../../contract/trade/query.ts';
import type { TradeRecord } from '../../../../contract/trade/record.ts';
import { useLocale } from '../../../client/i18n.ts';
import { usePermission, useUserInfo } from '../../../client/session.ts';
import type { RowSource } from '../../../ui/grid/index.ts';
import { valueIn, type ShownColumn } from './columns.ts';
import { readRecords, type RecordsRequest } from './record-blocks.ts';

/** More is an export, which costs a buyer a download. */
const MOST_COPIED = { buyer: MAX_RECORDS_PER_PAGE, holderOfAll: 20_000 };

/** Records to copy come by the grid's own call, so a trial gives only those that it lists. */
export function useRecordCopies(request: RecordsRequest): RowSource<Partial<TradeRecord>> {
  const locale = useLocale();
  const isBarred = useUserInfo().data?.downloadsBarred;
  const most = MOST_COPIED[usePermission('trade:records:all') ? 'holderOfAll' : 'buyer'];
  return {
    async rowsAt(places) {
      if (isBarred && places.length > 1) throw new AppError('downloadsBarred');
      if (places.length > most) throw new AppError('tooManyToCopy', { most: most.toLocaleString('en') });
      const rows: TradeRecord[] = [];
      for (const wanted of Map.groupBy(places, (place) => Math.floor(place / MAX_RECORDS_PER_PAGE)).values()) {
        const [first = 0, last = 0] = [wanted[0], wanted.at(-1)];
        const page = await readRecords(request, first, last + 1);
        rows.push(...wanted.flatMap((place) => page.rows[place - first] ?? []));
      }
      return rows;
    },
    cellOf(record, id) {
      const column = id as ShownColumn;
      const value = valueIn(record, column);
      return typeof value === 'string' ? keyLabel(column, value, locale) : value;
    },
  };
}
