import { VIEW_PATHS } from '../filter/index.ts';
import { page, type Area } from './page.ts';

const sourcing = () => import('../../features/sourcing/index.ts');

export const indicatorsArea = (): Area => ({
  views: [
    page(VIEW_PATHS.balance, () => import('../../features/statistics/index.ts'), 'BalancePage'),
    page(VIEW_PATHS.sourcing, sourcing, 'FindCompaniesPage'),
    page(VIEW_PATHS.report, () => import('../../features/report/index.ts'), 'ReportPage'),
  ],
  myDatabase: [page('shortlists', sourcing, 'ShortlistsPage')],
});
