import { Checkbox, HTMLSelect, InputGroup } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { OPPORTUNITY_TYPES, type Opportunity } from '../../../contract/content/leads/index.ts';
import { hasReliablePrice } from '../../../contract/trade/figures.ts';
import { keyLabel } from '../../../contract/trade/labels.ts';
import { isTimeKey } from '../../../contract/trade/periods.ts';
import { useCall } from '../../client/api/index.ts';
import { viewAddress } from '../../client/filter/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { AppLink } from '../../client/navigation.tsx';
import { formatAmount, formatMoney, formatNumber, formatPercent, formatPrice, MISSING } from '../../client/format.ts';
import { LinkButton } from '../../ui/LinkButton.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Page } from '../../ui/Page.tsx';
import { Pager, useListQuery, usePage } from '../../ui/Pager.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { Switcher } from '../../ui/Switcher.tsx';
import { useDebounced } from '../../ui/use-debounced.ts';

type OpportunityType = (typeof OPPORTUNITY_TYPES)[number];

const WORDS = ['company', 'year', 'product', 'lane'] as const;
const NUMBERS = ['volume', 'value', 'price', 'records'] as const;

function OpportunityRow({ row, type }: { row: Opportunity; type: OpportunityType }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const { company, year, hs, product, origin, destination, figures, filter, contacts } = row;
  const params = { name: company, as: type === 'purchaser' ? 'importer' : 'exporter' };
  return (
    <tr>
      <th scope="row">
        <AppLink to={viewAddress('company', '', { params })}>{company}</AppLink>
      </th>
      <td>{year}</td>
      <td>
        {product ?? MISSING}
        <small>{hs}</small>
      </td>
      <td>{[origin, destination].map((key) => keyLabel('partner', key, locale)).join(' → ')}</td>
      <td className="number">{formatAmount(figures.weightKg)}</td>
      <td className="number">
        {formatMoney(figures.valueUsd)}
        {Object.entries(figures.unconverted).map(([currency, amount]) => (
          <small key={currency}>{`+ ${formatMoney(amount)} ${currency}`}</small>
        ))}
      </td>
      <td className="number">
        {formatPrice(figures.price)}
        {figures.price !== null && (
          <small data-doubtful={!hasReliablePrice(figures) || undefined}>
            {t('leads.opportunity.coverage', { share: formatPercent(figures.priceCoverage, 0) })}
          </small>
        )}
      </td>
      <td className="number">
        <AppLink to={viewAddress('records', '', { filter })} title={t('views.showRecords')}>
          {formatNumber(figures.records)}
        </AppLink>
      </td>
      <td>
        {contacts.length === 0 && <span className="muted">{MISSING}</span>}
        {contacts.map(({ name, designation, email, phone }, index) => (
          <div key={index}>
            {[name, designation].filter(Boolean).join(' · ')}
            <small>{[email, phone].filter(Boolean).join(' · ')}</small>
          </div>
        ))}
      </td>
    </tr>
  );
}

export function OpportunitiesPage() {
  const { t } = useTranslation();
  const [query, change] = useListQuery();
  const page = usePage(20);
  const type = OPPORTUNITY_TYPES.find((one) => one === query.get('type')) ?? 'purchaser';
  const year = query.getAll('year').find((key) => isTimeKey('year', key));
  const only = query.has('only') ? 'withContact' : undefined;
  // The address changes a moment later than the box, which would move the caret.
  const [typed, setTyped] = useState(query.get('keyword') ?? '');
  const keyword = useDebounced(typed);
  const call = useCall('opportunities', { ...page, type, year, only, keyword }, { quiet: true });
  const years = call.data?.years ?? [];
  return (
    <Page title={t('leads.opportunity.title')} subject={t('leads.opportunity.subject')}>
      <div className="toolbar opportunity-filters">
        <Switcher
          label={t('leads.opportunity.type')}
          options={OPPORTUNITY_TYPES}
          labelOf={(one) => t(`leads.opportunity.${one}`)}
          value={type}
          onChange={(one) => change({ type: one })}
        />
        <HTMLSelect
          aria-label={t('leads.opportunity.columns.year')}
          options={[{ value: '', label: t('leads.opportunity.anyYear') }, ...years]}
          value={year ?? ''}
          onChange={({ target }) => change({ year: target.value })}
        />
        <InputGroup
          type="search"
          leftIcon="search"
          maxLength={200}
          aria-label={t('leads.opportunity.search')}
          placeholder={t('leads.opportunity.search')}
          value={typed}
          onValueChange={(value) => {
            setTyped(value);
            change({ keyword: value });
          }}
        />
        <Checkbox
          label={t('leads.opportunity.withContact')}
          checked={only !== undefined}
          onChange={({ target }) => change({ only: target.checked ? 'withContact' : undefined })}
        />
      </div>
      <div className="panel">
        <Loaded call={call}>
          {({ total, rows }) => (
            <>
              {years.length === 0 && (
                <EmptyState
                  icon="flag"
                  title={t('leads.opportunity.none')}
                  description={t('leads.opportunity.noneHint')}
                >
                  <LinkButton to="/eShop" intent="primary" text={t('leads.request.listed')} />
                </EmptyState>
              )}
              {years.length > 0 && total === 0 && (
                <EmptyState icon="search" title={t('kit.noMatch')} description={t('kit.emptyFiltered')} />
              )}
              {total > 0 && (
                <div className="opportunities">
                  <table className="plain-table" aria-busy={call.isStale}>
                    <thead>
                      <tr>
                        {WORDS.map((column) => (
                          <th key={column}>{t(`leads.opportunity.columns.${column}`)}</th>
                        ))}
                        {NUMBERS.map((column) => (
                          <th key={column} className="number">
                            {t(`leads.opportunity.columns.${column}`)}
                          </th>
                        ))}
                        <th>{t('leads.opportunity.columns.contact')}</th>
                      </tr>
                    </thead>
                    <tbody>
                      {rows.map((row) => (
                        <OpportunityRow
                          key={JSON.stringify(row.filter)}
                          row={row}
                          type={call.dataInput?.type ?? type}
                        />
                      ))}
                    </tbody>
                  </table>
                </div>
              )}
              <Pager page={page} total={total} />
            </>
          )}
        </Loaded>
      </div>
    </Page>
  );
}
