import { LEGAL_PAGES } from '../../../contract/content/pages/index.ts';
import { page, type Area } from './page.ts';

const news = () => import('../../content/news/index.ts');
const packs = () => import('../../content/packs/index.ts');
const pages = () => import('../../content/pages/index.ts');
const newsroom = async () => (await news()).loadNewsroom();

export const contentArea = (): Area => ({
  myDatabase: [page('my-news', news, 'MyNewsPage')],
  sidebar: [page('admin/news', newsroom, 'ArticlesPage'), page('admin/news/write/:newsId?', newsroom, 'EditorPage')],
  column: [
    page('news', news, 'NewsPage'),
    page('news/search-for-news', news, 'NewsPage'),
    page('news/news-detail/:newsId?', news, 'ArticlePage'),
    page('company-news', news, 'CompanyNewsPage'),
    page('company-news/company-news-details/:newsId?', news, 'ArticlePage'),
    page('data-collect', packs, 'PacksPage'),
    page('data-collect/details/:id?', packs, 'PackPage'),
    page('frequently-asked-question', pages, 'FaqPage'),
    ...LEGAL_PAGES.map((slug) => page(slug, pages, 'LegalPage')),
  ],
});
