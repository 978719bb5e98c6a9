import { Button, InputGroup } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { NAME_KINDS } from '../../../contract/trade/merges.ts';
import { Page } from '../../ui/Page.tsx';
import { useListQuery } from '../../ui/Pager.tsx';
import { Switcher } from '../../ui/Switcher.tsx';
import { useDebounced } from '../../ui/use-debounced.ts';
import { MergeDialog } from './MergeDialog.tsx';
import { Merges } from './Merges.tsx';
import './names.css';
import { Suggestions } from './Suggestions.tsx';

const LISTS = ['suggested', 'merged', 'dismissed'] as const;
const MAX_TEXT = 200;

export function NamesPage() {
  const { t } = useTranslation();
  const [query, change] = useListQuery();
  const kind = NAME_KINDS.find((option) => option === query.get('kind')) ?? 'company';
  const list = LISTS.find((option) => option === query.get('list')) ?? 'suggested';
  const [typed, setTyped] = useState(query.get('text')?.slice(0, MAX_TEXT) ?? '');
  const text = useDebounced(typed.trim());
  const [isMerging, setMerging] = useState(false);
  return (
    <Page
      title={t('names.title')}
      subject={t(`names.kinds.${kind}`)}
      actions={<Button icon="git-merge" text={t('names.byHand')} onClick={() => setMerging(true)} />}
    >
      <div className="panel names-bar">
        <Switcher
          label={t('names.kind')}
          options={NAME_KINDS}
          labelOf={(option) => t(`names.kinds.${option}`)}
          value={kind}
          onChange={(next) => change({ kind: next })}
        />
        <Switcher
          label={t('names.list')}
          options={LISTS}
          labelOf={(option) => t(`names.lists.${option}`)}
          value={list}
          onChange={(next) => change({ list: next })}
        />
        <InputGroup
          leftIcon="search"
          aria-label={t('names.find')}
          placeholder={t('names.find')}
          maxLength={MAX_TEXT}
          value={typed}
          onValueChange={(next) => {
            setTyped(next);
            change({ text: next });
          }}
        />
        <span className="muted">{t('names.explanation')}</span>
      </div>
      {list === 'merged' ? (
        <Merges key={kind} kind={kind} text={text} />
      ) : (
        <Suggestions key={kind} kind={kind} text={text} dismissed={list === 'dismissed'} />
      )}
      {isMerging && <MergeDialog kind={kind} onClose={() => setMerging(false)} />}
    </Page>
  );
}
