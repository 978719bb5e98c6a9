import { Alert, Button, HTMLSelect } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { RateTable } from '../../../contract/data/rates/index.ts';
import { monthSpan } from '../../../contract/trade/periods.ts';
import { useAction, useCall, type Input } from '../../client/api/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { formatNumber, formatSpan } from '../../client/format.ts';
import { Page, Panel } from '../../ui/Page.tsx';
import { EmptyState, FailedState, LoadingState } from '../../ui/states.tsx';
import { EcbOffer } from '../ecb/index.ts';
import { LoadRates } from './LoadRates.tsx';
import { RateForm, type RateDraft } from './RateForm.tsx';
import { RateHistory } from './RateHistory.tsx';
import './rates.css';

type Edit = (draft: RateDraft) => void;

function MissingRates({ missing, onEdit }: { missing: RateTable['missing']; onEdit: Edit }) {
  const { t } = useTranslation();
  return (
    <Panel
      title={t('rates.missing')}
      hint={t('rates.missingHint')}
      actions={<EcbOffer currencies={missing.map(({ currency }) => currency)} />}
    >
      <div className="plain-table-scroll">
        <table className="plain-table">
          <thead>
            <tr>
              <th>{t('rates.form.currency')}</th>
              <th>{t('imports.overlap.period')}</th>
              <th className="number">{t('imports.records')}</th>
              <td />
            </tr>
          </thead>
          <tbody>
            {missing.map(({ currency, period, records }) => (
              <tr key={currency + period}>
                <td>{currency}</td>
                <td>{period}</td>
                <td className="number">{formatNumber(records)}</td>
                <td className="row-actions">
                  <Button
                    variant="minimal"
                    size="small"
                    icon="plus"
                    text={t('rates.enter')}
                    onClick={() => onEdit({ currency, ...monthSpan(period), rate: '' })}
                  />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Panel>
  );
}

interface StoredRatesProps {
  table: RateTable;
  shown: RateTable['currencies'][number];
  onShow: (currency: string) => void;
  onEdit: Edit;
}

function StoredRates({ table, shown, onShow, onEdit }: StoredRatesProps) {
  const { t } = useTranslation();
  const names = new Intl.DisplayNames([useLocale()], { type: 'currency', fallback: 'none' });
  const deleteRates = useAction('deleteRates');
  const [doomed, setDoomed] = useState<Input<'deleteRates'>>();
  const { currency } = shown;
  return (
    <Panel
      title={t('rates.stored')}
      hint={formatSpan(shown.from, shown.to)}
      actions={
        <>
          <HTMLSelect
            aria-label={t('rates.shownCurrency')}
            iconName="caret-down"
            value={currency}
            options={table.currencies.map(({ currency: value }) => ({
              value,
              label: `${value} ${names.of(value) ?? ''}`,
            }))}
            onChange={(event) => onShow(event.target.value)}
          />
          <Button variant="minimal" icon="trash" text={t('rates.deleteAll')} onClick={() => setDoomed({ currency })} />
        </>
      }
    >
      <div className="plain-table-scroll">
        <table className="plain-table">
          <thead>
            <tr>
              <th>{t('rates.form.from')}</th>
              <th className="number">{t('imports.rateOf', { currency })}</th>
              <td />
            </tr>
          </thead>
          <tbody>
            {table.rates
              .filter((rate) => rate.currency === currency)
              .map(({ month, unitsPerUsd }) => (
                <tr key={month}>
                  <td>{month}</td>
                  <td className="number">{formatNumber(unitsPerUsd, unitsPerUsd < 1 ? 6 : 4)}</td>
                  <td className="row-actions">
                    <Button
                      variant="minimal"
                      size="small"
                      icon="edit"
                      aria-label={t('rates.edit', { month })}
                      onClick={() => onEdit({ currency, from: month, to: '', rate: String(unitsPerUsd) })}
                    />
                    <Button
                      variant="minimal"
                      size="small"
                      icon="trash"
                      aria-label={t('rates.delete', { month })}
                      onClick={() => setDoomed({ currency, month })}
                    />
                  </td>
                </tr>
              ))}
          </tbody>
        </table>
      </div>
      <Alert
        isOpen={doomed !== undefined}
        canEscapeKeyCancel
        icon="trash"
        intent="danger"
        cancelButtonText={t('common.cancel')}
        confirmButtonText={t('common.delete')}
        onConfirm={() => doomed && void deleteRates.run(doomed)}
        onClose={() => setDoomed(undefined)}
      >
        {t('rates.deleteQuestion', { currency, period: doomed?.month ?? formatSpan(shown.from, shown.to) })}
      </Alert>
    </Panel>
  );
}

export function RatesPage() {
  const { t } = useTranslation();
  const { data: table, failure, refetch } = useCall('rates', {}, { quiet: true });
  const [chosen, setChosen] = useState<string>();
  const [editing, setEditing] = useState({ turn: 0, draft: { currency: '', from: '', to: '', rate: '' } });
  const edit: Edit = (draft) => setEditing({ turn: editing.turn + 1, draft });
  const shown = table?.currencies.find(({ currency }) => currency === chosen) ?? table?.currencies[0];
  return (
    <Page title={t('rates.title')} subject={t('rates.subject')}>
      <Panel title={t('rates.add')} hint={t('rates.addHint')}>
        <RateForm key={editing.turn} initial={editing.draft} onSaved={setChosen} />
        <LoadRates />
      </Panel>
      {!table && (failure ? <FailedState failure={failure} onRetry={refetch} /> : <LoadingState />)}
      {table && (
        <div className="rate-tables">
          {table.missing.length > 0 && <MissingRates missing={table.missing} onEdit={edit} />}
          {shown ? (
            <StoredRates table={table} shown={shown} onShow={setChosen} onEdit={edit} />
          ) : (
            <EmptyState icon="exchange" title={t('rates.emptyTitle')} description={t('rates.emptyHint')} />
          )}
        </div>
      )}
      {table && table.loads.length > 0 && <RateHistory loads={table.loads} />}
    </Page>
  );
}
