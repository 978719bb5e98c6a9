import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { COMPANY_FIELDS, isOneOf, isRest, type Dimension } from '../../../../contract/trade/fields.ts';
import { shareOf } from '../../../../contract/trade/figures.ts';
import type { Measure, QueryInput } from '../../../../contract/trade/query.ts';
import { useLocale } from '../../../client/i18n.ts';
import { formatNumber, formatPercent } from '../../../client/format.ts';
import { OverTimeChart, RankingChart, useRanking } from '../charts/panels.tsx';
import { ConcentrationTile } from '../../indicators/ConcentrationTile.tsx';
import { TurnoverPanel } from '../../indicators/TurnoverPanel.tsx';
import { GroupTable } from '../tables/GroupTable.tsx';
import { useAmountChoice } from '../../panels/options.tsx';
import { useScope } from '../../panels/context.ts';
import { Headline, Tile } from '../../panels/Headline.tsx';
import { metricOf } from '../../panels/metrics.ts';

export type RankedField =
  | 'partner'
  | 'reporter'
  | 'importer'
  | 'exporter'
  | 'manufacturer'
  | 'port'
  | 'foreignPort'
  | 'originPlace'
  | 'transport'
  | 'hs4'
  | 'hs'
  | 'product';

const LEADERS = 3;

export function rankingQuery(field: Dimension): QueryInput {
  const measures: Measure[] = field.startsWith('hs') ? ['label'] : isOneOf(COMPANY_FIELDS, field) ? [] : ['companies'];
  return { by: [field], measures, compare: 'previousYear' };
}

/** How many named groups there are, and how much the largest hold. */
function CountTile({ field }: { field: RankedField }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const { amount } = useAmountChoice();
  const { stated, total } = useScope().selection;
  const { answer } = useRanking(field);
  const label = t(`views.plural.${field}`);
  if (!answer) return <Tile label={label} figure={null} />;
  const { rows, others, groupCount, restCount = 0, total: whole } = answer.result;
  const unnamed = rows.find(({ keys }) => keys[0] === null);
  const hasUnnamed = unnamed !== undefined || (others !== null && (stated[field] ?? 0) < total.records);
  const named = rows.filter((row) => row !== unnamed && !(restCount > 0 && isRest(row.keys[0])));
  const share = named.slice(0, LEADERS).reduce((sum, { figures }) => sum + (shareOf(figures, whole, amount) ?? 0), 0);
  const metric = metricOf(amount, answer, locale).label.toLowerCase();
  return (
    <Tile
      label={label}
      figure={<span data-testid="figure-groups">{formatNumber(groupCount - restCount - (hasUnnamed ? 1 : 0))}</span>}
      detail={
        named.length > LEADERS && t('views.leadersHold', { leaders: LEADERS, share: formatPercent(share), metric })
      }
      footer={unnamed && t('views.unnamedShare', { share: formatPercent(shareOf(unnamed.figures, whole, amount)) })}
    />
  );
}

/** One field's groups: ranked, over time, on a map where there is one, and as a table. */
export function Ranking({ field, map }: { field: RankedField; map?: ReactNode }) {
  const { t } = useTranslation();
  const { control } = useAmountChoice();
  const title = t(`views.plural.${field}`);
  return (
    <>
      <Headline more={<ConcentrationTile by={field} />}>
        <CountTile field={field} />
      </Headline>
      <div className={map ? 'charts wide-first' : 'charts wide-last'}>
        {map}
        <RankingChart field={field} title={t('views.largest')} controls={control} />
        {!map && <OverTimeChart field={field} />}
      </div>
      <GroupTable title={title} query={rankingQuery(field)} />
      {map && <OverTimeChart field={field} />}
      {(field === 'partner' || isOneOf(COMPANY_FIELDS, field)) && <TurnoverPanel by={field} parties={title} />}
    </>
  );
}
