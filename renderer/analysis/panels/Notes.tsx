import { Button, Icon } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useLocation } from 'react-router';
import type { Locale, Message } from '../../../contract/core/messages.ts';
import { FILTER_FIELDS, isOneOf } from '../../../contract/trade/fields.ts';
import { countryName, FIELD_LABELS } from '../../../contract/trade/labels.ts';
import { acrossRevisions } from '../../../contract/trade/revisions.ts';
import { shortened } from '../../../presentation/chart/index.ts';
import { parseFilter, useFilterEdit } from '../../client/filter/index.ts';
import { translateMessage, useLocale } from '../../client/i18n.ts';
import { TEXTS } from '../../../contract/texts/index.ts';
import { EcbOffer } from '../../data/ecb/index.ts';

/** The server names countries and fields by their keys. */
function noteText({ code, params }: Message, locale: Locale): string {
  const named = Object.entries(params).map(([name, value]): [string, string | number] => {
    if (typeof value !== 'string') return [name, value];
    if (name === 'field' && isOneOf(FILTER_FIELDS, value)) return [name, FIELD_LABELS[value][locale]];
    if (name === 'countries')
      return [
        name,
        value
          .split(', ')
          .map((key) => countryName(key, locale))
          .join(TEXTS.common.listSeparator[locale]),
      ];
    return [name, code === 'bothSidesOfTrade' ? countryName(value, locale) : value];
  });
  return translateMessage({ code, params: Object.fromEntries(named) }, locale);
}

interface NotesProps {
  notes: Message[];
  /** The codes of those to leave out. */
  expected?: readonly string[];
  currency?: string;
}

/** The caveats that belong beside the figures. */
export function Notes({ notes, expected = [], currency }: NotesProps) {
  const { t } = useTranslation();
  const locale = useLocale();
  const { ignored } = parseFilter(useLocation().search);
  const editFilter = useFilterEdit();
  const muted = [...expected, ...(currency ? ['unconvertedLeftOut'] : [])];
  const remedyOf = ({ code, params }: Message): ReactNode => {
    if (code === 'unconvertedLeftOut') return <EcbOffer currencies={[String(params.currency)]} />;
    if (code !== 'codesRegrouped') return null;
    const widen = (): void => editFilter((filter) => acrossRevisions(filter, notes) ?? filter);
    return <Button size="small" variant="outlined" text={t('codes.useGroup')} onClick={widen} />;
  };
  const lines: [text: string, remedy?: ReactNode][] = notes
    .filter(({ code }) => !muted.includes(code))
    .map((note) => [noteText(note, locale), remedyOf(note)]);
  if (currency) lines.unshift([t('views.declaredOnly', { currency })]);
  if (ignored.length > 0) lines.unshift([t('filter.ignored', { parts: shortened(ignored.join(', '), 200) })]);
  if (lines.length === 0) return null;
  return (
    <ul className="notes" aria-label={t('views.notes')}>
      {lines.map(([text, remedy]) => (
        <li key={text}>
          <Icon icon="info-sign" size={12} />
          {text}
          {remedy}
        </li>
      ))}
    </ul>
  );
}
