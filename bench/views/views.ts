import { COMPANY_FIELDS, isOneOf, type Dimension } from '../../contract/trade/fields.ts';
import type { Filter } from '../../contract/trade/query.ts';
import { grainOf, type Asker, type Grouping, type Table } from './asker.ts';
import type { FieldRef } from '../../contract/trade/field-refs.ts';

/**
 * What a page below /my-database asks for its headline, charts and table, in the same order and side by side. Indicator
 * panels beside these are left out, unless `withPanels` adds them.
 */
export type View = (ask: Asker, filter: Filter) => Promise<Table[]>;
/** A view whose questions depend on the months that the caller holds of the selection. */
export type DatedView = (months: string[]) => View;

const compare = 'previousYear';
const HEADLINE: Grouping = { compare, measures: ['partners', 'companies'] };
const TREND: Grouping = { by: ['month'], compare };
const NEWEST = { by: 'date', direction: 'desc', offset: 0 } as const;
const [RANKED, LISTED, LANES, SERIES] = [300, 500, 2000, 5];
const [FLOW_NODES, FLOW_LANES] = [8, 40];
const [KEYWORD_STEPS, BALANCE_STEPS] = [36, 48];

const narrowed = (filter: Filter, include: Filter['include']): Filter => ({
  ...filter,
  include: { ...filter.include, ...include },
});
const keysOf = (table: Table): string[] => table.flatMap(([key]) => (typeof key === 'string' ? [key] : []));

/** Every page first asks what is selected. In a `chain`, a question waits for an earlier answer. */
const view =
  (parts: (ask: Asker, filter: Filter) => Promise<Table>[], chain?: View): View =>
  async (ask, filter) => {
    const selection = await ask.selection(filter);
    const [chained = [], ...tables] = await Promise.all([chain?.(ask, filter), ...parts(ask, filter)]);
    return [selection, ...tables, ...chained];
  };

async function rankingOverTime(
  ask: Asker,
  filter: Filter,
  field: Dimension | FieldRef,
  more?: Grouping,
): Promise<Table[]> {
  const ranking = await ask.groups(filter, { by: [field], top: RANKED, ...more });
  const leaders = { [field]: keysOf(ranking).slice(0, SERIES) };
  const overTime = await Promise.all([
    ask.groups(narrowed(filter, leaders), { by: [field, 'quarter'] }),
    ask.groups({ ...filter, exclude: leaders }, { by: ['quarter'] }),
  ]);
  return [ranking, ...overTime];
}

export const rankingView = (field: Dimension | FieldRef): View =>
  view(
    (ask, filter) => [
      ask.groups(filter, HEADLINE),
      ask.groups(filter, {
        by: [field],
        top: LISTED,
        compare,
        measures: isOneOf(COMPANY_FIELDS, field) ? [] : ['companies'],
      }),
      ...(field === 'port' ? [ask.groups(filter, { by: ['port', 'reporter'], top: LANES })] : []),
    ],
    (ask, filter) => rankingOverTime(ask, filter, field),
  );

async function marketShares(ask: Asker, filter: Filter): Promise<Table[]> {
  const [partners, goods] = await Promise.all([
    ask.groups(filter, { by: ['partner'], top: 10, compare, measures: ['priceSpread'] }),
    ask.groups(filter, { by: ['hs'], top: 8, measures: ['label'] }),
  ]);
  const leading = narrowed(filter, { partner: keysOf(partners), hsExact: keysOf(goods) });
  return [partners, goods, await ask.groups(leading, { by: ['partner', 'hs'] })];
}

/** Each two neighbouring stages are linked as soon as both are ranked. */
async function sankey(ask: Asker, filter: Filter): Promise<Table[]> {
  const stage = (field: Dimension) => ({
    field,
    ranking: ask.groups(filter, { by: [field], top: RANKED, largest: 'valueUsd' }),
  });
  const [sellers, ports, buyers] = [stage('exporter'), stage('port'), stage('importer')];
  const links = async (...ends: ReturnType<typeof stage>[]): Promise<Table> => {
    let leading = filter;
    for (const { field, ranking } of ends)
      leading = narrowed(leading, { [field]: keysOf(await ranking).slice(0, FLOW_NODES) });
    return ask.groups(leading, { by: ends.map(({ field }) => field) });
  };
  return Promise.all([sellers.ranking, ports.ranking, buyers.ranking, links(sellers, ports), links(ports, buyers)]);
}

