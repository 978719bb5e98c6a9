import { LEGAL_PAGES } from '../../../contract/content/pages/index.ts';
import { page, type Area } from './page.ts';

const news = () => import('../../content/news/index.ts');
const packs = () => import('../../content/packs/index.ts');
const pages = () => import('../../content/pages/index.ts');
const leads = () => import('../../content/leads/index.ts');
const forecasts = () => import('../../content/forecasts/index.ts');
const webinars = () => import('../../content/webinars/index.ts');
const service = () => import('../../content/service/index.ts');
const newsroom = async () => (await news()).loadNewsroom();

export const contentArea = (): Area => ({
  myDatabase: [
    page('my-news', news, 'MyNewsPage'),
    page('opportunities', leads, 'OpportunitiesPage'),
    page('my-webinar', webinars, 'MyWebinarsPage'),
    page('my-webinar/details', webinars, 'WebinarPage'),
  ],
  sidebar: [
    page('admin/news', newsroom, 'ArticlesPage'),
    page('admin/news/write/:newsId?', newsroom, 'EditorPage'),
    page('schedule/my-schedule', leads, 'MySchedulePage'),
    page('prediction', forecasts, 'HeldForecastsPage'),
    page('feedback', service, 'FeedbackPage'),
  ],
  card: [page('contact-us', service, 'ContactPage')],
  column: [
    page('home', () => import('../../content/home/index.ts'), 'HomePage'),
    page('search-center', () => import('../../content/search/index.ts'), 'SearchCentrePage'),
    page('news', news, 'NewsPage'),
    page('news/search-for-news', news, 'NewsPage'),
    page('news/news-detail/:newsId?', news, 'ArticlePage'),
    page('company-news', news, 'CompanyNewsPage'),
    page('company-news/company-news-details/:newsId?', news, 'ArticlePage'),
    page('data-collect', packs, 'PacksPage'),
    page('data-collect/details/:id?', packs, 'PackPage'),
    page('webinar', webinars, 'WebinarsPage'),
    page('webinar/webinar-detail/:webinarId?', webinars, 'WebinarPage'),
    page('price-prediction', forecasts, 'CataloguePage'),
    page('schedule', leads, 'SchedulePage'),
    page('activity-registration/success', leads, 'ActivitySuccessPage'),
    page('activity-registration/:aid?', leads, 'ActivitiesPage'),
    page('collect', leads, 'DataRequestPage'),
    page('collect/submit', leads, 'DataRequestSentPage'),
    page('trial', leads, 'TrialPage'),
    page('frequently-asked-question', pages, 'FaqPage'),
    ...LEGAL_PAGES.map((slug) => page(slug, pages, 'LegalPage')),
  ],
});
