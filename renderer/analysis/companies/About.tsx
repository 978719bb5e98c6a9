import { Button, Spinner } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { CompanyFacts } from '../../../contract/analysis/companies/index.ts';
import { countryName } from '../../../contract/trade/labels.ts';
import { failureText, type Failure } from '../../client/failure.ts';
import { submitCall, useCall } from '../../client/api/index.ts';
import { MISSING } from '../../client/format.ts';
import { useLocale } from '../../client/i18n.ts';
import { Note } from './Note.tsx';

/** The usual loading and failed states would be taller than the panel. */
function Awaited({ failure, refetch }: { failure: Failure | undefined; refetch: () => void }): ReactNode {
  const { t } = useTranslation();
  const locale = useLocale();
  if (!failure) return <Spinner size={16} className="state-loading" aria-label={t('common.loading')} />;
  return (
    <p role="alert" className="form-problem">
      {failureText(failure, locale)} <Button size="small" text={t('common.retry')} onClick={refetch} />
    </p>
  );
}

function Facts({ countries, columns }: CompanyFacts) {
  const { t } = useTranslation();
  const locale = useLocale();
  const named = countries.map((one) => ({ ...one, value: countryName(one.value, locale) }));
  const facts = [{ name: t('companies.country'), values: named }, ...columns].filter(({ values }) => values.length);
  if (facts.length === 0) return <p className="muted">{t('companies.nothingKnown')}</p>;
  return (
    <dl>
      {facts.map(({ name, values }, place) => (
        <div key={place}>
          <dt>{name}</dt>
          {values.map(({ value, records, lastSeen }) => (
            <dd
              key={value}
              title={t('companies.seen', {
                records: t('common.records', { count: records }),
                date: lastSeen ?? MISSING,
              })}
            >
              {value}
            </dd>
          ))}
        </div>
      ))}
    </dl>
  );
}

/** What all of the user's records say of a company, whatever the filter, and the user's notes on it. */
export function About({ name }: { name: string }) {
  const { t } = useTranslation();
  const facts = useCall('companyFacts', { name }, { quiet: true });
  const notes = useCall('companyNotes', { name }, { quiet: true });
  const noteOn = (company: string, saved: string): ReactNode => (
    <Note company={company} saved={saved} save={(note) => submitCall('saveCompanyNote', { name: company, note })} />
  );
  return (
    <section className="panel company-about" aria-label={t('companies.about')}>
      <h2>{t('companies.about')}</h2>
      <div>{facts.data ? <Facts {...facts.data} /> : <Awaited {...facts} />}</div>
      <div>
        {notes.data ? noteOn(name, notes.data.note) : <Awaited {...notes} />}
        {notes.data?.onMerged.map(({ name: company, note }) => (
          <div key={company} className="company-merged-note">
            <small>{t('companies.noteOn', { company })}</small>
            {noteOn(company, note)}
          </div>
        ))}
      </div>
    </section>
  );
}
