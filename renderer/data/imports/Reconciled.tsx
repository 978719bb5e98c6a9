import { useTranslation } from 'react-i18next';
import type { Reconciliation } from '../../../contract/data/imports/index.ts';
import { keyLabel } from '../../../contract/trade/labels.ts';
import { translateMessage, useLocale } from '../../client/i18n.ts';
import { formatAmount, formatGrowth, formatNumber } from '../../client/format.ts';

/** Publishers round each row, so their totals miss their rows by about this much. */
const ROUNDING = 0.005;

/** The file's own totals beside ours, and what was set aside. */
export function Reconciled({ reconciliation: { unit, totals, setAside } }: { reconciliation: Reconciliation }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const inUnit = (label: string): string => (unit ? t('imports.reconciled.inUnit', { label, unit }) : label);
  const inWords = ({ partner, goods, flow, periods }: Required<Reconciliation['totals'][number]>['of']): string =>
    [partner && keyLabel('partner', partner, locale), goods, keyLabel('flow', flow, locale), periods]
      .filter(Boolean)
      .join(' · ');
  return (
    <div className="import-reconciled" data-testid="import-reconciliation">
      {totals.length > 0 && (
        <table className="plain-table">
          <thead>
            <tr>
              <th>{t('imports.reconciled.total')}</th>
              <th className="number">{inUnit(t('imports.reconciled.theirs'))}</th>
              <th className="number">{inUnit(t('imports.reconciled.ours'))}</th>
              <th className="number">{t('imports.reconciled.difference')}</th>
            </tr>
          </thead>
          <tbody>
            {totals.map(({ label, of, theirs, ours }, index) => {
              const agrees = Math.abs(ours - theirs) <= Math.abs(theirs) * ROUNDING;
              return (
                <tr key={index}>
                  <td>{of ? inWords(of) : label}</td>
                  <td className="number">{formatAmount(theirs)}</td>
                  <td className="number">{formatAmount(ours)}</td>
                  <td className="number" data-agrees={agrees}>
                    {agrees ? t('imports.reconciled.agrees') : formatGrowth(ours / theirs - 1, '')}
                  </td>
                </tr>
              );
            })}
          </tbody>
        </table>
      )}
      {setAside.length > 0 && (
        <table className="plain-table">
          <thead>
            <tr>
              <th>{t('imports.reconciled.setAside')}</th>
              <th className="number">{t('imports.reconciled.rows')}</th>
              <th className="number">{inUnit(t('imports.reconciled.amount'))}</th>
            </tr>
          </thead>
          <tbody>
            {setAside.map(({ reason, rows, amount }, index) => (
              <tr key={index}>
                <td>{translateMessage(reason, locale)}</td>
                <td className="number">{formatNumber(rows)}</td>
                <td className="number">{formatAmount(amount)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </div>
  );
}
