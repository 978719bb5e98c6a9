import { Button } from '@blueprintjs/core';
import { Fragment, use, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useLocation } from 'react-router';
import { COMPANY_FIELDS, isOneOf } from '../../../../contract/trade/fields.ts';
import { keyLabel } from '../../../../contract/trade/labels.ts';
import { MERGED_FIELDS } from '../../../../contract/trade/merges.ts';
import type { TradeRecord } from '../../../../contract/trade/record.ts';
import { useCall } from '../../../client/api/index.ts';
import { WAY_ICONS } from '../../../../presentation/words/field-list.ts';
import { newFieldAddress } from '../../../client/fields.ts';
import { useViewAddress } from '../../../client/filter/index.ts';
import { useLocale } from '../../../client/i18n.ts';
import { AppLink } from '../../../client/navigation.tsx';
import { usePermission } from '../../../client/session.ts';
import { LinkButton } from '../../../ui/LinkButton.tsx';
import { FailedState, LoadingState } from '../../../ui/states.tsx';
import { useScope } from '../../panels/index.ts';
import { builtInColumns, cellText, columnTitle, namedCode, usualFields } from './columns.ts';
import { MarksContext, outlierText } from './marks.tsx';

function Facts({ facts }: { facts: [name: string, value: ReactNode][] }) {
  return (
    <dl>
      {facts.map(([name, value], index) =>
        value === null ? null : (
          <Fragment key={index}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </Fragment>
        ),
      )}
    </dl>
  );
}

function Source({ id }: { id: number }) {
  const { t } = useTranslation();
  const { data, isStale, failure, refetch } = useCall('recordSource', { id }, { quiet: true });
  if (failure) return <FailedState failure={failure} onRetry={refetch} />;
  if (!data || isStale) return <LoadingState />;
  return (
    <section aria-label={t('records.source')}>
      <h4>{t('records.source')}</h4>
      <Facts
        facts={[
          [t('records.file'), data.file],
          [t('records.sheet'), data.sheet],
          [t('records.line'), data.line],
        ]}
      />
      {data.otherColumns.length > 0 && <h4>{t('records.otherColumns')}</h4>}
      <Facts facts={data.otherColumns.map(({ name, value }) => [name, value])} />
    </section>
  );
}

/** Every field of one record, and the row of the file that it came from. */
export function RecordDetails({ record, onClose }: { record: TradeRecord; onClose: () => void }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const addressOf = useViewAddress();
  const maySeeSource = usePermission('trade:source:read');
  const { byId, priceBasis } = use(MarksContext);
  const { outlier, countedAs } = byId.get(record.id) ?? {};
  const scope = useScope();
  const { search } = useLocation();
  const added = usualFields(scope.fields).flatMap((ref): [string, ReactNode][] => {
    const value = record.fields?.[ref];
    return value === undefined ? [] : [[columnTitle(ref, scope), cellText(ref, value, scope)]];
  });
  const facts = builtInColumns(scope).map((column): [string, ReactNode] => {
    const named = column === 'hs' ? namedCode(record, locale) : undefined;
    const text = named ?? (record[column] === null ? null : cellText(column, record[column], scope));
    const link = text !== null && isOneOf(COMPANY_FIELDS, column) && (
      <AppLink to={addressOf('company', { params: { name: text, as: column } })}>{text}</AppLink>
    );
    const merged = isOneOf(MERGED_FIELDS, column) && countedAs?.[column];
    const remark = merged && (
      <div className="muted">{t('records.countedAs', { name: keyLabel(column, merged, locale) })}</div>
    );
    return [
      columnTitle(column, scope),
      text && (
        <>
          {link || text}
          {remark}
        </>
      ),
    ];
  });
  return (
    <aside className="record-details" aria-label={t('records.details')}>
      <header>
        <h3>{t('records.details')}</h3>
        <Button variant="minimal" size="small" icon="cross" aria-label={t('common.close')} onClick={onClose} />
      </header>
      <div className="record-facts" tabIndex={0}>
        {outlier && <p className="record-outlier">{outlierText(outlier, priceBasis, t, locale)}</p>}
        {added.length > 0 && (
          <section aria-label={t('records.addedFields')}>
            <h4>{t('records.addedFields')}</h4>
            <Facts facts={added} />
          </section>
        )}
        {maySeeSource && <Source id={record.id} />}
        <h4>{t('records.fields')}</h4>
        <Facts facts={facts} />
      </div>
      {record.description && (
        <footer>
          <LinkButton
            to={newFieldAddress('extract', search, record.description)}
            size="small"
            variant="minimal"
            icon={WAY_ICONS.extract}
            text={t('records.extract')}
          />
        </footer>
      )}
    </aside>
  );
}
