import { Button } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import type { Dimension } from '../../../contract/trade/fields.ts';
import { FIELD_LABELS } from '../../../contract/trade/labels.ts';
import { useFilterEdit, useViewAddress } from '../../client/filter/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { usePermission } from '../../client/session.ts';
import { LinkButton } from '../../ui/LinkButton.tsx';
import { EmptyState } from '../../ui/states.tsx';

export function NothingHeld() {
  const { t } = useTranslation();
  const mayImport = usePermission('trade:import:run');
  return (
    <EmptyState
      icon="database"
      title={t('views.empty.title')}
      description={mayImport ? t('views.empty.import') : t('views.empty.noAccess')}
    >
      {mayImport && (
        <LinkButton to="/my-database/import" intent="primary" icon="import" text={t('views.empty.action')} />
      )}
      {!mayImport && <LinkButton to="/eShop" intent="primary" icon="shop" text={t('shop.nav.shop')} />}
    </EmptyState>
  );
}

export function NoMatch() {
  const { t } = useTranslation();
  const editFilter = useFilterEdit();
  return (
    <EmptyState icon="search" title={t('views.noMatch.title')} description={t('views.noMatch.advice')}>
      <Button icon="filter-remove" text={t('views.noMatch.action')} onClick={() => editFilter(() => ({}))} />
    </EmptyState>
  );
}

export function FieldAbsent({ fields }: { fields: readonly Dimension[] }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const addressOf = useViewAddress();
  const names = new Intl.ListFormat(locale, { type: 'disjunction' }).format(
    fields.map((field) => FIELD_LABELS[field][locale].replace(/^\p{Lu}(?=\p{Ll})/u, (first) => first.toLowerCase())),
  );
  return (
    <EmptyState
      icon="disable"
      title={t('views.absent.title', { fields: names })}
      description={t('views.absent.advice')}
    >
      <LinkButton to={addressOf('trend')} icon="timeline-line-chart" text={t('views.titles.trend')} />
      <LinkButton to={addressOf('records')} icon="th" text={t('views.showRecords')} />
    </EmptyState>
  );
}
