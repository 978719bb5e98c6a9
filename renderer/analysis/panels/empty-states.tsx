import { Button } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import type { Message } from '../../../contract/core/messages.ts';
import type { FieldRef } from '../../../contract/trade/field-refs.ts';
import { FLOWS, isOneOf, type Dimension } from '../../../contract/trade/fields.ts';
import { FIELD_LABELS, fieldLabel } from '../../../contract/trade/labels.ts';
import type { FieldList } from '../../../presentation/words/field-list.ts';
import { useCall } from '../../client/api/index.ts';
import {
  useFilter,
  useFilterEdit,
  useSearchEdit,
  useViewAddress,
  withoutFaulty,
  withValues,
} from '../../client/filter/index.ts';
import { translateMessage, useLocale } from '../../client/i18n.ts';
import { usePermission } from '../../client/session.ts';
import { LinkButton } from '../../ui/LinkButton.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { EitherSide } from './EitherSide.tsx';
import { GetDataButton } from './GetDataButton.tsx';

export function NothingHeld() {
  const { t } = useTranslation();
  const mayImport = usePermission('trade:import:run');
  return (
    <EmptyState
      icon="database"
      title={t('views.empty.title')}
      description={mayImport ? t('views.empty.import') : t('views.empty.noAccess')}
    >
      <GetDataButton isFirst />
      {mayImport && <LinkButton to="/my-database/import" icon="import" text={t('views.empty.action')} />}
      {!mayImport && <LinkButton to="/eShop" intent="primary" icon="shop" text={t('shop.nav.shop')} />}
    </EmptyState>
  );
}

/** A view may have opened on imports, while the goods that are then chosen are only exported. */
function OtherFlowButton() {
  const { t } = useTranslation();
  const filter = useFilter();
  const editFilter = useFilterEdit();
  const chosen = filter.include?.flow ?? [];
  const other = chosen.length === 1 ? FLOWS.find((flow) => flow !== chosen[0]) : undefined;
  const call = useCall('selection', other ? { filter: withValues(filter, 'flow', [other]) } : null, { quiet: true });
  if (!other || call.isStale || !call.data?.total.records) return null;
  const show = (): void => editFilter((present) => withValues(present, 'flow', [other]));
  return <Button intent="primary" icon="swap-horizontal" text={t(`views.noMatch.${other}`)} onClick={show} />;
}

export function NoMatch() {
  const { t } = useTranslation();
  const editFilter = useFilterEdit();
  return (
    <EmptyState icon="search" title={t('views.noMatch.title')} description={t('views.noMatch.advice')}>
      <OtherFlowButton />
      <EitherSide end="destination" />
      <EitherSide end="origin" />
      <GetDataButton />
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
      {fields.some((field) => isOneOf(['partner', 'reporter', 'hs'], field)) && <GetDataButton />}
      <LinkButton to={addressOf('trend')} icon="timeline-line-chart" text={t('views.titles.trend')} />
      <LinkButton to={addressOf('records')} icon="th" text={t('views.showRecords')} />
    </EmptyState>
  );
}

/** The address names a field that cannot serve. Nothing is drawn without it, which would be another selection. */
export function FieldFaulty({ field, fault, fields }: { field: FieldRef; fault: Message; fields: FieldList }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const editSearch = useSearchEdit();
  const name = fieldLabel(field, locale);
  const takeOut = (search: string): string => withoutFaulty(search, field, fields);
  // A tile has an address of its own, which only pinning it anew changes.
  const isOfTile = takeOut(location.search) === location.search;
  return (
    <EmptyState
      icon="warning-sign"
      title={t('views.faulty.title', { name })}
      description={[translateMessage(fault, locale), isOfTile && t('views.faulty.tile')].filter(Boolean).join(' ')}
    >
      {!isOfTile && (
        <Button intent="primary" text={t('views.faulty.takeOut', { name })} onClick={() => editSearch(takeOut)} />
      )}
      <LinkButton to="/my-database/fields" icon="function" text={t('fields.showAll')} />
    </EmptyState>
  );
}
