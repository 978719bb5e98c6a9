import { Button, Icon } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Message } from '../../../contract/core/messages.ts';
import { acrossRevisions } from '../../../contract/trade/revisions.ts';
import { noteText } from '../../../presentation/panels/index.ts';
import { useFilterEdit } from '../../client/filter/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { EcbOffer } from '../../data/ecb/index.ts';

/** `notes` are those among the texts that the server gave. `currency` is the one that values are shown in, if not dollars. */
export function Notes({ texts, notes = [], currency }: { texts: string[]; notes?: Message[]; currency?: string }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const editFilter = useFilterEdit();
  const remedyOf = ({ code, params }: Message): ReactNode => {
    if (code === 'unconvertedLeftOut') return <EcbOffer currencies={[String(params.currency)]} />;
    if (code !== 'codesRegrouped') return null;
    const widen = (): void => editFilter((filter) => acrossRevisions(filter, notes) ?? filter);
    return <Button size="small" variant="outlined" text={t('codes.useGroup')} onClick={widen} />;
  };
  const remedies = new Map(notes.map((note) => [noteText(note, locale), remedyOf(note)]));
  if (currency) remedies.set(t('views.declaredOnly', { currency }), <EcbOffer currencies={[currency]} />);
  if (texts.length === 0) return null;
  return (
    <ul className="notes" aria-label={t('views.notes')}>
      {texts.map((text) => (
        <li key={text}>
          <Icon icon="info-sign" size={12} />
          {text}
          {remedies.get(text)}
        </li>
      ))}
    </ul>
  );
}
