import { VIEW_PATHS } from '../../client/filter/index.ts';
import { page, type Area } from './page.ts';

const goods = () => import('../../analysis/goods/index.ts');

export const explorationArea = (): Area => ({
  views: [
    page(VIEW_PATHS.pivot, () => import('../../analysis/pivot/index.ts'), 'PivotPage'),
    page(VIEW_PATHS.goods, goods, 'HsCodesPage'),
    page(VIEW_PATHS.keywords, goods, 'KeywordsPage'),
  ],
  myDatabase: [page('names', () => import('../../data/names/index.ts'), 'NamesPage')],
});
