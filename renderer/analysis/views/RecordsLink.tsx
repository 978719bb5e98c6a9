import { useTranslation } from 'react-i18next';
import type { Filter } from '../../../contract/trade/query.ts';
import { useViewAddress } from '../../client/filter/index.ts';
import { LinkButton } from '../../ui/LinkButton.tsx';

export function RecordsLink({ filter }: { filter: Filter }) {
  const { t } = useTranslation();
  return <LinkButton to={useViewAddress()('records', { filter })} icon="th" text={t('views.showRecords')} />;
}
