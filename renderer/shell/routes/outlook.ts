import { page, type Area } from './page.ts';

const forecasts = () => import('../../content/forecasts/index.ts');
const webinars = () => import('../../content/webinars/index.ts');

export const outlookArea = (): Area => ({
  myDatabase: [page('my-webinar', webinars, 'MyWebinarsPage'), page('my-webinar/details', webinars, 'WebinarPage')],
  sidebar: [page('prediction', forecasts, 'HeldForecastsPage')],
  column: [
    page('webinar', webinars, 'WebinarsPage'),
    page('webinar/webinar-detail/:webinarId?', webinars, 'WebinarPage'),
    page('price-prediction', forecasts, 'CataloguePage'),
  ],
});
