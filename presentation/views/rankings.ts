import type { Grouping } from '../../contract/trade/field-refs.ts';
import { COMPANY_FIELDS, isOneOf } from '../../contract/trade/fields.ts';
import type { Measure, QueryInput } from '../../contract/trade/query.ts';
import { drawCountryMap } from '../drawings/country-map.ts';
import { groupsTable } from '../drawings/groups-table.ts';
import { drawPortMap } from '../drawings/port-map.ts';
import { turnoverPanel } from '../indicators/panels.ts';
import {
  folding,
  amountOption,
  askQuery,
  choiceOption,
  definePanel,
  mapOption,
  panelRow,
  type Option,
  type PanelDeclaration,
  type ViewDeclaration,
  type ViewPart,
  type ViewScope,
} from '../panels/index.ts';
import { askRanking, overTimePanel, rankingPanel } from './charts.ts';
import { groupTablePanel } from './group-table.ts';
import { headlinePanel } from './headline.ts';
import { pluralOf, type RankedField } from './plurals.ts';
import { partnerFieldOf } from '../../contract/trade/sides.ts';

const PORT_LANES = 2000;
/** Those that are gained and lost. */
const PARTIES = [...(['partner', 'origin', 'destination'] as const), ...COMPANY_FIELDS];

export function rankingQuery(field: Grouping): QueryInput {
  const measures: Measure[] = field.startsWith('hs') ? ['label'] : isOneOf(COMPANY_FIELDS, field) ? [] : ['companies'];
  return { by: [field], measures };
}

/** One field's groups: ranked, over time, on a map where there is one, and as a table. */
export function rankingParts(field: Option<Grouping>, map?: PanelDeclaration): ViewPart[] {
  const title = (scope: ViewScope): string => pluralOf(field.read(scope), scope);
  const parties = mapOption(field, (by) => (isOneOf(PARTIES, by) ? by : 'partner'));
  const [ranking, overTime] = [rankingPanel(field), overTimePanel(field)];
  const table = groupTablePanel({ title, options: { field }, query: (setting) => rankingQuery(setting.field) });
  return [
    { ...headlinePanel, options: { field }, look: 'rankingHeadline' },
    ...(map
      ? [folding(panelRow([map, ranking], 'wide-first')), table, overTime]
      : [folding(panelRow([ranking, overTime], 'wide-last')), table]),
    { ...turnoverPanel(parties, title), applies: (scope) => isOneOf(PARTIES, field.read(scope)) },
  ];
}

type TwoSides = [RankedField, RankedField];

/** Once a selection names an origin or a destination, the countries are the two ends of its trade. */
const COUNTRY_SIDES: Record<ReturnType<typeof partnerFieldOf>, TwoSides> = {
  partner: ['partner', 'reporter'],
  origin: ['origin', 'destination'],
  destination: ['destination', 'origin'],
};

/** Ranks one of two fields. It opens on the first, unless the data names the second far more often. */
function twoSided(sidesIn: (scope: ViewScope) => TwoSides, mapOf?: (side: Option<RankedField>) => PanelDeclaration) {
  const side = choiceOption({
    param: 'side',
    label: ({ t }) => t('views.side'),
    offered: sidesIn,
    usual(scope) {
      const [[first, second], { stated }] = [sidesIn(scope), scope.selection];
      return (stated[second] ?? 0) > 2 * (stated[first] ?? 0) ? second : first;
    },
    labelOf: (field, { t }) => t(`views.plural.${field}`),
  });
  return {
    needs: (scope: ViewScope) =>
      sidesIn(scope).some((field) => scope.selection.stated[field]) ? [side.read(scope)] : sidesIn(scope),
    choices: [side],
    parts: rankingParts(side, mapOf?.(side)),
  };
}

const oneSided = (field: RankedField) => ({ needs: () => [field], parts: rankingParts({ read: () => field }) });

export const countryView: ViewDeclaration = {
  title: ({ t }) => t('views.titles.country'),
  ...twoSided(
    ({ filter }) => COUNTRY_SIDES[partnerFieldOf(filter)],
    (field) =>
      definePanel({
        id: 'map',
        title: ({ t }) => t('views.map'),
        options: { field, amount: amountOption },
        ask: (asking) => askRanking(asking, asking.field),
        about: (setting) => ({ by: [setting.field] }),
        table: (ranking, scope) => groupsTable(ranking, scope),
        chart: (ranking, pen) => drawCountryMap(ranking, pen.amount, pen),
      }),
  ),
};

export const portsView: ViewDeclaration = {
  title: ({ t }) => t('views.titles.ports'),
  ...twoSided(
    () => ['port', 'foreignPort'],
    (field) =>
      definePanel({
        id: 'map',
        title: ({ t }) => t('views.map'),
        options: { field, amount: amountOption },
        ask: (asking) =>
          Promise.all([
            askRanking(asking, asking.field),
            askQuery(asking, { by: [asking.field, asking.field === 'port' ? 'reporter' : 'partner'], top: PORT_LANES }),
            import('../drawings/port-places.ts'),
          ]),
        about: (setting) => ({ by: [setting.field] }),
        table: ([ranking], scope) => groupsTable(ranking, scope),
        chart: ([ranking, lanes, ports], pen) => drawPortMap(ranking, lanes, ports.placeOfPort, pen.amount, pen),
      }),
  ),
};

export const traderView: ViewDeclaration = {
  title: ({ t }) => t('views.titles.trader'),
  ...twoSided(() => ['importer', 'exporter']),
};

export const manufacturerView: ViewDeclaration = {
  title: ({ t }) => t('views.titles.manufacturer'),
  ...oneSided('manufacturer'),
};

export const originPlacesView: ViewDeclaration = {
  title: ({ t }) => t('views.titles.originPlaces'),
  ...oneSided('originPlace'),
};

export const transportView: ViewDeclaration = {
  title: ({ t }) => t('views.titles.transport'),
  ...oneSided('transport'),
};
