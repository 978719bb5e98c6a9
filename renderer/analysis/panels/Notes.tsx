import { Button, Icon } from '@blueprintjs/core';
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
  const texts = [
    ...(ignored.length > 0 ? [t('filter.ignored', { parts: shortened(ignored.join(', '), 200) })] : []),
    ...(currency ? [t('views.declaredOnly', { currency })] : []),
    ...notes.filter(({ code }) => !muted.includes(code)).map((note) => noteText(note, locale)),
  ];
  const regrouped = notes.find(({ code }) => code === 'codesRegrouped');
  if (texts.length === 0) return null;
  return (
    <ul className="notes" aria-label={t('views.notes')}>
      {texts.map((text) => (
        <li key={text}>
          <Icon icon="info-sign" size={12} />
          {text}
          {regrouped && text === noteText(regrouped, locale) && (
            <Button
              size="small"
              variant="outlined"
              text={t('codes.useGroup')}
              onClick={() => editFilter((filter) => acrossRevisions(filter, notes) ?? filter)}
            />
          )}
        </li>
      ))}
    </ul>
  );
}
