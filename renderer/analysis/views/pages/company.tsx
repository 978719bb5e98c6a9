import { useTranslation } from 'react-i18next';
import { ROLES, type Role } from '../../../../contract/analysis/indicators/index.ts';
import {
  askRoles,
  companyView,
  fieldOfTopic,
  hasPartners,
  nameOfTopic,
  partnersTopic,
  roleOf,
} from '../../../../presentation/views/company.ts';
import { FavouriteButton } from '../../../accounts/favourites/index.ts';
import { useAnswer } from '../../../client/api/index.ts';
import { useFilter, useParamsEdit, useViewAddress, withValues } from '../../../client/filter/index.ts';
import { LinkButton } from '../../../ui/LinkButton.tsx';
import { Page } from '../../../ui/Page.tsx';
import { EmptyState } from '../../../ui/states.tsx';
import { Switcher } from '../../../ui/Switcher.tsx';
import { About } from '../../companies/index.ts';
import { ConcentrationTile } from '../../indicators/index.ts';
import { defineLook, Headline, useAddress, useScope, type ViewScreen } from '../../panels/index.ts';
import { LOOKS } from './looks.tsx';

function CompanyHeadline() {
  const scope = useScope();
  const topic = partnersTopic(scope);
  const label = scope.t('indicators.hhiOf', { parties: nameOfTopic(topic, scope) });
  return <Headline more={hasPartners(scope) && <ConcentrationTile by={fieldOfTopic(topic, scope)} label={label} />} />;
}

function CompanyAbout() {
  return <About name={useAddress().params.name ?? ''} />;
}

function CompanyControls() {
  const { t, params } = useAddress();
  const { name = '' } = params;
  const filter = useFilter();
  const editParams = useParamsEdit();
  const held = useAnswer(JSON.stringify([filter, name]), (read) => askRoles(filter, name, read)).answer ?? [];
  const role = roleOf(params) ?? held[0] ?? 'importer';
  const options = ROLES.filter((option) => option === role || held.includes(option));
  const labelOf = (option: Role): string => t(`views.roles.${option}`);
  const trend = useViewAddress()('trend', { filter: withValues(filter, role, [name]) });
  return (
    <>
      <FavouriteButton kind="company" target={name} />
      <Switcher
        label={t('views.role')}
        options={options}
        labelOf={labelOf}
        value={role}
        onChange={(as) => editParams({ as })}
      />
      {options.length === 1 && <span className="badge">{labelOf(role)}</span>}
      <LinkButton to={trend} icon="timeline-line-chart" text={t('indicators.companyTrend')} />
    </>
  );
}

function NoCompany() {
  const { t } = useTranslation();
  return (
    <Page title={t('views.titles.company')}>
      <EmptyState icon="office" title={t('views.noCompany.title')} description={t('views.noCompany.advice')}>
        <LinkButton to={useViewAddress()('trader')} intent="primary" text={t('views.titles.trader')} />
      </EmptyState>
    </Page>
  );
}

export const companyScreen: ViewScreen = {
  ...companyView,
  instead: ({ params }) => (params.name ? undefined : <NoCompany />),
  controls: <CompanyControls />,
  looks: { ...LOOKS, companyHeadline: defineLook({ render: () => <CompanyHeadline /> }) },
  widgets: { about: <CompanyAbout /> },
};
