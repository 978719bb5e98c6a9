import type { QueryInput } from '../../contract/trade/query.ts';
import { askQuery, definePanel } from '../panels/index.ts';

export const HEADLINE_QUERY: QueryInput = { compare: 'previousYear', measures: ['partners', 'companies'] };

/** The selection's totals, each with its change on the year before. */
export const headlinePanel = definePanel({
  id: 'headline',
  title: ({ t }) => t('views.headline'),
  ask: (asking) => askQuery(asking, HEADLINE_QUERY),
  look: 'headline',
});
