import { Button, Callout } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import {
  fetchOutcomeSchema,
  type FetchOutcome,
  type FetchSelection,
  type SourceInfo,
} from '../../../contract/data/sources/index.ts';
import { submitCall, useCall } from '../../client/api/index.ts';
import { failureText } from '../../client/failure.ts';
import { translateMessage, useLocale } from '../../client/i18n.ts';
import { useAppNavigate } from '../../client/navigation.tsx';
import { useJob } from '../../client/use-job.ts';
import { LinkButton } from '../../ui/LinkButton.tsx';
import { Switcher } from '../../ui/Switcher.tsx';
import { KeyActions } from './keys.tsx';
import { JobState, Outcome } from './progress.tsx';
import { answerAddress } from './wish.ts';
import { durationText } from './wording.ts';

const STEPS = ['yearly', 'monthly'] as const;
type Step = (typeof STEPS)[number];

interface FetchBarProps {
  /** None until a product and a country are chosen. */
  offer: { selection: FetchSelection; source: SourceInfo } | undefined;
  /** What is still to be chosen. */
  hint: string;
}

const needsReading = ({ gaps, notes, latest }: FetchOutcome): boolean =>
  gaps.length > 0 || notes.length > 0 || latest === null;

/** The size of the download, the button that starts it, and how it went. One that went well lands on its answer. */
export function FetchBar({ offer, hint }: FetchBarProps) {
  const { t } = useTranslation();
  const locale = useLocale();
  const navigate = useAppNavigate();
  const [step, setStep] = useState<Step>();
  const [started, setStarted] = useState<FetchSelection>();
  const yearly = Boolean(offer?.source.hasYears && (step ? step === 'yearly' : offer.selection.yearly));
  const planning = useCall('planFetch', offer ? { ...offer.selection, yearly } : null, { quiet: true });
  const plan = planning.isStale || planning.failure ? undefined : planning.data;

  const followed = useJob((result) => {
    const outcome = fetchOutcomeSchema.parse(result);
    if (started && !needsReading(outcome)) navigate(answerAddress(started, outcome.dataset));
  });
  const outcome = followed.job?.status === 'done' ? fetchOutcomeSchema.parse(followed.job.result) : undefined;
  const start = (selection: FetchSelection): void => {
    setStarted(selection);
    followed.start(() => submitCall('startFetch', selection));
  };

  const time = plan && durationText(plan.seconds, locale);
  const wantsKey = offer && !offer.source.keyIn && (offer.source.key === 'required' || plan?.isLong);
  return (
    <div className="fetch-bar">
      <div className="toolbar">
        <Button
          size="large"
          intent={plan?.isLong ? 'warning' : 'primary'}
          icon="cloud-download"
          text={plan?.isLong ? t('getData.startLong', { time }) : t('getData.start')}
          disabled={!plan || followed.isRunning}
          onClick={() => plan && start(plan.selection)}
        />
        {offer?.source.hasYears && (
          <Switcher
            label={t('views.grain')}
            options={STEPS}
            labelOf={(one) => t(`getData.steps.${one}`)}
            value={yearly ? 'yearly' : 'monthly'}
            onChange={setStep}
          />
        )}
        <span className="muted" data-testid="fetch-plan">
          {!offer && hint}
          {plan &&
            t('getData.plan', { count: plan.requests, time, from: plan.selection.from.slice(0, yearly ? 4 : 7) })}{' '}
          {plan?.notes.map((note) => translateMessage(note, locale)).join(' ')}
        </span>
      </div>
      {offer && planning.failure && (
        <Callout compact role="alert" intent="warning">
          {failureText(planning.failure, locale)}
        </Callout>
      )}
      {wantsKey && (
        <div className="toolbar">
          <KeyActions source={offer.source} />
        </div>
      )}
      <JobState followed={followed} />
      {outcome && started && needsReading(outcome) && (
        <Outcome outcome={outcome}>
          {outcome.latest !== null && outcome.dataset !== null && (
            <LinkButton
              intent="primary"
              icon="globe"
              to={answerAddress(started, outcome.dataset)}
              text={t('getData.see')}
            />
          )}
          {outcome.gaps.some(({ kind }) => kind === 'failed') && (
            <Button icon="refresh" text={t('common.retry')} onClick={() => start(started)} />
          )}
        </Outcome>
      )}
    </div>
  );
}
