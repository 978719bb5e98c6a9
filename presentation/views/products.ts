import { choiceOption, type ViewDeclaration } from '../panels/index.ts';
import { headlinePanel } from './headline.ts';
import { rankingParts } from './rankings.ts';

const layoutOption = choiceOption({
  param: 'layout',
  label: ({ t }) => t('views.layout'),
  offered: () => ['cards', 'ranking'] as const,
  usual: () => 'cards',
  labelOf: (layout, { t }) => t(`views.layouts.${layout}`),
});

export const productsView: ViewDeclaration = {
  title: ({ t }) => t('views.titles.products'),
  choices: [layoutOption],
  parts: [
    { applies: (scope) => layoutOption.read(scope) === 'cards', parts: [headlinePanel, 'cards'] },
    {
      applies: (scope) => layoutOption.read(scope) === 'ranking',
      parts: rankingParts({ read: ({ selection }) => (selection.stated.hs ? 'hs4' : 'product') }),
    },
  ],
};
