import './leads.css';

export { ActivitiesPage, ActivitySuccessPage } from './activity-pages.tsx';
export { DataRequestPage, DataRequestSentPage } from './data-request-pages.tsx';
export { MySchedulePage, SchedulePage } from './demo-pages.tsx';
export { OpportunitiesPage } from './OpportunitiesPage.tsx';
export { TrialPage } from './TrialPage.tsx';
