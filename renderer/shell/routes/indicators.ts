import { VIEW_PATHS } from '../../client/filter/index.ts';
import { page, type Area } from './page.ts';

const sourcing = () => import('../../analysis/sourcing/index.ts');

export const indicatorsArea = (): Area => ({
  views: [
    page(VIEW_PATHS.balance, () => import('../../analysis/views/index.ts'), 'BalancePage'),
    page(VIEW_PATHS.sourcing, sourcing, 'FindCompaniesPage'),
    page(VIEW_PATHS.report, () => import('../../analysis/report/index.ts'), 'ReportPage'),
  ],
  myDatabase: [page('shortlists', sourcing, 'ShortlistsPage')],
});
