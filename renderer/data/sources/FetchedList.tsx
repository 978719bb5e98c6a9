import { Button, HTMLSelect } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import {
  refreshOutcomeSchema,
  SCHEDULES,
  scheduleSchema,
  type FetchedSelection,
  type FetchOutcome,
} from '../../../contract/data/sources/index.ts';
import { TEXTS } from '../../../contract/texts/index.ts';
import { submitCall, useAction, useCall } from '../../client/api/index.ts';
import { formatDateTime, formatSpan } from '../../client/format.ts';
import { useLocale } from '../../client/i18n.ts';
import { AppLink } from '../../client/navigation.tsx';
import { useJob } from '../../client/use-job.ts';
import { Confirm } from '../../ui/Confirm.tsx';
import { LinkButton } from '../../ui/LinkButton.tsx';
import { Panel } from '../../ui/Page.tsx';
import { ChangeText, Gaps, JobState, OutcomeNotes } from './progress.tsx';
import { answerAddress } from './wish.ts';
import { selectionText } from './wording.ts';

const toMinute = (time: number): string => formatDateTime(time).slice(0, 16);

interface RowProps {
  fetched: FetchedSelection;
  /** Of the refresh that was just made. */
  outcome: FetchOutcome | undefined;
  /** None while a refresh runs. */
  onRefresh: (() => void) | undefined;
}

function Row({ fetched, outcome, onRefresh }: RowProps) {
  const { t } = useTranslation();
  const locale = useLocale();
  const scheduling = useAction('scheduleFetched');
  const [isForgetting, setForgetting] = useState(false);
  const { id, selection, dataset, latest, gaps, schedule, checkedAt, dueAt } = fetched;
  const name = selectionText(selection, locale);
  const facts = [
    TEXTS.sources.names[selection.source][locale],
    latest ? formatSpan(selection.from.slice(0, latest.length), latest) : t('getData.nothingYet'),
    checkedAt !== null && t('getData.checked', { time: toMinute(checkedAt) }),
    dueAt !== null && t('getData.due', { time: toMinute(dueAt) }),
  ];
  return (
    <li aria-label={name}>
      <div>
        <strong>{latest ? <AppLink to={answerAddress(selection, dataset)}>{name}</AppLink> : name}</strong>
        <p className="muted">{facts.filter(Boolean).join(' · ')}</p>
        {outcome && !(outcome.importId === null && gaps.some(({ kind }) => kind === 'failed')) && (
          <p role="status">
            <ChangeText outcome={outcome} />
          </p>
        )}
        {outcome && <OutcomeNotes outcome={outcome} />}
        <Gaps gaps={gaps} />
      </div>
      <div className="toolbar">
        <HTMLSelect
          aria-label={t('getData.schedule')}
          title={t('getData.scheduleHint')}
          iconName="caret-down"
          value={schedule}
          options={SCHEDULES.map((value) => ({ value, label: t(`getData.schedules.${value}`) }))}
          onChange={({ target }) => void scheduling.run({ id, schedule: scheduleSchema.parse(target.value) })}
        />
        <Button icon="refresh" text={t('getData.refresh')} disabled={!onRefresh} onClick={onRefresh} />
        <Button
          variant="minimal"
          icon="cross"
          aria-label={t('getData.forget')}
          title={t('getData.forget')}
          onClick={() => setForgetting(true)}
        />
      </div>
      {isForgetting && (
        <Confirm
          title={t('getData.forget')}
          subject={name}
          explanation={t('getData.forgetExplained')}
          run={() => submitCall('forgetFetched', { id })}
          onClose={() => setForgetting(false)}
        />
      )}
    </li>
  );
}

/** What was fetched, and how it is kept up to date. */
export function FetchedList() {
  const { t } = useTranslation();
  const all = useCall('fetchedSelections', {}).data ?? [];
  const followed = useJob();
  if (all.length === 0) return null;
  const outcomes = followed.job?.status === 'done' ? refreshOutcomeSchema.parse(followed.job.result).outcomes : [];
  const refreshing = (ids: number[]) =>
    followed.isRunning ? undefined : () => followed.start(() => submitCall('refreshFetched', { ids }));
  return (
    <Panel
      title={t('getData.fetched')}
      actions={
        <>
          <LinkButton variant="minimal" icon="history" to="/my-database/imports" text={t('getData.history')} />
          <Button
            variant="minimal"
            icon="refresh"
            text={t('getData.refreshAll')}
            disabled={followed.isRunning}
            onClick={refreshing(all.map(({ id }) => id))}
          />
        </>
      }
    >
      <div className="fetch-bar">
        <JobState followed={followed} />
      </div>
      <ul className="offer-list">
        {all.map((fetched) => (
          <Row
            key={fetched.id}
            fetched={fetched}
            outcome={outcomes.find(({ selectionId }) => selectionId === fetched.id)}
            onRefresh={refreshing([fetched.id])}
          />
        ))}
      </ul>
    </Panel>
  );
}
