import type { Translated } from '../../core/messages.ts';

export const nameMessages = {
  nameMissing: { en: 'Give the name to count them under.', zh: '请填写要计入的名称。' },
  nothingToMerge: {
    en: 'There is nothing to merge. Choose names that do not count as one yet.',
    zh: '没有可合并的内容。请选择尚未合并的名称。',
  },
  nameSaysNothing: {
    en: '"{{name}}" counts as not stated, so it cannot be merged.',
    zh: '“{{name}}”被视为未注明，无法合并。',
  },
  nameNotInData: { en: 'No record has the name "{{name}}".', zh: '没有任何记录包含名称“{{name}}”。' },
  countryIsKnown: {
    en: '"{{name}}" is a known country or the world. Only unknown names can be merged into another.',
    zh: '“{{name}}”是已知的国家或全球合计。只有无法识别的名称才能并入其他名称。',
  },
  worldIsNoCountry: {
    en: 'A name cannot be merged into the world, which is the total of all countries, or into the rest of a total.',
    zh: '“全球”是所有国家的合计，“其他地区”是合计的余额，不能将名称并入其中。',
  },
  onlyCompaniesHaveParents: { en: 'Only a company can have a parent.', zh: '只有企业才能设置母公司。' },
  parentIsSubsidiary: {
    en: '"{{parent}}" already stands under "{{name}}", so it cannot be its parent. Undo that first.',
    zh: '“{{parent}}”已归在“{{name}}”之下，不能再作为其母公司。请先撤销该关系。',
  },
  mergeGone: { en: 'There is no such merge. It may have been undone already.', zh: '此合并不存在，可能已被撤销。' },
} satisfies Record<string, Translated>;
