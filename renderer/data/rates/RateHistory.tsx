import { Button } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { formatRate, type RateLoad } from '../../../contract/data/rates/index.ts';
import { useAction } from '../../client/api/index.ts';
import { formatDateTime, formatNumber } from '../../client/format.ts';
import { Panel } from '../../ui/Page.tsx';

const COUNTS = ['added', 'replaced', 'deleted'] as const;
const NAMED_CURRENCIES = 4;

/** One currency's example, or else the currencies. */
function whatChanged({ changes }: RateLoad): string {
  const [only, ...others] = changes;
  if (only && others.length === 0) {
    const { month, before, after } = only.largest;
    return `${only.currency} ${month}: ${formatRate(before)} → ${formatRate(after)}`;
  }
  const codes = changes.map(({ currency }) => currency);
  return [...codes.slice(0, NAMED_CURRENCIES), ...(codes.length > NAMED_CURRENCIES ? ['…'] : [])].join(', ');
}

export function RateHistory({ loads }: { loads: RateLoad[] }) {
  const { t } = useTranslation();
  const undo = useAction('undoRates');
  return (
    <Panel title={t('rates.history')} hint={t('rates.historyHint')}>
      <div className="plain-table-scroll">
        <table className="plain-table">
          <thead>
            <tr>
              <th>{t('rates.when')}</th>
              <th>{t('rates.source')}</th>
              <th>{t('rates.stored')}</th>
              {COUNTS.map((count) => (
                <th key={count} className="number">
                  {t(`rates.${count}`)}
                </th>
              ))}
              <td />
            </tr>
          </thead>
          <tbody>
            {loads.map((load) => (
              <tr key={load.id} className={load.undoneAt === null ? undefined : 'muted'}>
                <td>{formatDateTime(load.createdAt)}</td>
                <td>{load.file ?? t('rates.byHand')}</td>
                <td>{whatChanged(load)}</td>
                {COUNTS.map((count) => (
                  <td key={count} className="number">
                    {formatNumber(load.changes.reduce((sum, change) => sum + change[count], 0))}
                  </td>
                ))}
                <td className="row-actions">
                  <Button
                    variant="minimal"
                    size="small"
                    icon="undo"
                    text={t(load.undoneAt === null ? 'rates.undo' : 'rates.undone')}
                    disabled={load.undoneAt !== null || undo.isRunning}
                    onClick={() => void undo.run({ id: load.id })}
                  />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Panel>
  );
}
