import type { HsLevel } from '../../contract/analysis/goods/index.ts';
import type { FieldRef } from '../../contract/trade/field-refs.ts';
import type { QueryInput } from '../../contract/trade/query.ts';
import { groupsTable, type GroupsAnswer } from '../drawings/groups-table.ts';
import { codeOf, levelBelow } from '../filter/drill.ts';
import {
  comparingOf,
  definePanel,
  measuresOption,
  panelRow,
  versusOption,
  type ComparedForm,
  type Option,
  type Output,
  type Setting,
  type ViewDeclaration,
} from '../panels/index.ts';
import { overTimePanel } from './charts.ts';

const levelOption: Option<HsLevel> = { read: ({ filter }) => levelBelow(codeOf(filter)) };

export type Codes = GroupsAnswer & { breaks: Output<'hsCodes'>['breaks'] };

interface Choices {
  level: HsLevel;
  measures: FieldRef[];
  versus: ComparedForm[];
}

function codesQuery(setting: Setting<Choices>): QueryInput {
  const { filter, priceBasis, currency, level, measures, versus } = setting;
  return {
    filter,
    priceBasis,
    currency,
    by: [level],
    measures: ['label', ...measures],
    ...comparingOf(versus, setting),
  };
}

const codesPanel = definePanel<Choices, Codes>({
  id: 'table',
  title: ({ t }) => t('goods.hs.table'),
  options: { level: levelOption, measures: measuresOption, versus: versusOption },
  controls: [versusOption, measuresOption],
  async ask(asking) {
    const { filter, priceBasis, currency, level, measures, versus, read } = asking;
    const query = codesQuery(asking);
    const { compare, ranked, yearsBack } = query;
    const result = await read('hsCodes', { filter, priceBasis, currency, level, measures, compare, ranked, yearsBack });
    return { query, result, versus, breaks: result.breaks };
  },
  exported: (_, format, setting) => ({ kind: 'table', format, language: setting.locale, query: codesQuery(setting) }),
  about: ({ level }) => ({ by: [level] }),
  table: (codes, scope) => groupsTable(codes, scope),
  look: 'hsCodes',
});

const ownProductsPanel = definePanel({
  id: 'ownProducts',
  title: ({ t }) => t('filter.ownProducts.title'),
  look: 'ownProducts',
});

export const hsCodesView: ViewDeclaration = {
  title: ({ t }) => t('goods.hs.title'),
  needs: () => ['hs'],
  parts: [codesPanel, panelRow([overTimePanel(levelOption), ownProductsPanel], 'wide-first')],
};
