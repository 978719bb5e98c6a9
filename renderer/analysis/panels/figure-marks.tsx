import { Icon } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import type { Growth } from '../../../contract/trade/figures.ts';
import { formatGrowth, MISSING } from '../../client/format.ts';

export function GrowthMark({ growth }: { growth: Growth }) {
  const { t } = useTranslation();
  const text = formatGrowth(growth, t('views.new'));
  // By the text, so that a change which rounds to 0.0% has no colour.
  const direction = growth === 'new' || text.startsWith('+') ? 'up' : text.startsWith('-') ? 'down' : undefined;
  return (
    <span className="growth" data-direction={direction}>
      {text}
    </span>
  );
}

/** Beside a figure that covers too little of the value to be relied on. */
export function LowCoverageMark() {
  const { t } = useTranslation();
  const warning = t('views.lowCoverage');
  return <Icon className="low-coverage" icon="warning-sign" size={11} title={warning} htmlTitle={warning} />;
}

/** In place of a figure that would add unlike currencies or units. */
export function MixedMark() {
  const { t } = useTranslation();
  const reason = t('views.figures.mixed');
  return (
    <span title={reason}>
      <Icon className="low-coverage" icon="info-sign" size={11} title={reason} />
      {MISSING}
    </span>
  );
}
