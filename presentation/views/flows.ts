import type { Dimension } from '../../contract/trade/fields.ts';
import { FIELD_LABELS } from '../../contract/trade/labels.ts';
import { loadCountryCentres } from '../chart/index.ts';
import { groupsTable } from '../drawings/groups-table.ts';
import { drawLanes, LANE_FIELDS, LANES } from '../drawings/lanes.ts';
import { fieldOf } from '../drawings/ranking.ts';
import { drawSankey, nodesOf } from '../drawings/sankey.ts';
import { withValues } from '../filter/edit.ts';
import {
  folding,
  amountOption,
  askQuery,
  definePanel,
  type Answer,
  type Asking,
  type Option,
  type ViewDeclaration,
  type ViewScope,
} from '../panels/index.ts';
import { askRanking } from './charts.ts';
import { groupTablePanel } from './group-table.ts';

type Stages = [Dimension, Dimension, Dimension];

/** For each stage, the fields that it opens on, the best first. */
const PREFERRED: Record<0 | 1 | 2, Dimension[]> = {
  0: ['exporter', 'manufacturer', 'originPlace', 'reporter', 'dataset'],
  1: ['port', 'foreignPort', 'transport', 'hs4', 'product', 'flow'],
  2: ['importer', 'partner', 'year'],
};
const FIELDS = Object.values(PREFERRED).flat();

const offeredIn = ({ selection }: ViewScope): Dimension[] => FIELDS.filter((field) => selection.stated[field]);

/** The three fields in the address, else the best that the data states. */
function stagesIn(scope: ViewScope): Stages {
  const named = [...new Set(scope.params.through?.split(','))].flatMap(
    (name) => offeredIn(scope).find((field) => field === name) ?? [],
  );
  const at = (stage: 0 | 1 | 2): Dimension =>
    (named.length === 3 ? named[stage] : PREFERRED[stage].find((field) => scope.selection.stated[field])) ?? 'year';
  return [at(0), at(1), at(2)];
}

const stagesOption: Option<Stages> = {
  read: stagesIn,
  pinned: (scope) => ({ through: stagesIn(scope).join() }),
  control: (scope) =>
    stagesIn(scope).map((field, stage, stages: string[]) => ({
      widget: stage > 0 ? 'step' : 'picker',
      label: scope.t('flows.stage', { number: stage + 1 }),
      options: offeredIn(scope)
        .filter((option) => option === field || !stages.includes(option))
        .map((value) => ({ value, label: FIELD_LABELS[value][scope.locale] })),
      value: field,
      paramsOf: (chosen) => ({ through: stages.with(stage, chosen).join() }),
    })),
};

/** The trade between the leaders of two rankings. */
function askPairs(asking: Asking, ...rankings: [Answer, Answer]): Promise<Answer> {
  const keysOf = (ranking: Answer) => nodesOf(ranking).map(({ keys }) => keys[0] ?? null);
  const filter = rankings.reduce(
    (narrowed, ranking) => withValues(narrowed, fieldOf(ranking), keysOf(ranking)),
    asking.filter,
  );
  return askQuery(asking, { filter, by: rankings.map(fieldOf) });
}

const sankeyPanel = definePanel({
  id: 'sankey',
  title: ({ t }) => t('flows.sankey'),
  options: { stages: stagesOption, amount: amountOption },
  async ask(asking) {
    const rank = (stage: 0 | 1 | 2) => askRanking(asking, asking.stages[stage]);
    const rankings = await Promise.all([rank(0), rank(1), rank(2)]);
    const [first, middle, last] = rankings;
    return { rankings, pairs: await Promise.all([askPairs(asking, first, middle), askPairs(asking, middle, last)]) };
  },
  about: ({ stages }) => ({ by: stages }),
  table: ({ rankings }, scope) => groupsTable(rankings[0], scope),
  chart: ({ rankings, pairs }, pen) => drawSankey(rankings, pairs, pen.amount, pen),
  controls: [stagesOption, amountOption],
  className: 'flows-panel',
  isWide: true,
});

const lanesPanel = definePanel({
  id: 'lanes',
  title: ({ t }) => t('flows.lanes'),
  options: { amount: amountOption },
  ask: (asking) =>
    Promise.all([
      askQuery(asking, { by: LANE_FIELDS, sort: { by: asking.amount, direction: 'desc' }, top: LANES }),
      loadCountryCentres(),
    ]),
  table: ([lanes], scope) => groupsTable(lanes, scope),
  chart: ([lanes, centres], pen) => drawLanes(lanes, centres, pen.amount, pen),
  className: 'flows-panel',
  isWide: true,
});

const routesPanel = groupTablePanel({
  title: ({ t }) => t('flows.routes'),
  options: { stages: stagesOption },
  query: ({ stages }) => ({ by: stages }),
});

export const flowsView: ViewDeclaration = {
  title: ({ t }) => t('flows.title'),
  parts: [folding(sankeyPanel, lanesPanel), routesPanel],
};
