import { Button, Callout, ProgressBar } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { FETCH_STAGES, type FetchOutcome, type Gap } from '../../../contract/data/sources/index.ts';
import { isOneOf } from '../../../contract/trade/fields.ts';
import { useAction } from '../../client/api/index.ts';
import { failureText } from '../../client/failure.ts';
import { formatPercent } from '../../client/format.ts';
import { translateMessage, useLocale } from '../../client/i18n.ts';
import type { FollowedJob } from '../../client/use-job.ts';
import { EcbOffer } from '../ecb/index.ts';
import { countriesText, periodsText } from './wording.ts';

const COUNTRIES_NAMED = 12;

/** A download while it runs, or why it stopped. */
export function JobState({ followed: { job, isRunning, failure } }: { followed: FollowedJob }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const cancel = useAction('cancelJob');
  if (failure) {
    const isCanceled = job?.status === 'canceled';
    return (
      <Callout compact role="alert" intent={isCanceled ? 'none' : 'danger'}>
        {isCanceled ? t('getData.canceled') : failureText(failure, locale)}
      </Callout>
    );
  }
  if (!job || !isRunning) return null;
  const text = job.stage && isOneOf(FETCH_STAGES, job.stage) ? t(`getData.stages.${job.stage}`) : t('frame.queued');
  return (
    <div className="fetch-progress" role="status">
      <span className="ellipsis">{text}</span>
      <ProgressBar value={job.progress} intent="primary" aria-label={text} />
      <span className="number">{formatPercent(job.progress, 0)}</span>
      <Button text={t('common.cancel')} disabled={cancel.isRunning} onClick={() => void cancel.run({ id: job.id })} />
    </div>
  );
}

export function Gaps({ gaps }: { gaps: Gap[] }) {
  const { t } = useTranslation();
  const locale = useLocale();
  if (gaps.length === 0) return null;
  return (
    <ul className="fetch-gaps" aria-label={t('getData.gaps')}>
      {gaps.map(({ kind, periods, reporters, reason }, place) => (
        <li key={place} title={countriesText(reporters, locale, Infinity)}>
          <span className={kind === 'failed' ? 'badge source-warning' : 'badge'}>{t(`getData.gap.${kind}`)}</span>
          <b>
            {[periodsText(periods, locale), countriesText(reporters, locale, COUNTRIES_NAMED)]
              .filter(Boolean)
              .join(' · ')}
          </b>{' '}
          {translateMessage(reason, locale)}
        </li>
      ))}
    </ul>
  );
}

/** What a run added and revised. */
export function ChangeText({ outcome: { records, counts, rates } }: { outcome: FetchOutcome }) {
  const { t } = useTranslation();
  const parts = [
    records > 0 && t('getData.stored', { count: records }),
    counts.replaced > 0 && t('getData.replaced', { count: counts.replaced }),
    rates > 0 && t('getData.ecb.done', { count: rates }),
  ];
  return parts.filter(Boolean).join(' ') || t('getData.unchanged');
}

export function OutcomeNotes({ outcome: { notes } }: { outcome: FetchOutcome }) {
  const locale = useLocale();
  return notes.map((note, place) => (
    <p key={place}>
      {translateMessage(note, locale)}{' '}
      {note.code === 'fetchLacksRates' && <EcbOffer currencies={[String(note.params.currency)]} />}
    </p>
  ));
}

export function Outcome({ outcome, children }: { outcome: FetchOutcome; children: ReactNode }) {
  const { t } = useTranslation();
  const { gaps } = outcome;
  return (
    <Callout compact role="status" className="fetch-outcome" intent={gaps.length > 0 ? 'warning' : 'primary'}>
      <p>
        <ChangeText outcome={outcome} /> {gaps.length > 0 && t('getData.hasGaps')}
      </p>
      <Gaps gaps={gaps} />
      <OutcomeNotes outcome={outcome} />
      <div className="toolbar">{children}</div>
    </Callout>
  );
}
