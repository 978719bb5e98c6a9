import { Checkbox, InputGroup } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { FilterSubject } from '../../../contract/trade/field-refs.ts';
import { fieldLabel } from '../../../contract/trade/labels.ts';
import { namedKey } from '../../../contract/trade/code-names.ts';
import { COUNTRY_FIELDS, GROUP_FIELDS, isOneOf, TIME_DIMENSIONS } from '../../../contract/trade/fields.ts';
import { useCall } from '../../client/api/index.ts';
import { useFilter, withValues, type Key, type Side } from '../../client/filter/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { formatNumber } from '../../client/format.ts';
import { FailedState, LoadingState } from '../../ui/states.tsx';
import { Switcher } from '../../ui/Switcher.tsx';
import { useDebounced } from '../../ui/use-debounced.ts';
import { EditorForm } from './EditorForm.tsx';
import { MAX_SEARCH_LENGTH, suggestionText } from './search-options.ts';
import { forEnds } from '../../../presentation/filter/edit.ts';
import { OwnGroups, SaveGroup } from './country-groups.tsx';

const VALUES_LISTED = 100;
const SIDES = ['include', 'exclude'] as const;
const ALWAYS_STATED = ['dataset', 'flow', 'date', ...TIME_DIMENSIONS, ...GROUP_FIELDS] as const;

interface ValuesEditorProps {
  field: FilterSubject;
  side?: Side;
  onDone: () => void;
}

/** Ticks the values of one field to keep, or to leave out. */
export function ValuesEditor({ field, side: wantedSide, onDone }: ValuesEditorProps) {
  const { t } = useTranslation();
  const locale = useLocale();
  const filter = useFilter();
  const firstSide = wantedSide ?? (filter.exclude?.[field] && !filter.include?.[field] ? 'exclude' : 'include');
  const atFirst = filter[firstSide]?.[field] ?? [];
  const [side, setSide] = useState(firstSide);
  const [chosen, setChosen] = useState(atFirst);
  const [text, setText] = useState('');
  const asked = useDebounced(text.trim());
  const { data, failure, refetch } = useCall(
    'suggest',
    {
      filter: withValues(filter, field, [], 'exclude'),
      text: asked,
      fields: [field],
      limitPerField: VALUES_LISTED,
      byName: 'held',
    },
    { quiet: true },
  );

  const found = new Map(data?.map((suggestion): [Key, typeof suggestion] => [suggestion.key, suggestion]));
  const notStated = asked || isOneOf(ALWAYS_STATED, field) ? [] : [null];
  const listed = new Set([...(asked ? [] : atFirst), ...found.keys(), ...chosen, ...notStated]);
  const toggle = (key: Key): void =>
    setChosen(chosen.includes(key) ? chosen.filter((other) => other !== key) : [...chosen, key]);

  return (
    <EditorForm
      title={fieldLabel(field, locale)}
      apply={(current) => withValues(withValues(forEnds(current, field), field, [], firstSide), field, chosen, side)}
      clear={(current) => withValues(current, field, [], firstSide)}
      onDone={onDone}
    >
      <Switcher
        label={t('filter.side')}
        options={SIDES}
        labelOf={(option) => t(`filter.${option}`)}
        value={side}
        onChange={setSide}
      />
      <InputGroup
        leftIcon="search"
        aria-label={t('filter.findValue')}
        placeholder={t('filter.findValue')}
        maxLength={MAX_SEARCH_LENGTH}
        value={text}
        onValueChange={setText}
        autoFocus
      />
      <div className="value-list">
        {failure && <FailedState failure={failure} onRetry={refetch} />}
        {!failure && !data && <LoadingState />}
        {data &&
          [...listed].map((key) => {
            const suggestion = found.get(key);
            const name = suggestion ? suggestionText(suggestion, locale) : namedKey(field, key, null, locale, ' · ');
            return (
              <Checkbox key={JSON.stringify(key)} checked={chosen.includes(key)} onChange={() => toggle(key)}>
                <span className="ellipsis" title={name}>
                  {name}
                </span>
                <span className="number muted">{suggestion && formatNumber(suggestion.records)}</span>
              </Checkbox>
            );
          })}
        {data?.length === 0 && asked && <p className="muted">{t('filter.noValues')}</p>}
        {data && data.length >= VALUES_LISTED && <p className="muted">{t('filter.moreValues')}</p>}
      </div>
      {isOneOf(COUNTRY_FIELDS, field) && <SaveGroup countries={chosen.filter((key) => key !== null)} />}
      {isOneOf(GROUP_FIELDS, field) && <OwnGroups />}
    </EditorForm>
  );
}
