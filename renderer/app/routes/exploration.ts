import { VIEW_PATHS } from '../filter/index.ts';
import { page, type Area } from './page.ts';

const goods = () => import('../../features/goods/index.ts');

export const explorationArea = (): Area => ({
  views: [
    page(VIEW_PATHS.pivot, () => import('../../features/pivot/index.ts'), 'PivotPage'),
    page(VIEW_PATHS.goods, goods, 'HsCodesPage'),
    page(VIEW_PATHS.keywords, goods, 'KeywordsPage'),
  ],
  myDatabase: [page('names', () => import('../../features/names/index.ts'), 'NamesPage')],
});
