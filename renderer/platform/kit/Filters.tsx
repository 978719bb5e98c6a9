import { HTMLSelect, InputGroup } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Labels, Resource } from '../../../contract/platform/kit/index.ts';
import { TEXTS } from '../../../contract/texts/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { formatDate } from '../../client/format.ts';
import { useListQuery } from '../../ui/Pager.tsx';
import { RefPicker } from './RefPicker.tsx';

const SPAN = [
  { name: 'params[beginTime]', label: 'kit.from', time: 'T00:00' },
  { name: 'params[endTime]', label: 'kit.until', time: 'T23:59:59.999' },
] as const;

export function Filters({ resource, labels }: { resource: Resource; labels: Labels }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const [query, change] = useListQuery();
  // Its own state, since the address follows a moment later, and that would move the caret.
  const [keyword, setKeyword] = useState(query.get('keyword') ?? '');
  const columns = Object.entries(resource.columns);
  const firstTime = columns.find(([, { kind, computed }]) => kind === 'time' && !computed)?.[1];
  const yesNo = { true: TEXTS.kit.yes, false: TEXTS.kit.no };

  return (
    <div className="toolbar kit-filters">
      <InputGroup
        type="search"
        leftIcon="search"
        maxLength={200}
        aria-label={t('kit.search')}
        placeholder={t('kit.search')}
        value={keyword}
        onValueChange={(typed) => {
          setKeyword(typed);
          change({ keyword: typed });
        }}
      />
      {columns
        .filter(([, { filter }]) => filter)
        .map(([name, { kind, label, choices = yesNo }]) => {
          const value = query.get(name) ?? '';
          return kind === 'ref' ? (
            <RefPicker
              key={name}
              {...{ resource, name, labels }}
              many={false}
              input={{ 'aria-label': label[locale] }}
              placeholder={label[locale]}
              value={value ? [value] : []}
              onChange={([id]) => change({ [name]: id?.toString() })}
            />
          ) : (
            <HTMLSelect
              key={name}
              aria-label={label[locale]}
              value={value}
              onChange={({ target }) => change({ [name]: target.value })}
            >
              <option value="">{t('kit.any', { name: label[locale] })}</option>
              {Object.entries(choices).map(([key, text]) => (
                <option key={key} value={key}>
                  {`${label[locale]}: ${text[locale]}`}
                </option>
              ))}
            </HTMLSelect>
          );
        })}
      {firstTime &&
        SPAN.map(({ name, label, time }) => (
          <InputGroup
            key={name}
            type="date"
            title={t(label, { name: firstTime.label[locale] })}
            defaultValue={Number(query.get(name)) > 0 ? formatDate(Number(query.get(name))) : ''}
            onValueChange={(day) => {
              const moment = new Date(day + time).getTime();
              change({ [name]: moment > 0 && moment < 32e12 ? String(moment) : undefined });
            }}
          />
        ))}
    </div>
  );
}
