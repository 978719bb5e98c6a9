import { useTranslation } from 'react-i18next';
import { IMPORT_PERMISSION } from '../../../contract/data/imports/index.ts';
import { GET_DATA_PATH, useFilter, withFilter } from '../../client/filter/index.ts';
import { usePermission } from '../../client/session.ts';
import { LinkButton } from '../../ui/LinkButton.tsx';

/** Opens "Get data", filled in from the filter. */
export function GetDataButton({ isFirst = false, isWorldwide = false }: { isFirst?: boolean; isWorldwide?: boolean }) {
  const { t } = useTranslation();
  const to = GET_DATA_PATH + withFilter(isWorldwide ? '?countries=all' : '', useFilter());
  if (!usePermission(IMPORT_PERMISSION)) return null;
  const text = t(isWorldwide ? 'getData.forEveryCountry' : 'getData.title');
  return <LinkButton to={to} intent={isFirst ? 'primary' : 'none'} icon="cloud-download" text={text} />;
}
