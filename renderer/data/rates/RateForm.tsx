import { Button, Callout } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { rateSchema } from '../../../contract/data/rates/index.ts';
import { monthsBetween } from '../../../contract/trade/periods.ts';
import { monthSchema } from '../../../contract/trade/query.ts';
import { failureText } from '../../client/failure.ts';
import { callServer } from '../../client/api/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { parseRate } from '../../ui/parse-rate.ts';
import { TextField } from '../../ui/TextField.tsx';
import { toast } from '../../client/toast.ts';
import { useStoringRates } from '../imports/index.ts';

const EXAMPLES = { currency: 'CNY', from: '2024-01', to: '2024-12', rate: '7.12' };
const FIELDS = ['currency', 'from', 'to', 'rate'] as const;
const MOST_MONTHS = 1200;

export type RateDraft = typeof EXAMPLES;

function faultsOf({ currency, from, to, rate }: RateDraft) {
  const isMonth = (text: string): boolean => monthSchema.safeParse(text).success;
  const isRange =
    !to || (isMonth(to) && (!isMonth(from) || (from <= to && monthsBetween(from, to).length <= MOST_MONTHS)));
  return {
    currency: rateSchema.shape.currency.safeParse(currency).success ? undefined : 'invalidCurrency',
    from: isMonth(from) ? undefined : 'invalidMonth',
    to: isRange ? undefined : 'invalidLastMonth',
    rate: parseRate(rate) === undefined ? 'invalidRate' : undefined,
  } as const;
}

export function RateForm({ initial, onSaved }: { initial: RateDraft; onSaved: (currency: string) => void }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const [draft, setDraft] = useState(initial);
  const [wasSubmitted, setSubmitted] = useState(false);
  const faults = faultsOf(draft);

  const { run, isRunning, failure, question } = useStoringRates(({ rates, currencies: [currency = ''] }) => {
    toast(t('rates.saved', { count: rates }));
    setDraft((typed) => ({ ...typed, rate: '' }));
    setSubmitted(false);
    onSaved(currency);
  });

  const submit = (): void => {
    const { currency, from, to } = draft;
    const unitsPerUsd = parseRate(draft.rate);
    setSubmitted(true);
    if (unitsPerUsd === undefined || Object.values(faults).some(Boolean)) return;
    const rates = monthsBetween(from, to || from).map((month) => ({ currency, month, unitsPerUsd }));
    run((decision) => callServer('saveRates', { rates, ...decision }, { quiet: true }));
  };

  return (
    <form
      className="rate-form form-row"
      onSubmit={(event) => {
        event.preventDefault();
        submit();
      }}
    >
      {FIELDS.map((field) => {
        const fault = wasSubmitted ? faults[field] : undefined;
        return (
          <TextField
            key={field}
            label={t(`rates.form.${field}`)}
            fault={fault && t(`rates.${fault}`)}
            autoFocus={field === 'rate' && initial.currency !== ''}
            placeholder={EXAMPLES[field]}
            value={draft[field]}
            onValueChange={(text) => setDraft({ ...draft, [field]: text.trim().toUpperCase() })}
          />
        );
      })}
      <Button type="submit" intent="primary" text={t('common.save')} loading={isRunning} />
      {question}
      {failure && (
        <Callout compact role="alert" intent="danger">
          {failureText(failure, locale)}
        </Callout>
      )}
    </form>
  );
}
