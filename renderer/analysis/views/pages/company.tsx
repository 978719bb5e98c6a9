import { useTranslation } from 'react-i18next';
import { otherSide, ROLES, type Role } from '../../../../contract/analysis/indicators/index.ts';
import { useCall } from '../../../client/api/index.ts';
import { useChoice, useFilter, useParam, useViewAddress, withValues } from '../../../client/filter/index.ts';
import { LinkButton } from '../../../ui/LinkButton.tsx';
import { Page } from '../../../ui/Page.tsx';
import { EmptyState } from '../../../ui/states.tsx';
import { Switcher } from '../../../ui/Switcher.tsx';
import { FavouriteButton } from '../../../accounts/favourites/index.ts';
import { AmountTrendChart, PriceTrendChart, RankingChart } from '../charts/panels.tsx';
import { PartnerNetwork } from '../flows/PartnerNetwork.tsx';
import { ActiveContentPanel } from '../../indicators/ActiveContentPanel.tsx';
import { Benchmark } from '../../indicators/Benchmark.tsx';
import { ConcentrationTile } from '../../indicators/ConcentrationTile.tsx';
import { TurnoverPanel } from '../../indicators/TurnoverPanel.tsx';
import { LazyRecordsTable } from '../records/LazyRecordsTable.tsx';
import { GroupTable } from '../tables/GroupTable.tsx';
import { useScope } from '../../panels/context.ts';
import { Headline } from '../../panels/Headline.tsx';
import { View } from '../View.tsx';
import { rankingQuery, type RankedField } from './rankings.tsx';

const TOPICS = ['products', 'companies', 'markets', 'ports'] as const;
type Topic = (typeof TOPICS)[number];

/** The roles that the company has in the filtered records. */
function useRoles(name: string): Role[] {
  const filter = useFilter();
  const options = { quiet: true };
  const counts = [
    useCall('query', { filter: withValues(filter, 'importer', [name]) }, options),
    useCall('query', { filter: withValues(filter, 'exporter', [name]) }, options),
    useCall('query', { filter: withValues(filter, 'manufacturer', [name]) }, options),
  ];
  return ROLES.filter((_, index) => counts[index]?.data?.total.records);
}

function Profile({ name, role }: { name: string; role: Role }) {
  const { t } = useTranslation();
  const { stated } = useScope().selection;
  const fields: Record<Topic, RankedField> = {
    products: stated.hs ? 'hs' : 'product',
    companies: otherSide(role),
    markets: 'partner',
    ports: stated.port ? 'port' : 'foreignPort',
  };
  const topics = TOPICS.filter((topic) => stated[fields[topic]]);
  const [topic, setTopic] = useChoice('table', topics, topics[0] ?? 'products');
  const nameOf = (option: Topic): string => {
    if (option !== 'companies') return t(`views.topics.${option}`);
    return role === 'importer' ? t('views.suppliers') : t('views.customers');
  };
  const partners = topics.find((option) => option === 'companies' || option === 'markets');
  return (
    <>
      <Headline
        more={
          partners && (
            <ConcentrationTile by={fields[partners]} label={t('indicators.hhiOf', { parties: nameOf(partners) })} />
          )
        }
      />
      <div className="charts wide-first">
        <AmountTrendChart />
        <PriceTrendChart />
      </div>
      <Benchmark company={name} role={role} />
      {partners && <TurnoverPanel by={fields[partners]} parties={nameOf(partners)} />}
      <div className="charts">
        {topics.map((option) => (
          <RankingChart key={option} field={fields[option]} title={nameOf(option)} />
        ))}
      </div>
      <PartnerNetwork company={name} role={role} />
      <GroupTable
        title={t('views.breakdown')}
        query={rankingQuery(fields[topic])}
        controls={
          <Switcher label={t('views.groupBy')} options={topics} labelOf={nameOf} value={topic} onChange={setTopic} />
        }
      />
      <ActiveContentPanel />
      <LazyRecordsTable />
    </>
  );
}

function Company({ name }: { name: string }) {
  const { t } = useTranslation();
  const held = useRoles(name);
  const [role, setRole] = useChoice('as', ROLES, held[0] ?? 'importer');
  const options = ROLES.filter((option) => option === role || held.includes(option));
  const labelOf = (option: Role): string => t(`views.roles.${option}`);
  const control =
    options.length > 1 ? (
      <Switcher label={t('views.role')} options={options} labelOf={labelOf} value={role} onChange={setRole} />
    ) : (
      <span className="badge">{labelOf(role)}</span>
    );
  const trend = useViewAddress()('trend', { filter: withValues(useFilter(), role, [name]) });
  const controls = (
    <>
      <FavouriteButton kind="company" target={name} />
      {control}
      <LinkButton to={trend} icon="timeline-line-chart" text={t('indicators.companyTrend')} />
    </>
  );
  return (
    <View title={name} only={{ field: role, key: name }} controls={controls}>
      <Profile name={name} role={role} />
    </View>
  );
}

export function CompanyPage() {
  const { t } = useTranslation();
  const addressOf = useViewAddress();
  const [name] = useParam('name');
  if (name) return <Company key={name} name={name} />;
  return (
    <Page title={t('views.titles.company')}>
      <EmptyState icon="office" title={t('views.noCompany.title')} description={t('views.noCompany.advice')}>
        <LinkButton to={addressOf('trader')} intent="primary" text={t('views.titles.trader')} />
      </EmptyState>
    </Page>
  );
}
