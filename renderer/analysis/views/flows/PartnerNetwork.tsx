import { useTranslation } from 'react-i18next';
import { withValues } from '../../../client/filter/index.ts';
import { ChartPanel } from '../../panels/ChartPanel.tsx';
import { useRanking } from '../charts/panels.tsx';
import { useAmountChoice } from '../../panels/options.tsx';
import { useQuery } from '../../panels/context.ts';
import './flows.css';
import { drawNetwork, partnersIn } from './network.ts';

const TIES = 500;

/** For a view that is narrowed to one company in this role. */
export function PartnerNetwork({ company, role }: { company: string; role: 'importer' | 'exporter' | 'manufacturer' }) {
  const { t } = useTranslation();
  const { amount } = useAmountChoice();
  const side = role === 'importer' ? 'exporter' : 'importer';
  const ranking = useRanking(side);
  const { filter = {}, currency } = ranking.answer?.query ?? {};
  const partners = ranking.answer && partnersIn(ranking.answer).map(({ keys }) => keys[0] ?? null);
  const withoutCompany = withValues(
    withValues(filter, role, []),
    role,
    [...(filter.exclude?.[role] ?? []), company, null],
    'exclude',
  );
  const others = useQuery(
    partners
      ? {
          currency,
          filter: withValues(withoutCompany, side, partners),
          by: [side, role],
          sort: { by: amount, direction: 'desc' },
          top: TIES,
        }
      : null,
  );
  return (
    <ChartPanel
      title={t('flows.network')}
      className="flows-panel"
      sources={[ranking, others]}
      draw={([first, second], pen) => drawNetwork(company, first, second, amount, pen)}
    />
  );
}
