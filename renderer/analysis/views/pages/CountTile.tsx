import { isFieldRef, type Grouping } from '../../../../contract/trade/field-refs.ts';
import { isRest } from '../../../../contract/trade/fields.ts';
import { shareOf } from '../../../../contract/trade/figures.ts';
import { amountOption, metricOf } from '../../../../presentation/panels/index.ts';
import { rankedBy } from '../../../../presentation/views/charts.ts';
import { pluralOf } from '../../../../presentation/views/plurals.ts';
import { withValues } from '../../../client/filter/index.ts';
import { formatNumber, formatPercent } from '../../../client/format.ts';
import { Tile, useQuery, useScope } from '../../panels/index.ts';

const LEADERS = 3;

/** How many named groups there are, and how much the largest hold. */
export function CountTile({ field }: { field: Grouping }) {
  const scope = useScope();
  const { t, locale, filter } = scope;
  const { stated, total } = scope.selection;
  const amount = amountOption.read(scope);
  const { answer } = useQuery(rankedBy(field, amount));
  // The selection tells how many records state a built-in field. Of any other, a ranking that is cut must ask.
  const mustAsk = isFieldRef(field) && Boolean(answer?.result.others);
  const stating = withValues(filter, field, [...(filter.exclude?.[field] ?? []), null], 'exclude');
  const asked = useQuery(mustAsk ? { filter: stating } : null).answer?.result.total.records;
  const statedIn = isFieldRef(field) ? asked : stated[field];
  const label = pluralOf(field, scope);
  if (!answer || (mustAsk && asked === undefined)) return <Tile label={label} figure={null} />;
  const { rows, others, groupCount, restCount = 0, total: whole } = answer.result;
  const unnamed = rows.find(({ keys }) => keys[0] === null);
  const hasUnnamed = unnamed !== undefined || (others !== null && (statedIn ?? 0) < total.records);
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
