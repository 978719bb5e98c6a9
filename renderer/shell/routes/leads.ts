import { page, type Area } from './page.ts';

const leads = () => import('../../content/leads/index.ts');

export const leadsArea = (): Area => ({
  myDatabase: [page('opportunities', leads, 'OpportunitiesPage')],
  sidebar: [
    page('schedule/my-schedule', leads, 'MySchedulePage'),
    page('my-collection', () => import('../../accounts/favourites/index.ts'), 'FavouritesPage'),
  ],
  column: [
    page('schedule', leads, 'SchedulePage'),
    page('activity-registration/success', leads, 'ActivitySuccessPage'),
    page('activity-registration/:aid?', leads, 'ActivitiesPage'),
    page('collect', leads, 'DataRequestPage'),
    page('collect/submit', leads, 'DataRequestSentPage'),
    page('trial', leads, 'TrialPage'),
  ],
});
