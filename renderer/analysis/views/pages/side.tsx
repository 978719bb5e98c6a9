import { useTranslation } from 'react-i18next';
import { useCall } from '../../../client/api/index.ts';
import { useChoice, useFilter } from '../../../client/filter/index.ts';
import { Switcher } from '../../../ui/Switcher.tsx';
import type { RankedField } from './rankings.tsx';

/** A choice between two fields. It opens on the first, unless the data names the second far more often. */
export function useSide<Field extends RankedField>(sides: readonly [Field, Field]) {
  const { t } = useTranslation();
  const stated = useCall('selection', { filter: useFilter() }, { quiet: true }).data?.stated;
  const [first, second] = sides;
  const named = (stated?.[second] ?? 0) > 2 * (stated?.[first] ?? 0) ? second : first;
  const [side, choose] = useChoice('side', sides, named);
  const labelOf = (option: RankedField): string => t(`views.plural.${option}`);
  return {
    side,
    /** What the view lacks when it cannot be drawn: the chosen side, or both. */
    needs: sides.some((option) => stated?.[option]) ? [side] : sides,
    control: <Switcher label={t('views.side')} options={sides} labelOf={labelOf} value={side} onChange={choose} />,
  };
}
