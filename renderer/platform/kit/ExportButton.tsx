import { Button } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { AppError } from '../../../contract/catalogue.ts';
import { MAX_EXPORTED_ROWS, type Resource } from '../../../contract/platform/kit/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { useUserInfo } from '../../client/session.ts';
import { host } from '../../client/host/index.ts';
import { toastFailure } from '../../client/toast.ts';
import { addressOf, useMay } from './resource-calls.ts';

export function ExportButton({ resource, filter, total }: { resource: Resource; filter: object; total: number }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const mayExport = useMay(resource)('export');
  const isBarred = useUserInfo().data?.downloadsBarred;

  // A browser does not tell the page why a download was refused.
  async function save(): Promise<void> {
    if (isBarred) throw new AppError('downloadsBarred');
    if (total > MAX_EXPORTED_ROWS) throw new AppError('tooManyToExport', { limit: MAX_EXPORTED_ROWS });
    await host.saveFile(addressOf(resource, 'export', { ...filter, locale }), `${resource.title[locale]}.xlsx`);
  }
  return (
    mayExport && (
      <Button
        icon="export"
        text={t('kit.export')}
        disabled={total === 0}
        onClick={() => void save().catch(toastFailure)}
      />
    )
  );
}
