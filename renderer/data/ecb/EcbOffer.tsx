import { Button } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { IMPORT_PERMISSION } from '../../../contract/data/imports/index.ts';
import { RATES_PERMISSION } from '../../../contract/data/rates/index.ts';
import { ECB_CURRENCIES, fetchOutcomeSchema, SOURCE_FACTS } from '../../../contract/data/sources/index.ts';
import { monthSpan } from '../../../contract/trade/periods.ts';
import { submitCall, useCall } from '../../client/api/index.ts';
import { failureText } from '../../client/failure.ts';
import { useLocale } from '../../client/i18n.ts';
import { usePermission } from '../../client/session.ts';
import { toast } from '../../client/toast.ts';
import { useJob } from '../../client/use-job.ts';

/** Fetches the rates that stored records wait for. It shows only where the ECB has the currency, and the user may fetch. */
export function EcbOffer({ currencies }: { currencies: string[] }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const [mayImport, mayEdit] = [usePermission(IMPORT_PERMISSION), usePermission(RATES_PERMISSION)];
  const offered = mayImport && mayEdit ? currencies.filter((currency) => ECB_CURRENCIES.includes(currency)) : [];
  const missing = useCall('rates', offered.length > 0 ? {} : null, { quiet: true }).data?.missing ?? [];
  const { start, isRunning, failure } = useJob((result) => {
    const { rates } = fetchOutcomeSchema.parse(result);
    toast(t('getData.ecb.done', { count: rates }), rates > 0 ? 'success' : 'warning');
  });
  const [from] = missing
    .filter(({ currency }) => offered.includes(currency))
    .map(({ period }) => monthSpan(period).from)
    .filter((month) => month >= SOURCE_FACTS.ecb.since)
    .sort();
  if (!from) return null;
  return (
    <>
      <Button
        size="small"
        variant="outlined"
        icon="cloud-download"
        text={t('getData.ecb.offer')}
        title={t('getData.ecb.hint')}
        loading={isRunning}
        onClick={() => start(() => submitCall('startFetch', { source: 'ecb', from }))}
      />
      {failure && <span role="alert">{failureText(failure, locale)}</span>}
    </>
  );
}
