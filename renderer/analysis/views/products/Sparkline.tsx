import { timeSteps } from '../../../../contract/analysis/indicators/time-steps.ts';
import type { HeldProduct } from '../../../../contract/analysis/views/index.ts';
import { useScope } from '../../panels/index.ts';

const HEIGHT = 100;
const LEAST_STEPS = 12;

/** A product's trend as small bars, on the same time axis as every other card. */
export function Sparkline({ trend, label }: { trend: HeldProduct['trend']; label: string }) {
  const { selection } = useScope();
  const amounts = new Map(trend.map(({ period, amount }) => [period, Math.max(amount ?? 0, 0)]));
  const steps = timeSteps(selection, 'month', [...amounts.keys()]);
  const largest = Math.max(...amounts.values()) || 1;
  const bars = steps.map(
    ({ key }, index) => `M${index + 0.1} ${HEIGHT}h.8v${(-(amounts.get(key) ?? 0) / largest) * HEIGHT}h-.8z`,
  );
  const viewBox = `0 0 ${Math.max(steps.length, LEAST_STEPS)} ${HEIGHT}`;
  return (
    <svg className="sparkline" role="img" aria-label={label} viewBox={viewBox} preserveAspectRatio="none">
      <path d={bars.join('')} />
    </svg>
  );
}