async function keywordsOverTime(ask: Asker, filter: Filter, months: string[]): Promise<Table[]> {
  const tables = await ask.keywords(filter);
  const keywords = keysOf(tables[0]).slice(0, SERIES);
  return [...tables, await ask.groups(filter, { by: ['description', grainOf(months, KEYWORD_STEPS)], keywords })];
}

export const VIEWS = {
  Trend: view((ask, filter) => [ask.groups(filter, HEADLINE), ask.groups(filter, TREND)]),
  Country: rankingView('partner'),
  Port: rankingView('port'),
  Trader: rankingView('importer'),
};

export const OTHER_VIEWS = {
  Products: view((ask, filter) => [ask.products(filter)]),
  'Trade details': view((ask, filter) => [ask.page(filter, NEWEST)]),
  'Market analysis': view(
    (ask, filter) => [
      ask.groups(filter, HEADLINE),
      ask.groups(filter, { by: ['partner', 'hs'], top: LISTED, compare, measures: ['priceSpread', 'label'] }),
    ],
    marketShares,
  ),
  Manufacturer: rankingView('manufacturer'),
  'Origin place': rankingView('originPlace'),
  Transport: rankingView('transport'),
  Pivot: view((ask, filter) => [ask.pivot(filter)]),
  Flows: view(
    (ask, filter) => [
      ask.groups(filter, { by: ['reporter', 'partner', 'flow'], top: FLOW_LANES, largest: 'valueUsd' }),
      ask.groups(filter, { by: ['exporter', 'port', 'importer'], top: LISTED }),
    ],
    sankey,
  ),
};

const withPanels =
  (page: View, panels: (ask: Asker, filter: Filter) => Promise<Table>): View =>
  async (ask, filter) => {
    const [tables, indicators] = await Promise.all([page(ask, filter), panels(ask, filter)]);
    return [...tables, indicators];
  };

export const DATED_VIEWS: Record<string, DatedView> = {
  'Trend with indicators': (months) => withPanels(VIEWS.Trend, (ask, filter) => ask.trendPanels(filter, months)),
  'Trader with indicators': () => withPanels(VIEWS.Trader, (ask, filter) => ask.buyerPanels(filter)),
  'HS codes': (months) =>
    view(
      (ask, filter) => [ask.subheadings(filter, months)],
      (ask, filter) => rankingOverTime(ask, filter, 'hs6', { measures: ['label'], largest: 'valueUsd' }),
    ),
  Keywords: (months) =>
    view(
      () => [],
      (ask, filter) => keywordsOverTime(ask, filter, months),
    ),
  Sourcing: (months) => view((ask, filter) => [ask.candidates(filter, months)]),
  Report: (months) =>
    view(
      () => [],
      (ask, filter) => ask.report(filter, months),
    ),
};

/** Its ranking and its table share one answer. No generated partner reports, so the mirror panel has nothing to compare. */
export const balanceView: DatedView = (months) =>
  view((ask, filter) => [ask.balance(filter, grainOf(months, BALANCE_STEPS)), ask.balance(filter, 'partner')]);

export function companyView(name: string): View {
  const profile = view((ask, filter) => [
    ask.groups(filter, HEADLINE),
    ask.groups(filter, TREND),
    ask.groups(filter, { by: ['hs'], top: RANKED, measures: ['label'] }),
    ...(['exporter', 'partner', 'port'] as const).map((field) => ask.groups(filter, { by: [field], top: RANKED })),
    ask.groups(filter, { by: ['hs'], top: LISTED, compare, measures: ['label'] }),
    ask.page(filter, NEWEST),
  ]);
  return async (ask, filter) => {
    const roles = ['importer', 'exporter', 'manufacturer'].map((role) =>
      ask.groups(narrowed(filter, { [role]: [name] }), {}),
    );
    const [tables, ...counts] = await Promise.all([profile(ask, narrowed(filter, { importer: [name] })), ...roles]);
    return [...tables, ...counts];
  };
}
