import type { Locale } from '../../../../contract/core/messages.ts';
import { keyLabel } from '../../../../contract/trade/labels.ts';
import type { TradeRecord } from '../../../../contract/trade/record.ts';
import { I18N } from '../../../client/i18n.ts';
import { host } from '../../../client/host/index.ts';
import { toClipboardText, type Cell } from '../../../ui/grid/index.ts';
import { toast, toastFailure } from '../../../client/toast.ts';
import { columnTitle, valueIn, type ColumnScope, type ShownColumn } from './columns.ts';

export function cellOf(record: Partial<TradeRecord>, column: ShownColumn, locale: Locale): Cell {
  const value = valueIn(record, column);
  return typeof value === 'string' ? keyLabel(column, value, locale) : value;
}

export function copyCells(rows: Cell[][], locale: Locale): void {
  host.copyText(toClipboardText(rows)).then(() => toast(I18N[locale].t('records.copied')), toastFailure);
}

export function copyRecords(records: Partial<TradeRecord>[], columns: ShownColumn[], scope: ColumnScope): void {
  const { locale } = scope;
  const header = columns.map((column) => columnTitle(column, scope));
  copyCells([header, ...records.map((record) => columns.map((column) => cellOf(record, column, locale)))], locale);
}
