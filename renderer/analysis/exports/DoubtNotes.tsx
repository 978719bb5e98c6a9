import { Icon } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { DOUBTS } from '../../../contract/trade/doubts.ts';
import { isOneOf } from '../../../contract/trade/fields.ts';
import type { Filter } from '../../../contract/trade/query.ts';
import { useCall } from '../../client/api/index.ts';
import { translateMessage, useLocale } from '../../client/i18n.ts';

/** The doubts about the files behind an export, since only a workbook has room for them. */
export function DoubtNotes({ filter }: { filter: Filter }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const notes = useCall('selection', { filter }, { quiet: true }).data?.notes ?? [];
  const doubts = notes.filter(({ code }) => isOneOf(DOUBTS, code));
  if (doubts.length === 0) return null;
  return (
    <ul className="notes" aria-label={t('views.notes')}>
      {doubts.map((doubt) => (
        <li key={doubt.code}>
          <Icon icon="info-sign" size={12} />
          {translateMessage(doubt, locale)}
        </li>
      ))}
    </ul>
  );
}
