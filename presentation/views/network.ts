import { otherSide, type Role } from '../../contract/analysis/indicators/index.ts';
import { groupsTable } from '../drawings/groups-table.ts';
import { drawNetwork, partnersIn } from '../drawings/network.ts';
import { withValues } from '../filter/edit.ts';
import { amountOption, askQuery, definePanel, type Option, type PanelDeclaration } from '../panels/index.ts';
import { askRanking } from './charts.ts';

const TIES = 500;

/** For a view that is narrowed to one company. */
export const networkPanel = (company: Option<{ name: string; role: Role }>): PanelDeclaration =>
  definePanel({
    id: 'network',
    title: ({ t }) => t('flows.network'),
    options: { company, amount: amountOption },
    async ask(asking) {
      const { filter, amount } = asking;
      const { name, role } = asking.company;
      const side = otherSide(role);
      const ranking = await askRanking(asking, side);
      const partners = partnersIn(ranking).map(({ keys }) => keys[0] ?? null);
      const leftOut = [...(filter.exclude?.[role] ?? []), name, null];
      const others = await askQuery(asking, {
        filter: withValues(withValues(withValues(filter, role, []), role, leftOut, 'exclude'), side, partners),
        by: [side, role],
        sort: { by: amount, direction: 'desc' },
        top: TIES,
      });
      return { ranking, others };
    },
    table: ({ ranking }, scope) => groupsTable(ranking, scope),
    chart: ({ ranking, others }, pen) => drawNetwork(pen.company.name, ranking, others, pen.amount, pen),
    className: 'flows-panel',
    isWide: true,
  });
