import type { TFunction } from 'i18next';
import type { Group, QueryResult } from '../../contract/trade/query.ts';
import { formatPercent } from '../words/format.ts';

/** Who reported a value that is counted by origin and destination. */
export function reportedBy(
  { figures: { valueUsd }, sides }: Pick<Group, 'figures' | 'sides'>,
  t: TFunction,
): string | undefined {
  if (!sides || !valueUsd) return undefined;
  const [filledIn, shipments] = [(sides.filledIn ?? 0) / valueUsd, (sides.shipments ?? 0) / valueUsd];
  if (filledIn + shipments === 0) return t('views.sides.importer');
  if (filledIn > 1 - 1e-9) return t('views.sides.filledIn');
  if (shipments > 1 - 1e-9) return t('views.sides.shipments');
  return t('views.sides.mixed', { share: formatPercent(filledIn + shipments, 0) });
}

/** Whether any of the value is not the importers' own, or exporters report it too. */
export const hasSides = ({ totalSides }: QueryResult): boolean =>
  Object.values(totalSides ?? {}).some((value) => value !== null);
