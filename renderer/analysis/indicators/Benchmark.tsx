import { useTranslation } from 'react-i18next';
import type { Role } from '../../../contract/analysis/indicators/index.ts';
import type { Filter } from '../../../contract/trade/query.ts';
import { withValues } from '../../client/filter/index.ts';
import { ChartPanel } from '../panels/ChartPanel.tsx';
import { useScope } from '../panels/context.ts';
import { canHavePrice } from '../panels/metrics.ts';
import { useLikeChoice } from './options.tsx';
import { drawBenchmark, drawn } from './drawings.ts';
import { IndicatorPanel } from './IndicatorPanel.tsx';
import { useIndicator } from './use-indicator.ts';

/** The selection without the conditions that pick this company, which would leave nobody to compare it with. */
function marketAround(filter: Filter, company: string, role: Role): Filter {
  const picking = ([role, 'company', 'trader', 'counterparty'] as const).filter((field) =>
    filter.include?.[field]?.includes(company),
  );
  return picking.reduce((wider, field) => withValues(wider, field, []), filter);
}

export function Benchmark({ company, role }: { company: string; role: Role }) {
  const { t } = useTranslation();
  const scope = useScope();
  const { like, control } = useLikeChoice();
  const filter = marketAround(scope.filter, company, role);
  const benchmark = useIndicator(
    'benchmark',
    canHavePrice(scope) ? { filter, company, as: role, like, limit: 100 } : null,
  );
  if (!canHavePrice(scope)) return null;
  const isCompared = !benchmark.failure && !benchmark.answer?.finding.unavailable;
  return (
    <div className="charts benchmark">
      <IndicatorPanel indicator={benchmark} controls={control} className={isCompared ? 'beside-chart' : ''} />
      {isCompared && (
        <ChartPanel title={t('indicators.benchmarkByMonth')} sources={[benchmark]} draw={drawn(drawBenchmark)} />
      )}
    </div>
  );
}
