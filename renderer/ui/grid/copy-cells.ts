import { localeOfPath } from '../../../contract/core/locale-path.ts';
import { host } from '../../client/host/index.ts';
import { I18N } from '../../client/i18n.ts';
import { toast, toastFailure } from '../../client/toast.ts';
import { toClipboardHtml, toClipboardText, type Cell } from './clipboard.ts';

/** The one way by which any table reaches the clipboard: as text and as HTML. */
export function copyCells(rows: Cell[][] | Promise<Cell[][]>): void {
  const table = Promise.resolve(rows).then((all) => ({ text: toClipboardText(all), html: toClipboardHtml(all) }));
  host.copyTable(table).then(() => toast(I18N[localeOfPath(location.pathname)].t('records.copied')), toastFailure);
}
