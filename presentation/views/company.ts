import { otherSide, ROLES, type Role } from '../../contract/analysis/indicators/index.ts';
import type { Dimension } from '../../contract/trade/fields.ts';
import type { Filter } from '../../contract/trade/query.ts';
import { withValues } from '../filter/edit.ts';
import { activeContentPanel, benchmarkPanels, turnoverPanel } from '../indicators/panels.ts';
import {
  choiceOption,
  mapOption,
  panelRow,
  type Option,
  type PanelDeclaration,
  type Params,
  type Read,
  type ViewDeclaration,
  type ViewScope,
} from '../panels/index.ts';
import { amountTrendPanel, priceTrendPanel, rankingPanel } from './charts.ts';
import { groupTablePanel } from './group-table.ts';
import { headlinePanel } from './headline.ts';
import { networkPanel } from './network.ts';
import { rankingQuery } from './rankings.ts';
import { recordsPanel } from './records.ts';
import { partnerFieldOf } from '../../contract/trade/sides.ts';

const TOPICS = ['products', 'companies', 'markets', 'ports'] as const;

type Topic = (typeof TOPICS)[number];

/** The roles that the company has in the filtered records. */
export async function askRoles(filter: Filter, name: string, read: Read): Promise<Role[]> {
  const counts = await Promise.all(ROLES.map((role) => read('query', { filter: withValues(filter, role, [name]) })));
  return ROLES.filter((_, index) => counts[index]?.total.records);
}

export const roleOf = ({ as }: Params): Role | undefined => ROLES.find((role) => role === as);

/** The view has narrowed the filter to it. */
const companyOption: Option<{ name: string; role: Role }> = {
  read: ({ only }) => ({ name: only?.key ?? '', role: roleOf({ as: only?.field }) ?? 'importer' }),
};

export function fieldOfTopic(topic: Topic, scope: ViewScope): Dimension {
  const { stated } = scope.selection;
  const fields: Record<Topic, Dimension> = {
    products: stated.hs ? 'hs' : 'product',
    companies: otherSide(companyOption.read(scope).role),
    markets: partnerFieldOf(scope.filter),
    ports: stated.port ? 'port' : 'foreignPort',
  };
  return fields[topic];
}

export function nameOfTopic(topic: Topic, scope: ViewScope): string {
  if (topic !== 'companies') return scope.t(`views.topics.${topic}`);
  return companyOption.read(scope).role === 'importer' ? scope.t('views.suppliers') : scope.t('views.customers');
}

const topicsIn = (scope: ViewScope): Topic[] =>
  TOPICS.filter((topic) => scope.selection.stated[fieldOfTopic(topic, scope)]);

/** Whom the company trades with: companies where they are named, and else countries. */
export const partnersTopic = (scope: ViewScope): Topic =>
  topicsIn(scope).includes('companies') ? 'companies' : 'markets';

export const hasPartners = (scope: ViewScope): boolean => topicsIn(scope).includes(partnersTopic(scope));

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

export const companyView: ViewDeclaration = {
  title: ({ params }) => params.name ?? '',
  async narrow(filter, params, read) {
    const { name: key = '' } = params;
    const field = roleOf(params) ?? (await askRoles(filter, key, read))[0] ?? 'importer';
    return { field, key, pinned: { as: field } };
  },
  parts: [
    { ...headlinePanel, look: 'companyHeadline' },
    'about',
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
