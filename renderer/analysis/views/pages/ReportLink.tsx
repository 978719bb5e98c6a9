import { useTranslation } from 'react-i18next';
import { useViewAddress } from '../../../client/filter/index.ts';
import { LinkButton } from '../../../ui/LinkButton.tsx';

export function ReportLink() {
  const { t } = useTranslation();
  return <LinkButton to={useViewAddress()('report')} icon="manual" text={t('report.link')} />;
}
