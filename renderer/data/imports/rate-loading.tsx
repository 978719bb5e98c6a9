import { Button, Callout } from '@blueprintjs/core';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { MESSAGE_PREFIX } from '../../../contract/core/messages.ts';
import {
  formatRate,
  type ImplausibleChoice,
  type LoadedRates,
  type RateDecision,
  type RateReview,
  type StoredRates,
} from '../../../contract/data/rates/index.ts';
import { failureOf, type Failure } from '../../client/failure.ts';
import { useAction, useCall } from '../../client/api/index.ts';
import { translateMessage, useLocale } from '../../client/i18n.ts';
import { formatMoney, formatNumber, formatSpan } from '../../client/format.ts';
import './rate-loading.css';

function RateChanges({ review: { changes, effect } }: { review: RateReview }) {
  const { t } = useTranslation();
  if (changes.length === 0) return <p>{t('rates.unchanged')}</p>;
  const [before, after] = [effect.beforeUsd, effect.afterUsd].map(formatMoney);
  return (
    <>
      <div className="plain-table-scroll rate-changes">
        <table className="plain-table" aria-label={t('rates.changes')}>
          <thead>
            <tr>
              <th>{t('rates.form.currency')}</th>
              <th>{t('rates.months')}</th>
              <th className="number">{t('rates.added')}</th>
              <th className="number">{t('rates.replaced')}</th>
              <th>{t('rates.example')}</th>
              <th className="number">{t('rates.before')}</th>
              <th className="number">{t('rates.after')}</th>
            </tr>
          </thead>
          <tbody>
            {changes.map(({ currency, from, to, added, replaced, largest }) => (
              <tr key={currency}>
                <td>{currency}</td>
                <td>{formatSpan(from, to)}</td>
                <td className="number">{formatNumber(added)}</td>
                <td className="number">{formatNumber(replaced)}</td>
                <td>{largest.month}</td>
                <td className="number">{formatRate(largest.before)}</td>
                <td className="number">{formatRate(largest.after)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {effect.records > 0 && (
        <p>
          {t(effect.beforeUsd === null ? 'rates.converts' : 'rates.moves', { count: effect.records, before, after })}
        </p>
      )}
    </>
  );
}

interface RatesQuestionProps {
  review: RateReview;
  isRunning: boolean;
  onAnswer: (choice?: ImplausibleChoice) => void;
}

function RatesQuestion({ review, isRunning, onAnswer }: RatesQuestionProps) {
  const { t } = useTranslation();
  const locale = useLocale();
  const canInvert = review.doubts.every(({ isInverted }) => isInverted);
  return (
    <Callout compact role="alert" intent="warning" className="rate-review" title={t('rates.question')}>
      {review.doubts.map(({ currency, message }) => (
        <p key={currency}>{translateMessage(message, locale)}</p>
      ))}
      <RateChanges review={review} />
      <div className="toolbar">
        {canInvert && (
          <Button intent="primary" text={t('rates.invert')} disabled={isRunning} onClick={() => onAnswer('invert')} />
        )}
        <Button text={t('rates.keep')} disabled={isRunning} onClick={() => onAnswer('keep')} />
        <Button text={t('common.cancel')} disabled={isRunning} onClick={() => onAnswer()} />
      </div>
    </Callout>
  );
}

type Send<Stored> = (decision: RateDecision) => Promise<Stored>;

/** Stores rates by `run`. Where they look wrong, `question` asks first. */
export function useStoringRates<Stored extends StoredRates>(onStored: (stored: Stored) => void) {
  const [state, setState] = useState<{
    isRunning?: boolean;
    failure?: Failure;
    asked?: { review: RateReview; send: Send<Stored> };
  }>({});
  const { isRunning = false, failure, asked } = state;

  async function attempt(send: Send<Stored>, implausible?: ImplausibleChoice): Promise<typeof state> {
    try {
      onStored(await send({ implausible }));
      return {};
    } catch (error) {
      if (failureOf(error).key !== `${MESSAGE_PREFIX}ratesImplausible`) throw error;
      return { asked: { send, review: await send({ dryRun: true }) } };
    }
  }
  function run(send: Send<Stored>, implausible?: ImplausibleChoice): void {
    setState({ isRunning: true, asked: implausible && asked });
    attempt(send, implausible).then(setState, (error: unknown) => setState({ failure: failureOf(error) }));
  }
  const question = asked && (
    <RatesQuestion
      review={asked.review}
      isRunning={isRunning}
      onAnswer={(choice) => (choice ? run(asked.send, choice) : setState({}))}
    />
  );
  return { run, isRunning, failure, question };
}

/** What a load changed, with the way back. */
export function RatesLoaded({ loaded, children }: { loaded: LoadedRates; children?: ReactNode }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const undo = useAction('undoRates');
  const { loadId, rates, currencies, warnings } = loaded;
  const loads = useCall('rates', {}, { quiet: true }).data?.loads;
  if (loads?.some(({ id, undoneAt }) => id === loadId && undoneAt !== null))
    return (
      <Callout compact role="status" className="rate-review">
        {t('rates.wasUndone')}
      </Callout>
    );
  return (
    <Callout compact role="status" intent={warnings.length > 0 ? 'warning' : 'success'} className="rate-review">
      <p>{t('rates.loaded', { count: rates, currencies: currencies.join(', ') })}</p>
      {warnings.map((warning, index) => (
        <p key={index}>{translateMessage(warning, locale)}</p>
      ))}
      <RateChanges review={loaded} />
      <div className="toolbar">
        {loadId !== null && (
          <Button
            size="small"
            icon="undo"
            text={t('rates.undo')}
            loading={undo.isRunning}
            onClick={() => void undo.run({ id: loadId })}
          />
        )}
        {children}
      </div>
    </Callout>
  );
}
