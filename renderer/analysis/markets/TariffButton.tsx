import { Button } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { codesIn, MAX_TARIFF_COUNTRIES, tariffOutcomeSchema } from '../../../contract/analysis/markets/index.ts';
import { IMPORT_PERMISSION } from '../../../contract/data/imports/index.ts';
import { followJob } from '../../../contract/platform/jobs/follow.ts';
import type { Job } from '../../../contract/platform/jobs/index.ts';
import { countryName } from '../../../contract/trade/labels.ts';
import type { Filter } from '../../../contract/trade/query.ts';
import { callServer, submitCall } from '../../client/api/index.ts';
import { formatPercent } from '../../client/format.ts';
import { translateMessage, useLocale } from '../../client/i18n.ts';
import { usePermission } from '../../client/session.ts';
import { toast, toastFailure } from '../../client/toast.ts';
import { send } from '../../client/api/send.ts';
import { host } from '../../client/host/index.ts';

/** Downloads the tariffs of the listed countries. While it runs, it shows how far it is, and cancels. */
export function TariffButton({ filter, countries }: { filter: Filter; countries: string[] }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const [job, setJob] = useState<Job>();
  if (!usePermission(IMPORT_PERMISSION) || countries.length === 0 || codesIn(filter).length === 0) return null;
  const namesOf = (keys: string[]): string =>
    keys.map((key) => countryName(key, locale)).join(t('common.listSeparator'));

  const download = async (): Promise<void> => {
    const started = await submitCall('fetchTariffs', { filter, countries: countries.slice(0, MAX_TARIFF_COUNTRIES) });
    setJob(started);
    const { found, unpublished, failed } = tariffOutcomeSchema.parse(
      await followJob((call, input) => send(call, input, { client: host.kind }), started.id, { onProgress: setJob }),
    );
    const [first] = failed;
    const parts = [
      t('markets.tariffs.found', { found }),
      unpublished.length > 0 && t('markets.tariffs.unpublished', { countries: namesOf(unpublished) }),
      first && `${namesOf(failed.map(({ country }) => country))}: ${translateMessage(first.reason, locale)}`,
    ];
    toast(parts.filter(Boolean).join(' '), first ? 'warning' : 'success');
  };
  return (
    <Button
      size="small"
      variant="minimal"
      icon={job ? 'cross' : 'cloud-download'}
      text={job ? t('markets.tariffs.running', { share: formatPercent(job.progress, 0) }) : t('markets.tariffs.get')}
      title={t('markets.tariffs.asks')}
      onClick={() =>
        void (job ? callServer('cancelJob', { id: job.id }) : download().finally(() => setJob(undefined))).catch(
          toastFailure,
        )
      }
    />
  );
}
