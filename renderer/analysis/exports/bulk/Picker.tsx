import { Button, Checkbox, InputGroup } from '@blueprintjs/core';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Dimension } from '../../../../contract/trade/fields.ts';
import type { Filter, QueryInput } from '../../../../contract/trade/query.ts';
import { namedKey } from '../../../../contract/trade/code-names.ts';
import { useCall } from '../../../client/api/index.ts';
import { useFilterEdit, withValues, type Key } from '../../../client/filter/index.ts';
import { useLocale } from '../../../client/i18n.ts';
import { formatNumber } from '../../../client/format.ts';
import { Panel } from '../../../ui/Page.tsx';
import { FailedState, LoadingState } from '../../../ui/states.tsx';

/** As many as a filter takes. */
const LISTED = 5000;
const DRAWN = 300;
const SEARCHABLE_FROM = 12;

interface PickerProps {
  title: string;
  field: Dimension;
  filter: Filter;
  actions?: ReactNode;
}

function queryOf(field: Dimension, filter: Filter): QueryInput {
  return {
    filter: withValues(filter, field, []),
    by: [field],
    measures: field.startsWith('hs') ? ['label'] : [],
    sort: { by: field === 'year' ? 'key' : 'records', direction: 'desc' },
    page: { offset: 0, limit: LISTED },
  };
}

/** The values of one field, each with its records under the other fields' choices. With none ticked, all count. */
export function Picker({ title, field, filter, actions }: PickerProps) {
  const { t } = useTranslation();
  const locale = useLocale();
  const editFilter = useFilterEdit();
  const [search, setSearch] = useState('');
  const { data, isStale, failure, refetch } = useCall('query', queryOf(field, filter), { quiet: true });

  const chosen = filter.include?.[field] ?? [];
  const found = new Map(data?.rows.map((row) => [row.keys[0] ?? null, row]));
  // A choice stays in sight even when the other choices leave it no records.
  const options = [...new Set([...found.keys(), ...chosen])].map((key) => ({
    key,
    text: namedKey(field, key, found.get(key)?.label, locale, ' · '),
    records: found.get(key)?.figures.records ?? 0,
  }));
  const matches = options.filter(({ text }) => text.toLowerCase().includes(search.trim().toLowerCase()));
  const drawn = matches.filter(({ key }, index) => index < DRAWN || chosen.includes(key));
  const hidden = matches.length - drawn.length + Math.max(0, (data?.groupCount ?? 0) - LISTED);

  const choose = (change: (keys: Key[]) => Key[]): void =>
    editFilter((now) => withValues(now, field, [...new Set(change(now.include?.[field] ?? []))].slice(0, LISTED)), {
      replace: true,
    });
  const toggle = (key: Key): void =>
    choose((keys) => (keys.includes(key) ? keys.filter((other) => other !== key) : [...keys, key]));

  const footer = (
    <>
      <span>{chosen.length > 0 ? t('bulk.chosen', { chosen: chosen.length }) : t('bulk.all')}</span>
      {search.trim() && (
        <Button
          size="small"
          variant="minimal"
          text={t('bulk.tickMatches')}
          onClick={() => choose((keys) => [...keys, ...matches.map(({ key }) => key)])}
        />
      )}
      <Button
        size="small"
        variant="minimal"
        text={t('bulk.clear')}
        disabled={chosen.length === 0}
        onClick={() => choose(() => [])}
      />
    </>
  );
  return (
    <Panel title={title} className="bulk-picker" actions={actions} footer={footer} busy={isStale}>
      {(options.length >= SEARCHABLE_FROM || search) && (
        <InputGroup
          leftIcon="search"
          aria-label={t('bulk.search')}
          placeholder={t('bulk.search')}
          value={search}
          onValueChange={setSearch}
        />
      )}
      {failure && <FailedState failure={failure} onRetry={refetch} />}
      {!data && !failure && <LoadingState />}
      <ul>
        {drawn.map(({ key, text, records }) => (
          <li key={JSON.stringify(key)} title={text}>
            <Checkbox className="ellipsis" label={text} checked={chosen.includes(key)} onChange={() => toggle(key)} />
            <span className="number muted">{formatNumber(records)}</span>
          </li>
        ))}
        {hidden > 0 && <li className="muted">{t('bulk.more', { more: formatNumber(hidden) })}</li>}
      </ul>
    </Panel>
  );
}
