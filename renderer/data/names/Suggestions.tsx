import { Button, Checkbox, ProgressBar } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { TracedSuggestion } from '../../../contract/data/names/index.ts';
import type { NameKind } from '../../../contract/trade/merges.ts';
import { useAction, useCall } from '../../client/api/index.ts';
import { Panel } from '../../ui/Page.tsx';
import { Pager } from '../../ui/Pager.tsx';
import { EmptyState, FailedState, LoadingState } from '../../ui/states.tsx';
import { toast } from '../../client/toast.ts';
import { useListPage } from './paging.ts';
import { mergeOf, SuggestionCard, type Choice } from './SuggestionCard.tsx';
import { useSearch } from './use-search.ts';

export function Suggestions({ kind, text, dismissed }: { kind: NameKind; text: string; dismissed: boolean }) {
  const { t } = useTranslation();
  const { page, offset, limit } = useListPage();
  const { data, isStale, isFetching, failure, refetch } = useCall(
    'nameSuggestions',
    { kind, text, dismissed, offset, limit },
    { quiet: true },
  );
  const search = useSearch(kind, data?.isCurrent === false && !isFetching);
  const [merging, mergingSure, dismissing] = [
    useAction('mergeNames'),
    useAction('acceptSureNames'),
    useAction('dismissNames'),
  ];
  const [choices, setChoices] = useState<Record<string, Choice | undefined>>({});
  const isBusy = isFetching || merging.isRunning || mergingSure.isRunning || dismissing.isRunning;
  const rows = data?.rows ?? [];
  const ticked = rows.filter((row) => choices[row.id]?.isTicked && mergeOf(row, choices[row.id]));

  const report = (done: { merges: number } | undefined): void => {
    if (done) toast(t('names.merged', { count: done.merges }));
  };
  const accept = async (accepted: TracedSuggestion[]): Promise<void> => {
    const done = await merging.run({ kind, merges: accepted.flatMap((row) => mergeOf(row, choices[row.id]) ?? []) });
    report(done);
    // The names that were left out of a group would bring it straight back.
    const ids = accepted.map(({ id }) => id).filter((id) => choices[id]?.leftOut?.length);
    if (done && ids.length > 0) await dismissing.run({ ids, dismissed: true });
  };
  const tickAll = (isTicked: boolean): void =>
    setChoices({ ...choices, ...Object.fromEntries(rows.map(({ id }) => [id, { ...choices[id], isTicked }])) });

  const actions = rows.length > 0 && (
    <>
      <Checkbox
        inline
        label={t('names.tickPage')}
        checked={ticked.length === rows.length}
        indeterminate={ticked.length > 0 && ticked.length < rows.length}
        onChange={({ target }) => tickAll(target.checked)}
      />
      <Button
        size="small"
        text={t('names.acceptTicked', { ticked: ticked.length })}
        disabled={isBusy || ticked.length === 0}
        onClick={() => void accept(ticked)}
      />
      {!dismissed && (
        <Button
          size="small"
          intent="primary"
          text={t('names.acceptSure', { sure: data?.sure })}
          title={t('names.sureExplained')}
          disabled={isBusy || !data?.sure}
          onClick={() => void mergingSure.run({ kind }).then(report)}
        />
      )}
    </>
  );
  const content = () => {
    if (failure) return <FailedState failure={failure} onRetry={refetch} />;
    if (!data) return <LoadingState />;
    if (!data.isCurrent && search.problem) {
      return (
        <EmptyState icon="error" title={t('names.notSearched')} description={search.problem}>
          <Button icon="refresh" text={t('common.retry')} onClick={search.start} />
        </EmptyState>
      );
    }
    if (!data.isCurrent) {
      return (
        <div className="state names-search" data-loading>
          <p>{t(`names.searching.${kind}`)}</p>
          <ProgressBar
            value={search.progress}
            intent="primary"
            stripes={false}
            aria-label={t(`names.searching.${kind}`)}
          />
        </div>
      );
    }
    if (rows.length === 0) {
      const why = text ? 'noMatch' : dismissed ? 'noneDismissed' : 'noneAlike';
      return (
        <EmptyState
          icon={text ? 'search' : 'tick'}
          title={t(`names.${why}.title`)}
          description={t(`names.${why}.advice`)}
        />
      );
    }
    return (
      <ul className="suggestions">
        {rows.map((row) => (
          <SuggestionCard
            key={row.id}
            kind={kind}
            suggestion={row}
            choice={choices[row.id] ?? {}}
            isDismissed={dismissed}
            isBusy={isBusy}
            onChoose={(choice) => setChoices({ ...choices, [row.id]: choice })}
            onAccept={() => void accept([row])}
            onDismiss={() => void dismissing.run({ ids: [row.id], dismissed: !dismissed })}
          />
        ))}
      </ul>
    );
  };
  return (
    <Panel
      title={dismissed ? t('names.lists.dismissed') : t('names.lists.suggested')}
      className="names-panel"
      hint={rows.length > 0 && t('names.hint')}
      busy={isStale}
      actions={actions}
      footer={data?.total ? <Pager page={page} total={data.total} /> : undefined}
    >
      {content()}
    </Panel>
  );
}
