import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { FIELD_LABELS } from '../../../contract/trade/labels.ts';
import type { Group } from '../../../contract/trade/query.ts';
import { formatMoney, formatNumber } from '../../client/format.ts';
import { useLocale } from '../../client/i18n.ts';

export function ValueCell({ valueUsd }: { valueUsd: number | null }) {
  return (
    <td className="number" title={formatMoney(valueUsd)}>
      {formatNumber(valueUsd)}
    </td>
  );
}

interface GroupTableProps {
  title: string;
  groups: Group[];
  show: (keys: Group['keys']) => ReactNode;
}

/** Groups of records with their size, under a title that heads their keys. */
export function GroupTable({ title, groups, show }: GroupTableProps) {
  const { t } = useTranslation();
  const locale = useLocale();
  if (groups.length === 0) return null;
  return (
    <table className="plain-table field-rows" aria-label={title}>
      <thead>
        <tr>
          <th>{title}</th>
          <th className="number">{t('fields.preview.records')}</th>
          <th className="number">{FIELD_LABELS.valueUsd[locale]}</th>
        </tr>
      </thead>
      <tbody>
        {groups.map(({ keys, figures }) => (
          <tr key={JSON.stringify(keys)}>
            <td>{show(keys)}</td>
            <td className="number">{formatNumber(figures.records)}</td>
            <ValueCell valueUsd={figures.valueUsd} />
          </tr>
        ))}
      </tbody>
    </table>
  );
}
