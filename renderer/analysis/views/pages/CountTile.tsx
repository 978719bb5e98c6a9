import { isRest } from '../../../../contract/trade/fields.ts';
import { shareOf } from '../../../../contract/trade/figures.ts';
import { formatNumber, formatPercent } from '../../../client/format.ts';
import { amountOption, metricOf, Tile, useQuery, useScope } from '../../panels/index.ts';
import { rankedBy } from '../charts/panels.tsx';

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

/** How many named groups there are, and how much the largest hold. */
export function CountTile({ field }: { field: RankedField }) {
  const scope = useScope();
  const { t, locale } = scope;
  const { stated, total } = scope.selection;
  const amount = amountOption.read(scope);
  const { answer } = useQuery(rankedBy(field, amount));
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
