import type { HsLevel } from '../../contract/analysis/goods/index.ts';
import type { FieldRef } from '../../contract/trade/field-refs.ts';
import type { QueryInput } from '../../contract/trade/query.ts';
import { groupsTable } from '../drawings/groups-table.ts';
import { codeOf, levelBelow } from '../filter/drill.ts';
import {
  definePanel,
  measuresOption,
  panelRow,
  type Answer,
  type Option,
  type Output,
  type Setting,
  type ViewDeclaration,
} from '../panels/index.ts';
import { overTimePanel } from './charts.ts';

const levelOption: Option<HsLevel> = { read: ({ filter }) => levelBelow(codeOf(filter)) };

export type Codes = Answer & { breaks: Output<'hsCodes'>['breaks'] };

interface Choices {
  level: HsLevel;
  measures: FieldRef[];
}

function codesQuery({ filter, priceBasis, currency, level, measures }: Setting<Choices>): QueryInput {
  return { filter, priceBasis, currency, by: [level], measures: ['label', ...measures], compare: 'previousYear' };
}

const codesPanel = definePanel<Choices, Codes>({
  id: 'table',
  title: ({ t }) => t('goods.hs.table'),
  options: { level: levelOption, measures: measuresOption },
  controls: [measuresOption],
  async ask(asking) {
    const { filter, priceBasis, currency, level, measures, read } = asking;
    const result = await read('hsCodes', { filter, priceBasis, currency, level, measures });
    return { query: codesQuery(asking), result, breaks: result.breaks };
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
