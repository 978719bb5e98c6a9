import { HTMLSelect, Icon } from '@blueprintjs/core';
import { Fragment } from 'react';
import { useTranslation } from 'react-i18next';
import type { Dimension } from '../../../../contract/trade/fields.ts';
import { FIELD_LABELS } from '../../../../contract/trade/labels.ts';
import { useParam, withValues } from '../../../client/filter/index.ts';
import { useLocale } from '../../../client/i18n.ts';
import { loadCountryCentres } from '../../../ui/chart/index.ts';
import { ChartPanel } from '../../panels/ChartPanel.tsx';
import { useRanking } from '../charts/panels.tsx';
import { fieldOf } from '../charts/ranking.ts';
import { useAtlas } from '../charts/use-atlas.ts';
import { GroupTable } from '../tables/GroupTable.tsx';
import { useAmountChoice } from '../../panels/options.tsx';
import { useQuery, useScope, type Asked } from '../../panels/context.ts';
import { View } from '../View.tsx';
import './flows.css';
import { drawLanes, LANE_FIELDS, LANES } from './lanes.ts';
import { drawSankey, nodesOf } from './sankey.ts';

type Stages = [Dimension, Dimension, Dimension];

/** For each stage, the fields that it opens on, the best first. */
const PREFERRED: Record<0 | 1 | 2, Dimension[]> = {
  0: ['exporter', 'manufacturer', 'originPlace', 'reporter', 'dataset'],
  1: ['port', 'foreignPort', 'transport', 'hs4', 'product', 'flow'],
  2: ['importer', 'partner', 'year'],
};
const FIELDS = Object.values(PREFERRED).flat();

/** The three fields in the address, else the best that the data states. */
function useStages() {
  const { t } = useTranslation();
  const locale = useLocale();
  const { stated } = useScope().selection;
  const [chosen, choose] = useParam('through');
  const offered = FIELDS.filter((field) => stated[field]);
  const named = [...new Set(chosen?.split(','))].flatMap((name) => offered.find((field) => field === name) ?? []);
  const at = (stage: 0 | 1 | 2): Dimension =>
    (named.length === 3 ? named[stage] : PREFERRED[stage].find((field) => stated[field])) ?? 'year';
  const stages: Stages = [at(0), at(1), at(2)];
  const control = stages.map((field, stage) => (
    <Fragment key={stage}>
      {stage > 0 && <Icon icon="arrow-right" size={12} />}
      <HTMLSelect
        minimal
        aria-label={t('flows.stage', { number: stage + 1 })}
        value={field}
        options={offered
          .filter((option) => option === field || !stages.includes(option))
          .map((value) => ({ value, label: FIELD_LABELS[value][locale] }))}
        onChange={({ target }) => choose((stages as string[]).with(stage, target.value).join())}
      />
    </Fragment>
  ));
  return { stages, control };
}

/** The trade between the leaders of two rankings. It takes its filter from their answers, so that all describe one selection. */
function usePairs({ answer: left }: Asked, { answer: right }: Asked): Asked {
  const both = left && right ? [left, right] : [];
  const filter = both.reduce(
    (narrowed, ranking) =>
      withValues(
        narrowed,
        fieldOf(ranking),
        nodesOf(ranking).map(({ keys }) => keys[0] ?? null),
      ),
    left?.query.filter ?? {},
  );
  return useQuery(both.length > 0 ? { filter, currency: left?.query.currency, by: both.map(fieldOf) } : null);
}

function Flows() {
  const { t } = useTranslation();
  const { amount, control: amountControl } = useAmountChoice();
  const { stages, control } = useStages();
  const [first, middle, last] = [useRanking(stages[0]), useRanking(stages[1]), useRanking(stages[2])];
  const pairs = [usePairs(first, middle), usePairs(middle, last)] as const;
  const lanes = useQuery({ by: LANE_FIELDS, sort: { by: amount, direction: 'desc' }, top: LANES });
  return (
    <>
      <ChartPanel
        title={t('flows.sankey')}
        className="flows-panel"
        sources={[first, middle, last, ...pairs]}
        draw={([a, b, c, ...between], pen) => drawSankey([a, b, c], between, amount, pen)}
        controls={
          <>
            {control}
            {amountControl}
          </>
        }
      />
      <ChartPanel
        title={t('flows.lanes')}
        className="flows-panel"
        sources={[lanes, useAtlas(loadCountryCentres)]}
        draw={([answer, centres], pen) => drawLanes(answer, centres, amount, pen)}
      />
      <GroupTable title={t('flows.routes')} query={{ by: stages }} />
    </>
  );
}

export function FlowsPage() {
  const { t } = useTranslation();
  return (
    <View title={t('flows.title')}>
      <Flows />
    </View>
  );
}
