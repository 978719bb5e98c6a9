import { Button } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { withoutFields } from '../../../contract/analysis/indicators/reach.ts';
import { countryName } from '../../../contract/trade/labels.ts';
import { useCall } from '../../client/api/index.ts';
import { useFilter, useFilterEdit, withValues } from '../../client/filter/index.ts';
import { formatNumber } from '../../client/format.ts';
import { useLocale } from '../../client/i18n.ts';

/** Where a country reports nothing of a selection, offers what others report of their trade with it. */
export function EitherSide({ end }: { end: 'origin' | 'destination' }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const [filter, editFilter] = [useFilter(), useFilterEdit()];
  const [country, ...more] = filter.include?.reporter ?? [];
  const flows = filter.include?.flow ?? [];
  const fits =
    country && more.length === 0 && (flows.length === 0 || flows.includes(end === 'origin' ? 'export' : 'import'));
  const wider = fits ? withValues(withoutFields(filter, ['reporter', 'flow', 'dataset']), end, [country]) : undefined;
  const records = useCall('query', wider ? { filter: wider } : null, { quiet: true }).data?.total.records;
  if (!wider || !country || !records) return null;
  const text = t(`views.noMatch.${end}`, { country: countryName(country, locale), records: formatNumber(records) });
  return <Button icon="globe" intent="primary" text={text} onClick={() => editFilter(() => wider)} />;
}
