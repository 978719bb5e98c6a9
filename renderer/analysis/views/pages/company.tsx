import { useTranslation } from 'react-i18next';
import { otherSide, ROLES, type Role } from '../../../../contract/analysis/indicators/index.ts';
import type { Dimension } from '../../../../contract/trade/fields.ts';
import type { Filter } from '../../../../contract/trade/query.ts';
import { FavouriteButton } from '../../../accounts/favourites/index.ts';
import { useAnswer, type Read } from '../../../client/api/index.ts';
import { useFilter, useParamsEdit, useViewAddress, withValues } from '../../../client/filter/index.ts';
import { LinkButton } from '../../../ui/LinkButton.tsx';
import { Page } from '../../../ui/Page.tsx';
import { EmptyState } from '../../../ui/states.tsx';
import { Switcher } from '../../../ui/Switcher.tsx';
import { About } from '../../companies/index.ts';
import { activeContentPanel, benchmarkPanels, ConcentrationTile, turnoverPanel } from '../../indicators/index.ts';
import {
  choiceOption,
  Headline,
  mapOption,
  panelRow,
  useAddress,
  useScope,
  type Option,
  type PanelDeclaration,
  type Params,
  type ViewDeclaration,
  type ViewScope,
} from '../../panels/index.ts';
import { amountTrendPanel, priceTrendPanel, rankingPanel } from '../../../../presentation/views/charts.ts';
import { networkPanel } from '../../../../presentation/views/network.ts';
import { recordsPanel } from '../records/panel.tsx';
import { groupTablePanel } from '../tables/GroupTable.tsx';
import { rankingQuery } from '../../../../presentation/views/rankings.ts';

const TOPICS = ['products', 'companies', 'markets', 'ports'] as const;
type Topic = (typeof TOPICS)[number];

/** The roles that the company has in the filtered records. */
async function askRoles(filter: Filter, name: string, read: Read): Promise<Role[]> {
  const counts = await Promise.all(ROLES.map((role) => read('query', { filter: withValues(filter, role, [name]) })));
  return ROLES.filter((_, index) => counts[index]?.total.records);
}

const roleOf = ({ as }: Params): Role | undefined => ROLES.find((role) => role === as);

/** The view has narrowed the filter to it. */
const companyOption: Option<{ name: string; role: Role }> = {
  read: ({ only }) => ({ name: only?.key ?? '', role: roleOf({ as: only?.field }) ?? 'importer' }),
};

function fieldOfTopic(topic: Topic, scope: ViewScope): Dimension {
  const { stated } = scope.selection;
  const fields: Record<Topic, Dimension> = {
    products: stated.hs ? 'hs' : 'product',
    companies: otherSide(companyOption.read(scope).role),
    markets: 'partner',
    ports: stated.port ? 'port' : 'foreignPort',
  };
  return fields[topic];
}

function nameOfTopic(topic: Topic, scope: ViewScope): string {
  if (topic !== 'companies') return scope.t(`views.topics.${topic}`);
  return companyOption.read(scope).role === 'importer' ? scope.t('views.suppliers') : scope.t('views.customers');
}

const topicsIn = (scope: ViewScope): Topic[] =>
  TOPICS.filter((topic) => scope.selection.stated[fieldOfTopic(topic, scope)]);

/** Whom the company trades with: companies where they are named, and else countries. */
const partnersTopic = (scope: ViewScope): Topic => (topicsIn(scope).includes('companies') ? 'companies' : 'markets');
const hasPartners = (scope: ViewScope): boolean => topicsIn(scope).includes(partnersTopic(scope));

const topicOption = choiceOption<Topic>({
  param: 'table',
  label: ({ t }) => t('views.groupBy'),
  offered: topicsIn,
  usual: (scope) => topicsIn(scope)[0] ?? 'products',
  labelOf: nameOfTopic,
});

const topicRanking = (topic: Topic): PanelDeclaration => ({
  ...rankingPanel({ read: (scope) => fieldOfTopic(topic, scope) }),
  id: `${topic}Ranking`,
  title: (scope) => nameOfTopic(topic, scope),
  applies: (scope) => topicsIn(scope).includes(topic),
  controls: [],
});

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

export const companyView: ViewDeclaration = {
  title: ({ params }) => params.name ?? '',
  instead: ({ params }) => (params.name ? undefined : <NoCompany />),
  async narrow(filter, params, read) {
    const { name: key = '' } = params;
    const field = roleOf(params) ?? (await askRoles(filter, key, read))[0] ?? 'importer';
    return { field, key, pinned: { as: field } };
  },
  controls: <CompanyControls />,
  parts: [
    <CompanyHeadline />,
    <CompanyAbout />,
    panelRow([amountTrendPanel, priceTrendPanel], 'wide-first'),
    panelRow(benchmarkPanels(companyOption), 'benchmark'),
    {
      ...turnoverPanel(mapOption({ read: partnersTopic }, fieldOfTopic), (scope) =>
        nameOfTopic(partnersTopic(scope), scope),
      ),
      applies: hasPartners,
    },
    panelRow(TOPICS.map(topicRanking)),
    networkPanel(companyOption),
    groupTablePanel({
      title: ({ t }) => t('views.breakdown'),
      options: { field: mapOption(topicOption, fieldOfTopic) },
      query: ({ field }) => rankingQuery(field),
      controls: [topicOption],
    }),
    activeContentPanel,
    recordsPanel,
  ],
};
