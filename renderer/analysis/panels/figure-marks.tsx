import { Icon } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import type { Growth } from '../../../contract/trade/figures.ts';
import { formatGrowth, MISSING } from '../../client/format.ts';

/** It is coloured by its text, so that a change which rounds to 0.0% has no colour. */
export function SignedMark({ text, isNew }: { text: string; isNew: boolean }) {
  const direction = isNew || text.startsWith('+') ? 'up' : text.startsWith('-') ? 'down' : undefined;
  return (
    <span className="growth" data-direction={direction}>
      {text}
    </span>
  );
}

export function GrowthMark({ growth }: { growth: Growth }) {
  const { t } = useTranslation();
  return <SignedMark text={formatGrowth(growth, t('views.new'))} isNew={growth === 'new'} />;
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
