import { useTranslation } from 'react-i18next';
import { concentrationBand } from '../../../contract/analysis/indicators/present.ts';
import type { Grouping } from '../../../contract/trade/field-refs.ts';
import { failureText } from '../../client/failure.ts';
import { formatNumber, formatPercent } from '../../client/format.ts';
import { useLocale } from '../../client/i18n.ts';
import { Tile, useScope } from '../panels/index.ts';
import { useIndicator } from './asking.ts';
import { IndicatorActions } from './IndicatorActions.tsx';

export function ConcentrationTile({ by, label }: { by: Grouping; label?: string }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const { caption } = useScope();
  const concentration = useIndicator('concentration', { by, limit: 1 });
  const { answer, failure } = concentration;
  const { hhi = null, unnamedShare = null } = (!failure && answer?.finding) || {};
  return (
    <Tile
      label={label ?? t('indicators.hhi')}
      figure={(answer ?? failure) && <span data-testid="figure-hhi">{formatNumber(hhi)}</span>}
      detail={failure ? failureText(failure, locale) : hhi !== null && t(`indicators.bands.${concentrationBand(hhi)}`)}
      footer={unnamedShare !== null && t('views.unnamedShare', { share: formatPercent(unnamedShare) })}
      actions={<IndicatorActions indicator={concentration} subject={caption} />}
    />
  );
}
